import type { Film, Reach } from "../api";
import { tidy } from "../floats";
import type { Playback } from "../playback";
import type { Session } from "../session";
import { NumberField } from "./fields";
import { Happenings } from "./happenings";

const BOOKKEEPING = new Set(["started", "ended", "opened", "closed", "shake"]);

function Verdict({ film, playback }: { film: Film; playback: Playback }) {
  const hits = film.happenings.filter((happening) => happening.event === "hit");
  const damage = hits.reduce((sum, hit) => sum + hit.damage, 0);
  return (
    <>
      <div class={`verdict ${hits.length > 0 ? "hit" : "miss"}`}>
        <b data-testid="verdict">
          {hits.length === 0 ? "No hit" : hits.length === 1 ? "Hit" : `${hits.length} hits`}
        </b>
        {hits.length > 0 && <span data-testid="damage">{tidy(damage, 2)} damage</span>}
      </div>
      <Happenings
        happenings={film.happenings.filter(({ event }) => !BOOKKEEPING.has(event))}
        playback={playback}
      />
      <div data-testid="explanations">
        {film.explanations.map((text, index) => (
          <p key={index}>{text}</p>
        ))}
      </div>
    </>
  );
}

function Figures({ reach }: { reach: Reach }) {
  const metres = (value: number | null) => (value === null ? "–" : `${value.toFixed(2)} m`);
  const frames = (value: number) => `${tidy(value, 1)}f`;
  const figures = {
    "start-up": frames(reach.start_up),
    active: frames(reach.active),
    recovery: frames(reach.recovery),
    nearest: metres(reach.nearest),
    furthest: metres(reach.furthest),
  };
  return (
    <>
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd data-testid={name}>{figure}</dd>
          </div>
        ))}
      </dl>
      {reach.winners.map(({ color, hitboxes, rank, group }, index) => (
        <div class="legend" key={index}>
          <i style={{ background: color }} /> {hitboxes} r{rank} g{group}
        </div>
      ))}
    </>
  );
}

/** What the action does to the dummy, and where else it would hit. */
export function Outcome({
  session,
  playback,
  film,
}: {
  session: Session;
  playback: Playback;
  film: Film | null;
}) {
  const { dummy, reach, filmError, reachError } = session;
  const place = (key: keyof typeof dummy) => (value: number) => {
    session.placeDummy({ [key]: value });
    return undefined;
  };
  return (
    <aside class="outcome">
      <section class="grows" aria-label="Result" aria-busy={session.filmIsStale}>
        <h2>Result</h2>
        {filmError ? (
          <p class="fault">{filmError}</p>
        ) : (
          film && <Verdict film={film} playback={playback} />
        )}
      </section>
      <section aria-label="Reach" aria-busy={session.reachIsStale}>
        <h2>Reach</h2>
        {reachError ? <p class="fault">{reachError}</p> : reach && <Figures reach={reach} />}
      </section>
      <section aria-label="Dummy">
        <h2>Dummy</h2>
        <div class="fields triple">
          <NumberField label="x" value={dummy.x} step={0.02} onChange={place("x")} />
          <NumberField label="z" value={dummy.z} step={0.02} onChange={place("z")} />
          <NumberField label="yaw" value={dummy.yaw} step={5} onChange={place("yaw")} />
        </div>
      </section>
    </aside>
  );
}
