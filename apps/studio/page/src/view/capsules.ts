import {
  CapsuleGeometry,
  Color,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  LinearSRGBColorSpace,
  Mesh,
  ShaderMaterial,
} from "three";

/** Ends a and b, radius, colour. */
const STRIDE = 10;

// Each half of a unit capsule goes to its own end, so one mesh serves every length and radius.
const vertexShader = `
  attribute vec3 a, b, tint;
  attribute float radius;
  varying vec3 vNormal, vToEye, vTint;
  void main() {
    vec3 y = distance(a, b) > 1e-6 ? normalize(b - a) : vec3(0, 1, 0);
    vec3 x = normalize(cross(y, abs(y.z) < 0.9 ? vec3(0, 0, 1) : vec3(1, 0, 0)));
    vec3 outward = mat3(x, y, cross(x, y)) * normal;
    vec4 seen = viewMatrix * vec4((position.y > 0.0 ? b : a) + outward * radius, 1);
    vNormal = mat3(viewMatrix) * outward;
    vToEye = -seen.xyz;
    vTint = tint;
    gl_Position = projectionMatrix * seen;
  }`;

const fragmentShader = `
  uniform float fill, rim;
  varying vec3 vNormal, vToEye, vTint;
  void main() {
    float edge = 1.0 - abs(dot(normalize(vNormal), normalize(vToEye)));
    gl_FragColor = vec4(mix(vTint, vec3(1), 0.18), mix(fill, rim, smoothstep(0.25, 0.85, edge)));
  }`;

/** Any number of glassy capsules in one draw call. They show through the models. */
export class Capsules extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private readonly rows: number[] = [];
  private buffer = new InstancedInterleavedBuffer(new Float32Array(), STRIDE);
  private readonly tint = new Color();

  /** The opacity where the surface faces the eye, and at its outline. */
  constructor(fill: number, rim: number, renderOrder: number) {
    const uniforms = { fill: { value: fill }, rim: { value: rim } };
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms,
        transparent: true,
        depthTest: false,
      }),
    );
    const unit = new CapsuleGeometry(1, 1, 5, 18);
    this.geometry.setIndex(unit.index);
    for (const name of ["position", "normal"])
      this.geometry.setAttribute(name, unit.getAttribute(name));
    this.frustumCulled = false;
    this.renderOrder = renderOrder;
    this.visible = false;
  }

  /** `shape` is ends a and b, and the radius. */
  push(shape: Iterable<number>, color: number): void {
    // The shader writes to the screen as it is, so the colour is not converted.
    this.rows.push(...shape, ...this.tint.setHex(color, LinearSRGBColorSpace));
  }

  /** Shows those pushed since the last call, and no others. */
  flush(): void {
    if (this.rows.length > this.buffer.array.length) this.grow(this.rows.length * 2);
    this.buffer.set(this.rows, 0).needsUpdate = true;
    this.geometry.instanceCount = this.rows.length / STRIDE;
    this.visible = this.rows.length > 0;
    this.rows.length = 0;
  }

  private grow(floats: number): void {
    this.geometry.dispose();
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(floats), STRIDE);
    const columns = [
      ["a", 3, 0],
      ["b", 3, 3],
      ["radius", 1, 6],
      ["tint", 3, 7],
    ] as const;
    for (const [name, size, offset] of columns) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, size, offset));
    }
  }
}
