import type { Film, Showing } from "../api";
import { bytesOf } from "../floats";
import type { Playback } from "../playback";
import { useStore } from "../store";
import { Happenings } from "./happenings";
import { Icon } from "./icon";
import { playbackKeys, useKeys } from "./keys";
import { Transport } from "./transport";
import { Viewport } from "./viewport";

function Scrubber({ film, playback }: { film: Film; playback: Playback }) {
  useStore(playback);
  const last = Math.max(1, film.frames - 1);
  return (
    <div class="scrubber">
      <div class="marks">
        {film.happenings.map(
          ({ t, event, point }, index) =>
            point && (
              <i
                key={index}
                data-event={event}
                style={{ left: `${(100 * t * film.rate) / last}%` }}
              />
            ),
        )}
      </div>
      <input
        type="range"
        aria-label="Time"
        min={0}
        max={last}
        value={playback.frame}
        onInput={(event) => playback.seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** The page that `riposte run --html` writes. */
export function Player({ showing, playback }: { showing: Showing; playback: Playback }) {
  const { film, models, title } = showing;
  useKeys(playbackKeys(playback));
  return (
    <div class="app">
      <header>
        <h1>
          <Icon name="sword" /> Riposte
        </h1>
        <span class="file">{title}</span>
      </header>
      <main>
        <Viewport playback={playback} source={async (path) => bytesOf(models[path] ?? "")} />
        <aside>
          <section>
            <h2>What happens</h2>
            <Happenings happenings={film.happenings} playback={playback} />
          </section>
          {film.explanations.length > 0 && (
            <section>
              <h2>Why</h2>
              {film.explanations.map((text, index) => (
                <p key={index}>{text}</p>
              ))}
            </section>
          )}
        </aside>
      </main>
      <footer>
        <Transport playback={playback}>
          <Scrubber film={film} playback={playback} />
        </Transport>
      </footer>
    </div>
  );
}
