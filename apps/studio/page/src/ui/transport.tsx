import type { ComponentChildren } from "preact";
import { tidy } from "../floats";
import type { Playback } from "../playback";
import { useStore } from "../store";
import { IconButton } from "./icon";

const SPEEDS = [0.1, 0.25, 0.5, 1];

export function Transport({
  playback,
  children,
}: {
  playback: Playback;
  children?: ComponentChildren;
}) {
  useStore(playback);
  const { fps, playing } = playback;
  const time = fps ? playback.actionTime : playback.worldTime;
  return (
    <div class="transport">
      <div class="joined">
        <IconButton icon="back" label="Previous frame" keys="←" onClick={() => playback.step(-1)} />
        <IconButton
          icon={playing ? "pause" : "play"}
          label={playing ? "Pause" : "Play"}
          keys="Space"
          onClick={() => playback.toggle()}
        />
        <IconButton icon="forward" label="Next frame" keys="→" onClick={() => playback.step(1)} />
      </div>
      <div class="joined" role="group" aria-label="Speed">
        {SPEEDS.map((speed) => (
          <button
            key={speed}
            aria-pressed={speed === playback.speed}
            onClick={() => playback.setSpeed(speed)}
          >
            {speed}×
          </button>
        ))}
      </div>
      <div class="readout">
        frame <b data-testid="frame">{fps ? tidy(time * fps, 1) : playback.frame}</b>{" "}
        {time.toFixed(3)} s
      </div>
      {children}
    </div>
  );
}
