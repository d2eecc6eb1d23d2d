import {
  Box3,
  Color,
  DirectionalLight,
  Fog,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Film, Reach, Spot } from "../api";
import { messageOf } from "../client";
import type { Playback } from "../playback";
import { Store } from "../store";
import { DummyHandle } from "./dummy_handle";
import { Figure, lookOf } from "./figure";
import { Floor, Level, ReachMap } from "./ground";
import type { Layer } from "./layers";
import { type ModelSource, Models } from "./models";
import { isWorn } from "./props";
import { Ribbons } from "./ribbons";
import { Shapes } from "./shapes";

const BACKGROUND = 0x1b202a;

/** From the middle of the fight to the eye. */
export const VIEWS = {
  Fit: new Vector3(-1, 0.5, 0.3),
  Side: new Vector3(-1, 0.08, 0),
  Top: new Vector3(-0.001, 1, 0),
};

/** A performer's name and health, and the pixel above its head. */
export interface Tag {
  key: string;
  x: number;
  y: number;
  health: number;
  fullHealth: number;
}

/** The 3D view. It draws only when something has changed. */
export class Stage extends Store {
  readonly hidden = new Set<Layer>();

  tags: Tag[] = [];
  modelError: string | null = null;

  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly fog = new Fog(BACKGROUND);
  private readonly camera = new PerspectiveCamera(32, 1, 0.1, 500);
  private readonly sun = new DirectionalLight(0xfff4e6, 2.4);
  private readonly controls: OrbitControls;
  private readonly models: Models;
  private readonly shapes = new Shapes();
  private readonly ribbons = new Ribbons();
  private readonly floor = new Floor();
  private readonly level = new Level();
  private readonly reachMap = new ReachMap();
  private readonly handle: DummyHandle | null = null;
  private readonly chosenProps = new Map<string, boolean>();
  private cast: { look: string; figure: Figure }[] = [];
  private film: Film | null = null;
  private dummy: Spot | null = null;
  private orbited = false;
  private drawDue = false;

  /** Throws where there is no WebGL. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly playback: Playback,
    source: ModelSource,
    onPlaceDummy?: (spot: Partial<Spot>) => void,
  ) {
    super();
    this.renderer = new WebGLRenderer({ canvas, antialias: true });
    this.renderer.shadowMap.enabled = true;
    this.models = new Models(source);
    this.scene.background = new Color(BACKGROUND);
    this.scene.fog = this.fog;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(1024);
    this.scene.add(new HemisphereLight(0xdde8ff, 0x4a4f5c, 2.2), this.sun, this.sun.target);
    this.scene.add(this.floor, this.level, this.reachMap, this.shapes, this.ribbons);
    if (onPlaceDummy) {
      this.handle = new DummyHandle(canvas, this.camera, (spot) => {
        // The camera must not move under the pointer.
        this.orbited = true;
        onPlaceDummy(spot);
      });
      this.scene.add(this.handle);
    }

    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.maxPolarAngle = Math.PI / 2;
    this.controls.maxDistance = 200;
    this.controls.addEventListener("change", () => this.redraw());
    this.controls.addEventListener("start", () => (this.orbited = true));
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    playback.watch(() => this.follow());
    this.follow();
  }

  /** Whether each is in sight on someone, by name. */
  get props(): Map<string, boolean> {
    const nodes = this.cast.flatMap(({ figure }) => figure.props.map(({ node }) => node));
    return new Map(
      nodes.map(({ name }) => [name, nodes.some((it) => it.name === name && it.visible)]),
    );
  }

  showProp(name: string, shown: boolean): void {
    this.chosenProps.set(name, shown);
    this.redraw();
  }

  showReach(reach: Reach | null): void {
    this.reachMap.load(reach);
    this.redraw();
  }

  showDummy(spot: Spot): void {
    this.dummy = spot;
    this.redraw();
  }

  toggle(layer: Layer): void {
    if (!this.hidden.delete(layer)) this.hidden.add(layer);
    this.changed();
    this.redraw();
  }

  /** Takes in everywhere that the performers go. */
  look(from: Vector3): void {
    const box = new Box3();
    for (const { figure } of this.cast) {
      for (let frame = 0; frame < (this.film?.frames ?? 0); frame += 4) {
        const { position, present } = figure.placeAt(frame);
        if (present)
          box.expandByPoint(position).expandByPoint(position.setY(position.y + figure.height));
        // The dummy may be knocked far away.
        if (this.film?.action && figure !== this.cast[0]?.figure) break;
      }
    }
    if (box.isEmpty()) box.set(new Vector3(), new Vector3(0, 1.8, 1.2));
    const { center, radius } = box.getBoundingSphere(new Sphere());
    const span = this.film?.action ? radius * 1.35 + 0.55 : radius * 0.62 + 0.9;
    const distance =
      span / Math.tan((this.camera.fov * Math.PI) / 360) / Math.min(1, this.camera.aspect / 1.4);
    this.controls.target
      .copy(center)
      .setY(center.y - (this.film?.action ? 0.2 : 0.1) * (box.max.y - box.min.y));
    this.camera.position.copy(from).setLength(distance).add(this.controls.target);
    this.controls.update();

    const lit = radius + 3;
    this.sun.target.position.copy(center);
    this.sun.position.set(-0.6, 1.6, 0.8).multiplyScalar(lit).add(center);
    Object.assign(this.sun.shadow.camera, {
      left: -lit,
      right: lit,
      top: lit,
      bottom: -lit,
      far: 6 * lit,
    });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.redraw();
  }

  private fitUnlessOrbited(): void {
    if (!this.orbited) this.look(VIEWS.Fit);
  }

  private follow(): void {
    if (this.film !== this.playback.film) {
      this.film = this.playback.film;
      for (const part of [this.shapes, this.ribbons, this.level]) part.load(this.film);
      this.recast();
      this.fitUnlessOrbited();
    }
    this.redraw();
  }

  private recast(): void {
    const before = this.cast;
    this.cast = (this.film?.performers ?? []).map((performer, index) => {
      const look = lookOf(performer);
      let member = before[index];
      if (member?.look !== look) {
        member = { look, figure: new Figure(performer, Boolean(this.film?.action) && index === 1) };
        this.scene.add(member.figure);
        void this.dress(member.figure);
      }
      member.figure.load(performer);
      return member;
    });
    for (const member of before) if (!this.cast.includes(member)) member.figure.dispose();
  }

  private async dress(figure: Figure): Promise<void> {
    this.modelError = null;
    try {
      await figure.dress(this.models);
    } catch (error) {
      this.modelError = `A model cannot be shown: ${messageOf(error)}`;
    }
    this.fitUnlessOrbited();
    this.redraw();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.renderer.setPixelRatio(Math.min(2, devicePixelRatio));
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / clientHeight;
    this.camera.updateProjectionMatrix();
    this.fitUnlessOrbited();
    this.redraw();
  }

  private redraw(): void {
    if (this.drawDue) return;
    this.drawDue = true;
    requestAnimationFrame(() => {
      this.drawDue = false;
      this.draw();
    });
  }

  private draw(): void {
    const { frame, worldTime } = this.playback;
    for (const { figure } of this.cast) {
      const weapon = figure.isDummy ? "" : this.film?.action?.matchup.weapon;
      figure.show(frame);
      figure.visible &&= !this.hidden.has("Models");
      for (const prop of figure.props) {
        prop.node.visible = this.chosenProps.get(prop.node.name) ?? isWorn(prop, weapon);
      }
    }
    this.shapes.show(frame, this.hidden);
    this.ribbons.show(worldTime);
    this.ribbons.visible = !this.hidden.has("Ribbon");
    this.level.visible = !this.hidden.has("Level");
    this.reachMap.visible = !this.hidden.has("Reach");
    if (this.handle) this.handle.visible = this.film !== null;
    if (this.dummy) this.handle?.show(this.dummy, this.cast[1]?.figure.height ?? 1);
    this.fog.near = this.controls.getDistance() * 1.2;
    this.fog.far = this.fog.near + 30;
    this.floor.lightAround(this.controls.target, this.controls.getDistance());
    this.renderer.render(this.scene, this.camera);
    this.tags = this.film?.action ? [] : this.tagsAt(frame);
    this.changed();
  }

  private tagsAt(frame: number): Tag[] {
    return this.cast.flatMap(({ figure }, index) => {
      const { position, present, health } = figure.placeAt(frame);
      const { x, y, z } = position.setY(position.y + figure.height + 0.15).project(this.camera);
      if (!present || Math.abs(z) > 1) return [];
      return {
        key: this.film?.performers[index]?.key ?? "",
        x: ((1 + x) / 2) * this.canvas.clientWidth,
        y: ((1 - y) / 2) * this.canvas.clientHeight,
        health,
        fullHealth: Math.max(health, figure.placeAt(0).health || 0),
      };
    });
  }
}
