import {
  type Camera,
  CircleGeometry,
  CylinderGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  Plane,
  Raycaster,
  RingGeometry,
  Vector2,
  Vector3,
} from "three";
import type { Spot } from "../api";
import { clamp, tidy } from "../floats";

const RADIUS = 0.42;
const DEGREES_A_STEP = 5;
/** Metres. Near the horizon a pixel is a long way. */
const FURTHEST = 30;

/** The ring under the dummy. The ring or the dummy moves it, and the arrow turns it. */
export class DummyHandle extends Group {
  private readonly paint = new MeshBasicMaterial({
    color: 0x6cb6ff,
    transparent: true,
    depthTest: false,
  });
  private readonly arrow = new Mesh(
    new CircleGeometry(0.13, 3, -Math.PI / 2).rotateX(-Math.PI / 2),
    this.paint,
  );
  private readonly arrowGrip = new Mesh(new CylinderGeometry(0.17, 0.17, 0.08));
  private readonly bodyGrip = new Mesh(
    new CylinderGeometry(RADIUS * 0.8, RADIUS, 1).translate(0, 0.5, 0),
  );
  private readonly ray = new Raycaster();
  private drag: { turning: boolean; plane: Plane; offset: Vector3 } | null = null;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly camera: Camera,
    private readonly onPlace: (spot: Partial<Spot>) => void,
  ) {
    super();
    const ring = new Mesh(
      new RingGeometry(RADIUS - 0.02, RADIUS, 64).rotateX(-Math.PI / 2),
      this.paint,
    );
    this.arrow.position.z = this.arrowGrip.position.z = RADIUS + 0.08;
    this.arrowGrip.visible = this.bodyGrip.visible = false;
    ring.renderOrder = this.arrow.renderOrder = 1;
    this.add(ring, this.arrow, this.arrowGrip, this.bodyGrip);
    // Before the orbit controls, which must not see a press on the dummy.
    canvas.addEventListener("pointerdown", (event) => this.press(event), { capture: true });
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("lostpointercapture", () => (this.drag = null));
  }

  show(spot: Spot, height: number): void {
    this.position.set(spot.x, 0.008, spot.z);
    this.rotation.y = MathUtils.degToRad(spot.yaw);
    this.bodyGrip.scale.y = height;
  }

  private aim(event: PointerEvent): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.ray.setFromCamera(
      new Vector2((2 * event.offsetX) / clientWidth - 1, 1 - (2 * event.offsetY) / clientHeight),
      this.camera,
    );
  }

  private gripUnderPointer() {
    return this.visible
      ? (this.ray.intersectObject(this.arrowGrip)[0] ?? this.ray.intersectObject(this.bodyGrip)[0])
      : undefined;
  }

  private press(event: PointerEvent): void {
    this.aim(event);
    const grip = this.gripUnderPointer();
    if (!grip || event.button !== 0) return;
    event.stopImmediatePropagation();
    this.canvas.setPointerCapture(event.pointerId);
    // A level plane through a point near the eye's height is seen edge on, and the dummy would shoot off.
    const plane = new Plane(
      new Vector3(0, 1, 0),
      -Math.min(grip.point.y, this.camera.position.y / 3),
    );
    const held = this.ray.ray.intersectPlane(plane, new Vector3()) ?? grip.point;
    this.drag = {
      turning: grip.object === this.arrowGrip,
      plane,
      offset: this.position.clone().sub(held),
    };
  }

  private move(event: PointerEvent): void {
    this.aim(event);
    if (!this.drag) {
      const grip = this.gripUnderPointer();
      this.canvas.style.cursor = !grip ? "" : grip.object === this.arrowGrip ? "alias" : "move";
      return;
    }
    const point = this.ray.ray.intersectPlane(this.drag.plane, new Vector3());
    if (!point) return;
    if (this.drag.turning) {
      const yaw = MathUtils.radToDeg(
        Math.atan2(point.x - this.position.x, point.z - this.position.z),
      );
      this.onPlace({ yaw: Math.round(yaw / DEGREES_A_STEP) * DEGREES_A_STEP });
    } else {
      point.add(this.drag.offset);
      this.onPlace({
        x: tidy(clamp(point.x, -FURTHEST, FURTHEST), 2),
        z: tidy(clamp(point.z, -FURTHEST, FURTHEST), 2),
      });
    }
  }
}
