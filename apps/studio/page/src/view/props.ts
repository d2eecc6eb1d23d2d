// Meshes that hang on a skinned character's bones. Some models carry every weapon at once.
import { type Object3D, SkinnedMesh } from "three";
import type { Model } from "./models";

export interface Prop {
  node: Object3D;
  /** If it is one of several on a bone that moves no skin, as a grip does not: all of those. */
  alternatives: Object3D[] | null;
}

function bonesThatMoveSkin(skins: SkinnedMesh[]): Set<Object3D | undefined> {
  const bones = new Set<Object3D | undefined>();
  for (const { geometry, skeleton } of skins) {
    const { skinIndex, skinWeight } = geometry.attributes;
    if (!skinIndex || !skinWeight) continue;
    for (let vertex = 0; vertex < skinIndex.count; vertex++) {
      for (let i = 0; i < skinIndex.itemSize; i++) {
        if (skinWeight.getComponent(vertex, i) > 0)
          bones.add(skeleton.bones[skinIndex.getComponent(vertex, i)]);
      }
    }
  }
  return bones;
}

export function propsOf({ meshes, bones }: Model): Prop[] {
  const skins = meshes.filter((mesh) => mesh instanceof SkinnedMesh);
  if (skins.length === 0 || skins.length === meshes.length) return [];
  // A node with several materials has a mesh for each, as its children.
  const rigid = meshes.filter((mesh) => !(mesh instanceof SkinnedMesh));
  const nodes = [
    ...new Set(rigid.map((mesh) => (bones.includes(mesh) ? mesh : (mesh.parent ?? mesh)))),
  ];
  const joints = new Set<Object3D>(skins.flatMap((skin) => skin.skeleton.bones));
  const fleshed = bonesThatMoveSkin(skins);
  return nodes.map((node) => {
    const siblings = nodes.filter((other) => other.parent === node.parent);
    const onGrip = node.parent !== null && joints.has(node.parent) && !fleshed.has(node.parent);
    return { node, alternatives: onGrip && siblings.length > 1 ? siblings : null };
  });
}

/** Of alternatives: the one named like the weapon, if any; or the first, if the weapon is unknown. */
export function isWorn({ node, alternatives }: Prop, weapon: string | undefined): boolean {
  if (!alternatives) return true;
  if (weapon === undefined) return node === alternatives[0];
  const plain = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return (
    weapon !== "" && node === alternatives.find(({ name }) => plain(name).endsWith(plain(weapon)))
  );
}
