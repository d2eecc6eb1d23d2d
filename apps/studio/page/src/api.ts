// What the program and the page say to each other. Units are metres, seconds and degrees.
//
// The page's address ends in "#" and a token, which each request gives as X-Riposte-Token.
// A refusal has a status of 400 or more, and is { error: string }.
//
//   GET  /api/state?since=REVISION            State, or status 204 if it is still that revision
//   POST /api/edit     EditRequest            State. One that would not load is refused, undone.
//   POST /api/undo, /api/redo                 State
//   POST /api/save     { overwrite: boolean } State. Status 409 in a conflict, unless overwriting.
//   POST /api/revert                          State: what is on disk, as one step to undo
//   POST /api/film     Matchup & { dummy }    Film
//   POST /api/reach    Matchup & { dummy, cell }  Reach
//   GET  /api/model?path=PATH                 GLB, for a path that a Film gave
//
// A page from `riposte run --html` has no server. It has a Showing, as the text of
// <script id="showing" type="application/json">, which is "null" in Studio.

export type Vec3 = [number, number, number];
export type Quat = [number, number, number, number];

/** Keys and list indices, from the top of a combat file. */
export type Path = (string | number)[];
export type Value = number | string | boolean | Value[] | { [key: string]: Value };

export type Edit =
  | { op: "set"; path: Path; value: Value }
  | { op: "append"; path: Path; value: Value }
  | { op: "remove"; path: Path };

export interface EditRequest {
  edits: Edit[];
  /** Requests in a row with the same gesture, such as one drag, are one step to undo. */
  gesture?: string;
  /** Of the State that the edits' paths come from. Status 409 if there has been a reload since. */
  reloads?: number;
}

export interface Window {
  path: Path;
  kind: string;
  /** On the action's clock. They are equal for a window with `at`. */
  from: number;
  to: number;
  instant: boolean;
  /** Whether the file counts its times in frames, as "7f". */
  inFrames: boolean;
  rank: number;
  group: number;
  hitboxes: string;
  damage: string;
  color: string;
}

export interface Action {
  name: string;
  path: Path;
  clip: string;
  fps: number;
  rate: number;
  windows: Window[];
}

export interface Capsule {
  path: Path;
  /** A hurtbox's name, or "strike 0". */
  label: string;
  bone: string;
  /** Empty unless it runs between bones, when `extra` counts in place of `axis` and `length`. */
  toBone: string;
  offset: Vec3;
  axis: string;
  length: number;
  extra: number;
  radius: number;
  /** Half sizes, for a hurtbox that is a box. */
  box: Vec3 | null;
}

export interface Weapon {
  name: string;
  /** With its base's, whose paths are the base's. */
  hitboxes: { name: string; capsules: Capsule[] }[];
  damage: { name: string; path: Path; values: Record<string, number | boolean> }[];
}

export interface State {
  revision: number;
  /** How often a change on disk has been taken in. */
  reloads: number;
  file: string;
  /** "file:line: what is wrong", while what is on disk does not load. The rest is the last good. */
  error: string | null;
  unsaved: boolean;
  /** Files that have changed on disk while they have unsaved edits. */
  conflicts: string[];
  canUndo: boolean;
  canRedo: boolean;
  rigs: { name: string; unarmed: string; hurtboxes: Capsule[] }[];
  weapons: Weapon[];
  actions: Action[];
}

/** In a request, any but the action may be empty, for the likeliest. */
export interface Matchup {
  action: string;
  rig: string;
  weapon: string;
  targetRig: string;
}

export interface Spot {
  x: number;
  z: number;
  yaw: number;
}

/** Little-endian 32-bit floats, in base64. */
export type Floats = string;

export interface Performer {
  key: string;
  /** Null for a rig with no model. Node i of the GLB is bone i. It may have no mesh. */
  model: string | null;
  /** Metres to one of the model's units. */
  scale: number;
  body: { radius: number; height: number };
  /** Each bone's parent, or -1. */
  parents: number[];
  /** The bones that move. The others stay as the GLB has them. */
  moving: number[];
  /**
   * For each frame: x, y, z, yaw and health (NaN for none; all five NaN once it is removed), then
   * ten for each moving bone in its parent's space: rotation, translation, scale.
   */
  frames: Floats;
  /** Each holds from frame `from` up to `to`. `at` is in metres along the bone's axes; no bone's scale resizes it. */
  weapons: { model: string; bone: number; at: Vec3; rotation: Quat; scale: number; from: number; to: number }[];
}

export interface Happening {
  t: number;
  /** As `riposte run` names it. */
  event: string;
  actor: string;
  target: string;
  action: string;
  /** A few words: "head, 40 damage". */
  text: string;
  point: Vec3 | null;
  damage: number;
}

export interface Film {
  /** Frame i shows world time i / rate. */
  rate: number;
  frames: number;
  performers: Performer[];
  /** In the world's space. `triangles` has nine floats for each. */
  level: { triangles: Floats }[];
  /**
   * The core's debug shapes, twelve floats each: its role (0 hitbox, 1 hurtbox, 2 guard, 3 trail,
   * 4 contact, 5 cast), colour as 0xRRGGBB, ends a and b, radius (0: a line), the first frame that
   * shows it, the last, and its performer's index or -1.
   */
  shapes: Floats;
  /** The swept path of each hitbox: for each rung, ends a and b, and its time. */
  ribbons: { color: string; rungs: Floats }[];
  happenings: Happening[];
  /** Why each swing hit or missed, in sentences. */
  explanations: string[];
  /** Only in a film of one action. The attacker is the first performer, and the dummy the second. */
  action: {
    matchup: Matchup;
    /** On the action's clock. */
    duration: number;
    /** The action's clock at each frame. It starts at frame 0, and there is no hit-stop. */
    clock: Floats;
    /** At each frame: m/s of the fastest end of the action's hitboxes, open or not. */
    speed: Floats;
  } | null;
}

export interface Reach {
  matchup: Matchup;
  cell: number;
  /** The x and z of the first cell's centre. */
  left: number;
  back: number;
  columns: number;
  rows: number;
  winners: { window: number; hitboxes: string; rank: number; group: number; color: string }[];
  /** Row after row along +Z: an index in `winners`, or -1. */
  cells: number[];
  nearest: number | null;
  furthest: number | null;
  fps: number;
  start_up: number;
  active: number;
  recovery: number;
}

export interface Showing {
  title: string;
  film: Film;
  /** Each model's GLB in base64, by its path. */
  models: Record<string, string>;
}
