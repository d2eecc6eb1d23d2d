import { useLayoutEffect, useRef } from "preact/hooks";
import type { Happening } from "../api";
import type { Playback } from "../playback";
import { useStore } from "../store";

/** A list in which a click goes to that moment. */
export function Happenings({
  happenings,
  playback,
}: {
  happenings: Happening[];
  playback: Playback;
}) {
  useStore(playback);
  const list = useRef<HTMLOListElement>(null);
  const { fps } = playback;
  const latest = happenings.findLastIndex((happening) => happening.t <= playback.worldTime + 1e-6);
  useLayoutEffect(() => {
    if (!fps) list.current?.children[latest]?.scrollIntoView({ block: "nearest" });
  }, [latest, fps]);
  return (
    <ol class="happenings" ref={list} aria-label="Happenings">
      {happenings.map(({ t, event, actor, target, action, text }, index) => (
        <li
          key={index}
          aria-current={index === latest}
          class={!fps && index > latest ? "ahead" : ""}
        >
          <button onClick={() => playback.seekWorldTime(t)}>
            <time>
              {fps ? `${(playback.actionTimeAt(t) * fps).toFixed(1)}f` : `${t.toFixed(2)} s`}
            </time>
            <span>
              <b data-event={event}>{event}</b>{" "}
              {fps ? text : [actor, target].filter(Boolean).join(" → ")}
              {!fps && <small>{[action, text].filter(Boolean).join(": ")}</small>}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}
