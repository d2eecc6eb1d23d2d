import { useLayoutEffect, useState } from "preact/hooks";
import { fetchModel } from "../client";
import type { Playback } from "../playback";
import type { Session } from "../session";
import { useStore } from "../store";
import { KINDS, addWindow } from "../windows";
import { Banners } from "./banners";
import { Picker } from "./fields";
import { Header } from "./header";
import { Inspector } from "./inspector";
import { playbackKeys, useKeys } from "./keys";
import { Outcome } from "./outcome";
import { Timeline } from "./timeline";
import { Transport } from "./transport";
import { Viewport } from "./viewport";

/** The editor. */
export function Studio({ session, playback }: { session: Session; playback: Playback }) {
  useStore(session);
  const [selected, setSelected] = useState<number | null>(0);
  const [kind, setKind] = useState("damage");
  const { state, action } = session;
  const film = session.film?.action?.matchup.action === action?.name ? session.film : null;
  const matchup = session.film?.action?.matchup ?? session.wanted;
  const rigNamed = (name: string) => state?.rigs.find((rig) => rig.name === name);
  const weaponNames = new Set([matchup.weapon, rigNamed(matchup.rig)?.unarmed]);
  const weapons = [...weaponNames].flatMap(
    (name) => state?.weapons.find((weapon) => weapon.name === name) ?? [],
  );
  const window = selected === null ? undefined : action?.windows[selected];
  const duration =
    film?.action?.duration || Math.max(1, ...(action?.windows.map(({ to }) => to) ?? []));

  useLayoutEffect(() => setSelected(0), [action?.name]);

  const add = async () => {
    if (!action) return;
    await session.edit([addWindow(action, kind, playback.actionTime, duration, weapons[0])]);
    if (!session.refusal) setSelected(action.windows.length);
  };
  const remove = () => {
    if (window) void session.edit([{ op: "remove", path: window.path }]);
    setSelected(null);
  };
  useKeys({
    ...playbackKeys(playback),
    "mod+z": session.undo,
    "mod+shift+z": session.redo,
    "mod+y": session.redo,
    "mod+s": () => session.save(),
    delete: remove,
    backspace: remove,
  });

  return (
    <div class="app">
      <Header session={session} />
      <Banners session={session} />
      <main>
        <Outcome session={session} playback={playback} film={film} />
        <Viewport
          playback={playback}
          source={fetchModel}
          reach={session.reach}
          dummy={session.dummy}
          onPlaceDummy={(spot) => session.placeDummy(spot)}
        />
        {action && (
          <Inspector
            session={session}
            action={action}
            window={window}
            weapons={weapons}
            target={rigNamed(matchup.targetRig)}
          />
        )}
      </main>
      {action ? (
        <footer>
          <Transport playback={playback}>
            <span class="file">
              {action.clip || "no clip"}, {action.fps} fps
              {action.rate !== 1 && `, played at ${action.rate}×`}
            </span>
            <div class="right">
              <Picker label="Kind" value={kind} options={KINDS} onChange={setKind} />
            </div>
            <button title="At the playhead" onClick={add}>
              Add window
            </button>
            <button title="Delete" disabled={!window} onClick={remove}>
              Delete window
            </button>
          </Transport>
          <Timeline
            session={session}
            playback={playback}
            action={action}
            duration={duration}
            film={film}
            selected={selected}
            onSelect={setSelected}
          />
        </footer>
      ) : (
        <footer>
          <p class="transport">
            {state ? "There is no action to show. Add an [action.NAME] to the file." : "Loading…"}
          </p>
        </footer>
      )}
    </div>
  );
}
