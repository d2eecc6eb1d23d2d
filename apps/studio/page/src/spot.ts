import type { Reach } from "./api";
import { tidy } from "./floats";

/** Far enough that the two figures stand apart, and near enough to be hit well. */
const SHARE_OF_REACH = 0.7;

/** The cell that is hit, with all around it if any is, nearest to a fair distance straight ahead. */
export function spotInReach({
  cell,
  cells,
  columns,
  left,
  back,
  furthest,
}: Reach): { x: number; z: number } | null {
  const isHit = (at: number) => (cells[at] ?? -1) >= 0;
  let best = null;
  let least = Infinity;
  for (let at = 0; at < cells.length; at++) {
    if (!isHit(at)) continue;
    const x = tidy(left + (at % columns) * cell, 3);
    const z = tidy(back + Math.floor(at / columns) * cell, 3);
    const nearEdge = [-2, 2, -2 * columns, 2 * columns].some((step) => !isHit(at + step));
    const cost = Math.hypot(x, z - SHARE_OF_REACH * (furthest ?? 0)) + (nearEdge ? 1 : 0);
    if (cost < least) [best, least] = [{ x, z }, cost];
  }
  return best;
}
