import {
  Box3,
  CapsuleGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  Quaternion,
  SkinnedMesh,
  Vector3,
} from "three";
import type { Performer } from "../api";
import { floatsOf } from "../floats";
import { Capsules } from "./capsules";
import type { Model, Models } from "./models";
import { type Prop, propsOf } from "./props";

const PLACE_FLOATS = 5;
const BONE_FLOATS = 10;
const STICK_RADIUS = 0.014;
const clay = new MeshLambertMaterial({ color: 0x8b93a3 });

/** Performers with the same look can share a Figure. */
export function lookOf(performer: Performer): string {
  const { model, scale, body, moving, weapons } = performer;
  return JSON.stringify([model, scale, body, moving, weapons.map((weapon) => weapon.model)]);
}

/** A performer's place at a frame. */
export function placeOf(performer: Performer, frames: Float32Array, frame: number) {
  const at = frame * (PLACE_FLOATS + BONE_FLOATS * performer.moving.length);
  const [x = NaN, y = NaN, z = NaN, yaw = NaN, health = NaN] = frames.subarray(
    at,
    at + PLACE_FLOATS,
  );
  return {
    position: new Vector3(x, y, z),
    yaw,
    health,
    present: !Number.isNaN(x),
    bonesAt: at + PLACE_FLOATS,
  };
}

/** One performer: its model, or its bones as sticks, or its body; and what it holds. */
export class Figure extends Group {
  /** Metres, at rest. */
  height: number;
  props: Prop[] = [];
  private frames = new Float32Array();
  private readonly actor = new Group();
  private readonly sticks = new Capsules(0.9, 1, 2);
  private body: Mesh | null = null;
  private model: Model | null = null;
  private readonly weapons: Object3D[] = [];

  constructor(
    private performer: Performer,
    readonly isDummy: boolean,
  ) {
    super();
    this.height = performer.body.height;
    this.add(this.actor, this.sticks);
    if (performer.model !== null) return;
    const { radius, height } = performer.body;
    this.body = new Mesh(
      new CapsuleGeometry(radius, Math.max(0, height - 2 * radius), 6, 24),
      clay,
    );
    this.body.position.y = height / 2;
    this.body.castShadow = true;
    this.actor.add(this.body);
  }

  async dress(models: Models): Promise<void> {
    const { model, scale, weapons } = this.performer;
    if (model !== null) {
      this.model = await models.copyOf(model);
      this.model.root.scale.setScalar(scale);
      this.model.root.updateMatrixWorld(true);
      if (this.model.meshes.length > 0)
        this.height = new Box3().setFromObject(this.model.root).max.y;
      if (this.isDummy) for (const mesh of this.model.meshes) mesh.material = clay;
      this.props = propsOf(this.model);
      this.actor.add(this.model.root);
    }
    for (const weapon of weapons) {
      const { root } = await models.copyOf(weapon.model);
      this.weapons.push(root);
      this.add(root);
    }
  }

  load(performer: Performer): void {
    this.performer = performer;
    this.frames = floatsOf(performer.frames);
  }

  placeAt(frame: number) {
    return placeOf(this.performer, this.frames, frame);
  }

  show(frame: number): void {
    const place = this.placeAt(frame);
    this.visible = place.present;
    if (!place.present) return;
    this.actor.position.copy(place.position);
    this.actor.rotation.y = MathUtils.degToRad(place.yaw);
    this.performer.moving.forEach((index, order) => {
      const bone = this.model?.bones[index];
      const at = place.bonesAt + order * BONE_FLOATS;
      bone?.quaternion.fromArray(this.frames, at);
      bone?.position.fromArray(this.frames, at + 4);
      bone?.scale.fromArray(this.frames, at + 7);
    });
    this.showWeapons(frame);
    if (this.model?.meshes.length === 0) this.showSticks(this.model.bones);
  }

  /** A model's geometry and materials are shared with its other copies, and stay. */
  dispose(): void {
    this.removeFromParent();
    this.body?.geometry.dispose();
    this.sticks.geometry.dispose();
    this.sticks.material.dispose();
    for (const mesh of this.model?.meshes ?? [])
      if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
  }

  private showWeapons(frame: number): void {
    this.performer.weapons.forEach((held, index) => {
      const weapon = this.weapons[index];
      if (!weapon) return;
      const bone = this.model?.bones[held.bone] ?? this.actor;
      weapon.visible = held.from <= frame && frame < held.to;
      bone.getWorldQuaternion(weapon.quaternion);
      bone
        .getWorldPosition(weapon.position)
        .add(new Vector3(...held.at).applyQuaternion(weapon.quaternion));
      weapon.quaternion.multiply(new Quaternion(...held.rotation));
      weapon.scale.setScalar(held.scale);
    });
  }

  private showSticks(bones: Object3D[]): void {
    const { parents, moving } = this.performer;
    const joints = bones.map((bone) => bone.getWorldPosition(new Vector3()));
    parents.forEach((parent, index) => {
      const [a, b] = [joints[parent], joints[index]];
      // A still root stays at the feet, and is no limb.
      const fromStillRoot = parents[parent] === -1 && !moving.includes(parent);
      if (a && b && !fromStillRoot)
        this.sticks.push([...a, ...b, STICK_RADIUS], this.isDummy ? 0x8b93a3 : 0xdfe6f2);
    });
    this.sticks.flush();
  }
}
