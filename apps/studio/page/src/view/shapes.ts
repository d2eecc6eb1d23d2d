import { Group } from "three";
import type { Film } from "../api";
import { floatsOf } from "../floats";
import { Capsules } from "./capsules";
import type { Layer } from "./layers";

const STRIDE = 12;
const TRAIL = 3;
/** Metres. What the core draws as a line is a thin capsule here, as WebGL's lines are one pixel wide. */
const LINE_RADIUS = 0.004;

/** The core's debug shapes. */
export class Shapes extends Group {
  private rows = new Float32Array();
  private readonly faint = new Capsules(0.015, 0.34, 3);
  private readonly bold = new Capsules(0.6, 1, 5);
  /** By the core's number. */
  private readonly roles: [Layer, Capsules][] = [
    ["Hitboxes", this.bold],
    ["Hurtboxes", this.faint],
    ["Hitboxes", this.bold],
    ["Ribbon", this.bold],
    ["Contacts", this.bold],
    ["Contacts", this.faint],
  ];

  constructor() {
    super();
    this.add(this.faint, this.bold);
  }

  load(film: Film | null): void {
    this.rows = floatsOf(film?.shapes ?? "");
    if (!film) return;
    // A ribbon stands in for the core's trail. A sphere has no ribbon, and keeps its trail.
    const ribbons = film.ribbons.map((ribbon) => {
      const rungs = floatsOf(ribbon.rungs);
      const [from = 0, to = 0] = [rungs[6], rungs.at(-1)];
      return {
        color: parseInt(ribbon.color.slice(1), 16),
        first: from * film.rate - 1,
        last: to * film.rate + 2,
      };
    });
    for (let at = 0; at < this.rows.length; at += STRIDE) {
      if (this.rows[at] !== TRAIL) continue;
      const [color, frame = 0] = [this.rows[at + 1], this.rows[at + 9]];
      if (ribbons.some((it) => it.color === color && it.first <= frame && frame <= it.last))
        this.rows[at] = -1;
    }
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
