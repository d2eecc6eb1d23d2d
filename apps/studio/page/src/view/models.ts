import { Group, LoadingManager, Mesh, type Object3D } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

export type ModelSource = (path: string) => Promise<ArrayBuffer>;

export interface Model {
  root: Object3D;
  /** Node i of the file. */
  bones: Object3D[];
  meshes: Mesh[];
}

/** Reads each model once, and hands out copies that can be posed apart. */
export class Models {
  private readonly originals = new Map<string, Promise<Object3D>>();
  // Whatever address a model names, the page does not go there.
  private readonly loader = new GLTFLoader(
    new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,")),
  );

  constructor(private readonly source: ModelSource) {}

  async copyOf(path: string): Promise<Model> {
    const original = this.originals.get(path) ?? this.read(path);
    this.originals.set(path, original);
    const model: Model = { root: clone(await original), bones: [], meshes: [] };
    model.root.traverse((object) => {
      const bone: unknown = object.userData.riposteBone;
      if (typeof bone === "number") model.bones[bone] = object;
      if (!(object instanceof Mesh)) return;
      object.castShadow = true;
      // Its bounds are those of the rest pose.
      object.frustumCulled = false;
      model.meshes.push(object);
    });
    return model;
  }

  private async read(path: string): Promise<Object3D> {
    const gltf = await this.loader.parseAsync(await this.source(path), "");
    const nodes = (await gltf.parser.getDependencies("node")) as Object3D[];
    const root = new Group();
    nodes.forEach((node, index) => (node.userData.riposteBone = index));
    for (const node of nodes) {
      if (node.parent?.userData.riposteBone === undefined) root.add(node);
    }
    return root;
  }
}
