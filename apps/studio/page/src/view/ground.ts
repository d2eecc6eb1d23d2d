import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  DoubleSide,
  GridHelper,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  ShadowMaterial,
} from "three";
import type { Film, Reach } from "../api";
import { floatsOf } from "../floats";

/** A grid of metres, which takes shadows. It lies just under any floor that the level has. */
export function makeFloor(): Group {
  const shadows = new Mesh(
    new PlaneGeometry(80, 80).rotateX(-Math.PI / 2),
    new ShadowMaterial({ opacity: 0.35, depthWrite: false }),
  );
  shadows.receiveShadow = true;
  const floor = new Group().add(shadows, new GridHelper(80, 80, 0x56617a, 0x333b4b));
  floor.position.y = -0.004;
  return floor;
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
      texels.setUint32(at * 4, color * 256 + (inside ? 52 : 130));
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
