import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  LineSegments,
  Mesh,
  ShaderMaterial,
} from "three";
import type { Film } from "../api";
import { floatsOf } from "../floats";

const STRIDE = 7;

const vertexShader = `
  attribute vec3 tint;
  attribute vec2 place;
  varying vec3 vTint;
  varying vec2 vPlace;
  void main() {
    vTint = tint;
    vPlace = place;
    gl_Position = projectionMatrix * viewMatrix * vec4(position, 1);
  }`;

// place.x is the time at which the blade was here, and place.y runs from its base to its tip.
const fragmentShader = `
  uniform float now, least, opacity;
  varying vec3 vTint;
  varying vec2 vPlace;
  void main() {
    float age = now - vPlace.x;
    float fresh = age < 0.0 ? 0.0 : 1.0 - smoothstep(0.0, 0.6, age);
    gl_FragColor = vec4(mix(vTint, vec3(1), 0.2), opacity * max(fresh, least) * mix(0.3, 1.0, vPlace.y));
  }`;

/** The swept paths. In a film of one action, all of each stays in sight. */
export class Ribbons extends Group {
  private readonly uniforms = { now: { value: 0 }, least: { value: 0 } };
  private readonly sheet = new Mesh(new BufferGeometry(), this.paint(0.5));
  private readonly edges = new LineSegments(new BufferGeometry(), this.paint(1));

  constructor() {
    super();
    for (const part of [this.sheet, this.edges]) {
      part.frustumCulled = false;
      part.renderOrder = 4;
      this.add(part);
    }
  }

  load(film: Film | null): void {
    const position: number[] = [];
    const tint: number[] = [];
    const place: number[] = [];
    const triangles: number[] = [];
    const lines: number[] = [];
    for (const ribbon of film?.ribbons ?? []) {
      const color = new Color(ribbon.color).convertLinearToSRGB();
      const rungs = floatsOf(ribbon.rungs);
      for (let at = 0; at < rungs.length; at += STRIDE) {
        const a = position.length / 3;
        const time = rungs[at + 6] ?? 0;
        position.push(...rungs.subarray(at, at + 6));
        tint.push(...color, ...color);
        place.push(time, 0, time, 1);
        if (at === 0 || at + STRIDE === rungs.length) lines.push(a, a + 1);
        if (at === 0) continue;
        triangles.push(a - 2, a - 1, a, a - 1, a + 1, a);
        lines.push(a - 2, a, a - 1, a + 1);
      }
    }
    for (const [part, index] of [
      [this.sheet, triangles],
      [this.edges, lines],
    ] as const) {
      part.geometry.dispose();
      part.geometry = new BufferGeometry()
        .setIndex(index)
        .setAttribute("position", new Float32BufferAttribute(position, 3))
        .setAttribute("tint", new Float32BufferAttribute(tint, 3))
        .setAttribute("place", new Float32BufferAttribute(place, 2));
    }
    this.uniforms.least.value = film?.action ? 0.4 : 0;
  }

  show(time: number): void {
    this.uniforms.now.value = time;
  }

  private paint(opacity: number): ShaderMaterial {
    const uniforms = { ...this.uniforms, opacity: { value: opacity } };
    return new ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms,
      transparent: true,
      depthWrite: false,
      side: DoubleSide,
    });
  }
}
