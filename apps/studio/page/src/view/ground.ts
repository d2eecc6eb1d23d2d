import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  DoubleSide,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  ShaderMaterial,
  ShadowMaterial,
  Vector3,
} from "three";
import type { Film, Reach } from "../api";
import { floatsOf } from "../floats";

const vertexShader = `
  varying vec2 vAt;
  void main() {
    vec4 world = modelMatrix * vec4(position, 1);
    vAt = world.xz;
    gl_Position = projectionMatrix * viewMatrix * world;
  }`;

const fragmentShader = `
  uniform vec3 pool;
  varying vec2 vAt;
  void main() {
    vec2 pixels = abs(fract(vAt - 0.5) - 0.5) / fwidth(vAt);
    float line = 1.0 - min(min(pixels.x, pixels.y), 1.0);
    float lit = 1.0 - smoothstep(0.0, pool.z, distance(vAt, pool.xy));
    gl_FragColor = vec4(0.62, 0.7, 0.86, lit * (0.13 + 0.2 * line));
  }`;

/** A grid of metres, which takes shadows. It lies just under any floor that the level has. */
export class Floor extends Group {
  /** The x and z of its middle, and how far it can be seen from there. */
  private readonly pool = new Vector3();

  constructor() {
    super();
    const plane = new PlaneGeometry(2, 2, 4, 4).rotateX(-Math.PI / 2);
    const uniforms = { pool: { value: this.pool } };
    const grid = new Mesh(
      plane,
      new ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms,
        transparent: true,
        depthWrite: false,
      }),
    );
    const shadows = new Mesh(plane, new ShadowMaterial({ opacity: 0.35, depthWrite: false }));
    shadows.receiveShadow = true;
    grid.renderOrder = -2;
    shadows.renderOrder = -1;
    this.add(grid, shadows);
  }

  lightAround({ x, z }: Vector3, distance: number): void {
    const radius = distance + 2;
    this.pool.set(x, z, radius);
    this.position.set(x, -0.004, z);
    this.scale.set(radius, 1, radius);
  }
}

export class Level extends Group {
  private pieces: string[] = [];
  private meshes: Mesh[] = [];
  private readonly stone = new MeshLambertMaterial({
    color: 0x3c4454,
    flatShading: true,
    side: DoubleSide,
  });

  load(film: Film | null): void {
    const pieces = film?.level.map((piece) => piece.triangles) ?? [];
    if (
      pieces.length === this.pieces.length &&
      pieces.every((piece, i) => piece === this.pieces[i])
    )
      return;
    for (const mesh of this.meshes) mesh.removeFromParent().geometry.dispose();
    this.pieces = pieces;
    this.meshes = pieces.map((piece) => {
      const geometry = new BufferGeometry().setAttribute(
        "position",
        new BufferAttribute(floatsOf(piece), 3),
      );
      geometry.computeVertexNormals();
      const mesh = new Mesh(geometry, this.stone);
      mesh.receiveShadow = true;
      this.add(mesh);
      return mesh;
    });
  }
}

/** The reach map, one texel a cell. */
export class ReachMap extends Group {
  private readonly sheet = new Mesh(
    // The texture's rows run along +Z.
    new PlaneGeometry(1, 1).rotateX(Math.PI / 2),
    new MeshBasicMaterial({ transparent: true, depthWrite: false, side: DoubleSide, fog: false }),
  );

  load(reach: Reach | null): void {
    this.clear();
    this.sheet.material.map?.dispose();
    if (!reach || reach.cells.length === 0) return;
    const { cell, cells, columns, rows } = reach;
    const colors = reach.winners.map((winner) =>
      new Color(winner.color).lerp(new Color(0xffffff), 0.06).getHex(),
    );
    const texels = new DataView(new ArrayBuffer(cells.length * 4));
    cells.forEach((winner, at) => {
      const color = colors[winner];
      if (color === undefined) return;
      const inside = [-1, 1, -columns, columns].every((step) => cells[at + step] === winner);
      texels.setUint32(at * 4, color * 256 + (inside ? 44 : 100));
    });
    const texture = new DataTexture(new Uint8Array(texels.buffer), columns, rows);
    texture.colorSpace = SRGBColorSpace;
    texture.needsUpdate = true;
    this.sheet.material.map = texture;
    this.sheet.scale.set(columns * cell, 1, rows * cell);
    this.sheet.position.set(
      reach.left + ((columns - 1) * cell) / 2,
      0.006,
      reach.back + ((rows - 1) * cell) / 2,
    );
    this.add(this.sheet);
  }
}
