import { Group } from "three";
import type { Film } from "../api";
import { floatsOf } from "../floats";
import { Capsules } from "./capsules";
import type { Layer } from "./layers";

const STRIDE = 12;
/** Metres. What the core draws as a line is a thin capsule here, as WebGL's lines are one pixel wide. */
const LINE_RADIUS = 0.004;

/** The core's debug shapes. */
export class Shapes extends Group {
  private rows = new Float32Array();
  private readonly faint = new Capsules(0.02, 0.42, 3);
  private readonly bold = new Capsules(0.6, 1, 5);
  /** By the core's number. The ribbon stands in for its trails. */
  private readonly roles: ([Layer, Capsules] | null)[] = [
    ["Hitboxes", this.bold],
    ["Hurtboxes", this.faint],
    ["Hitboxes", this.bold],
    null,
    ["Contacts", this.bold],
    ["Contacts", this.faint],
  ];

  constructor() {
    super();
    this.add(this.faint, this.bold);
  }

  load(film: Film | null): void {
    this.rows = floatsOf(film?.shapes ?? "");
  }

  show(frame: number, hidden: ReadonlySet<Layer>): void {
    const { rows } = this;
    for (let at = 0; at < rows.length; at += STRIDE) {
      if (frame < (rows[at + 9] ?? 0) || frame > (rows[at + 10] ?? 0)) continue;
      const role = this.roles[rows[at] ?? 0];
      if (!role || hidden.has(role[0])) continue;
      const radius = rows[at + 8] ?? 0;
      const capsules = radius > 0 ? role[1] : this.bold;
      capsules.push([...rows.subarray(at + 2, at + 8), radius || LINE_RADIUS], rows[at + 1] ?? 0);
    }
    this.faint.flush();
    this.bold.flush();
  }
}
