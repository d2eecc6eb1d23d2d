// The edits that the timeline makes of an action's windows.
import type { Action, Edit, Value, Weapon, Window } from "./api";
import { clamp, tidy } from "./floats";

export const KINDS = ["damage", "parry", "block", "iframes", "armor", "buffer", "cancel"];

export type Grip = "from" | "to" | "both";
export interface Span {
  from: number;
  to: number;
}

export function labelOf(window: Window): string {
  const kind = window.kind.toUpperCase();
  return window.kind === "damage" ? `${kind} r${window.rank} g${window.group}` : kind;
}

const KIND_COLORS: Record<string, string> = {
  parry: "#2fd3e0",
  block: "#3f83f8",
  iframes: "#c9d2e3",
  armor: "#b59a6a",
  cancel: "#3fae8c",
};

/** The core's colour is for hitboxes, which only a damage window has. */
export const colorOf = (window: Window) =>
  window.kind === "damage" ? window.color : (KIND_COLORS[window.kind] ?? "#6b7a99");

/** As the file counts it. */
function written(time: number, fps: number, inFrames: boolean): Value {
  return inFrames ? `${tidy(time * fps, 3)}f` : tidy(time);
}

export function setTime(
  window: Window,
  key: "from" | "to" | "at",
  time: number,
  fps: number,
): Edit {
  return { op: "set", path: [...window.path, key], value: written(time, fps, window.inFrames) };
}

/** Where a drag of `shift` seconds leaves a window: on a frame, inside the action, and not empty. */
export function dragged(
  window: Window,
  grip: Grip,
  shift: number,
  fps: number,
  duration: number,
): Span {
  const { from, to } = window;
  if (Math.abs(shift * fps) < 0.5) return { from, to };
  // Times arrive rounded, so one within this share of a frame is on it.
  const slack = 0.01;
  const snapped = (time: number, low: number, high: number) => {
    const [first, last] = [Math.ceil(low * fps - slack), Math.floor(high * fps + slack)];
    return first > last ? time : clamp(Math.round((time + shift) * fps), first, last) / fps;
  };
  const end = Math.max(duration, to);
  if (grip === "from") return { from: snapped(from, 0, to - 0.5 / fps), to };
  if (grip === "to") return { from, to: snapped(to, from + 0.5 / fps, end) };
  const start = snapped(from, 0, end - (to - from));
  return { from: start, to: start + to - from };
}

export function setSpan(window: Window, grip: Grip, span: Span, fps: number): Edit[] {
  if (window.instant) return [setTime(window, "at", span.from, fps)];
  const keys = grip === "both" ? (["from", "to"] as const) : [grip];
  return keys.map((key) => setTime(window, key, span[key], fps));
}

/** A window of four frames at `time`. One for damage takes the rows of the action's first, or the weapon's. */
export function addWindow(
  action: Action,
  kind: string,
  time: number,
  duration: number,
  weapon?: Weapon,
): Edit {
  const { fps, windows } = action;
  const inFrames = windows.length === 0 || windows.some((window) => window.inFrames);
  const from = clamp(Math.round(time * fps), 0, Math.floor(duration * fps) - 4) / fps;
  const value: Record<string, Value> = kind === "damage" ? {} : { kind };
  value.from = written(from, fps, inFrames);
  value.to = written(Math.min(from + 4 / fps, duration), fps, inFrames);
  if (kind === "damage") {
    const like = windows.find((window) => window.kind === kind && window.hitboxes);
    const hitboxes = like?.hitboxes ?? weapon?.hitboxes[0]?.name;
    const damage = like?.damage ?? weapon?.damage[0]?.name;
    if (hitboxes) value.hitboxes = hitboxes;
    if (damage && damage !== hitboxes) value.damage = damage;
  }
  return { op: "append", path: [...action.path, "windows"], value };
}
