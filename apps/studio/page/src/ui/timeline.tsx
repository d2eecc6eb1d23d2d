import { useRef, useState } from "preact/hooks";
import type { Action, Film, Window } from "../api";
import { clamp, floatsOf, tidy } from "../floats";
import type { Playback } from "../playback";
import { type Session, newGesture } from "../session";
import { useStore } from "../store";
import { type Grip, type Span, colorOf, dragged, labelOf, setSpan } from "../windows";
import { followDrag } from "./drag";

const MOST_LABELS = 40;

interface Axis {
  fps: number;
  duration: number;
}

const percent = (time: number, { duration }: Axis) =>
  `${(100 * clamp(time, 0, duration)) / duration}%`;

function Ruler({ axis }: { axis: Axis }) {
  const frames = axis.duration * axis.fps;
  const scale = 10 ** Math.max(0, Math.floor(Math.log10(frames / MOST_LABELS)));
  const every = scale * ([1, 2, 5].find((step) => frames / (step * scale) <= MOST_LABELS) ?? 10);
  const ticks = Array.from(
    { length: Math.floor(frames / every + 0.01) + 1 },
    (_, index) => index * every,
  );
  return (
    <div class="ruler">
      {ticks.map((frame) => (
        <span key={frame} style={{ left: percent(frame / axis.fps, axis) }}>
          {frame}
        </span>
      ))}
    </div>
  );
}

function SpeedCurve({ film, axis, windows }: { film: Film | null; axis: Axis; windows: Window[] }) {
  const clock = floatsOf(film?.action?.clock ?? "");
  const ended = clock.findIndex((time) => time >= axis.duration - 1e-4);
  const speed = floatsOf(film?.action?.speed ?? "").subarray(0, ended < 0 ? undefined : ended + 1);
  const peak = speed.reduce((most, it) => (it > most ? it : most), 0);
  const line = Array.from(
    speed,
    (it, frame) => `${clock[frame]},${1 - (0.92 * (it || 0)) / (peak || 1)}`,
  ).join(" ");
  return (
    <div class="speed">
      <svg
        viewBox={`0 0 ${axis.duration} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Blade speed"
      >
        {windows.map(
          ({ kind, from, to, color }, index) =>
            kind === "damage" && (
              <rect key={index} x={from} width={to - from} height={1} fill={color} />
            ),
        )}
        {peak > 0 && <polygon points={`0,1 ${line} ${axis.duration},1`} />}
        {peak > 0 && <polyline points={line} />}
      </svg>
      <span class="name">
        Blade speed <small>{peak > 0 ? `peak ${peak.toFixed(1)} m/s` : "none"}</small>
      </span>
    </div>
  );
}

function Playhead({ playback, axis }: { playback: Playback; axis: Axis }) {
  useStore(playback);
  return <div class="playhead" style={{ left: percent(playback.actionTime, axis) }} />;
}

interface Props {
  session: Session;
  playback: Playback;
  action: Action;
  duration: number;
  /** Null until this action has been filmed. */
  film: Film | null;
  selected: number | null;
  onSelect: (index: number) => void;
}

export function Timeline({ session, playback, action, duration, film, selected, onSelect }: Props) {
  const track = useRef<HTMLDivElement>(null);
  // The bar follows the pointer at once, and the file catches up.
  const [held, setHeld] = useState<{ index: number; span: Span; gesture: string } | null>(null);
  const { fps } = action;
  const axis = { fps, duration };
  const windows = action.windows.map((window, index) =>
    held?.index === index ? { ...window, ...held.span } : window,
  );

  const timeAt = (event: PointerEvent) => {
    const box = track.current?.getBoundingClientRect();
    return box ? ((event.clientX - box.left) / box.width) * duration : 0;
  };
  const scrub = (press: PointerEvent) => {
    const seek = (event: PointerEvent) =>
      playback.seekActionTime(Math.round(timeAt(event) * fps) / fps);
    seek(press);
    followDrag(press, seek);
  };
  const grab = (window: Window, index: number, grip: Grip) => (press: PointerEvent) => {
    const gesture = newGesture();
    let span: Span = window;
    let sent = Promise.resolve();
    const move = (event: PointerEvent) => {
      const next = dragged(window, grip, timeAt(event) - timeAt(press), fps, duration);
      if (Math.abs(next.from - span.from) + Math.abs(next.to - span.to) < 1e-6) return;
      span = next;
      setHeld({ index, span, gesture });
      sent = session.edit(setSpan(window, grip, span, fps), gesture);
    };
    onSelect(index);
    followDrag(
      press,
      move,
      () => void sent.then(() => setHeld((now) => (now?.gesture === gesture ? null : now))),
    );
  };

  return (
    <div class="timeline">
      <div class="track" ref={track} data-frames={duration * fps} onPointerDown={scrub}>
        <Ruler axis={axis} />
        {windows.map((window, index) => {
          const frames = [window.from, ...(window.instant ? [] : [window.to])]
            .map((time) => tidy(time * fps, 1))
            .join("–");
          return (
            <div class="lane" key={index}>
              <span class="name">
                {window.hitboxes || window.kind} <small>{frames}f</small>
              </span>
              <div
                class={`bar ${window.instant ? "instant" : ""}`}
                role="button"
                tabIndex={0}
                title={`${labelOf(window)}, frames ${frames}`}
                aria-pressed={index === selected}
                style={{
                  left: percent(window.from, axis),
                  width: percent(Math.min(window.to, duration) - window.from, axis),
                  "--color": colorOf(window),
                }}
                onFocus={() => onSelect(index)}
                onPointerDown={grab(window, index, "both")}
              >
                <span>{labelOf(window)}</span>
                {!window.instant && (
                  <i class="edge from" onPointerDown={grab(window, index, "from")} />
                )}
                {!window.instant && <i class="edge to" onPointerDown={grab(window, index, "to")} />}
              </div>
            </div>
          );
        })}
        <SpeedCurve film={film} axis={axis} windows={windows} />
        <div class="marks">
          {film?.happenings.map(
            ({ t, event, point, text }, index) =>
              point && (
                <i
                  key={index}
                  data-event={event}
                  title={`${event}: ${text}`}
                  style={{ left: percent(playback.actionTimeAt(t), axis) }}
                />
              ),
          )}
        </div>
        <Playhead playback={playback} axis={axis} />
      </div>
    </div>
  );
}
