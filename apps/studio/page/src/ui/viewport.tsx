import { useEffect, useRef, useState } from "preact/hooks";
import type { Reach, Spot } from "../api";
import { messageOf } from "../client";
import { tidy } from "../floats";
import type { Playback } from "../playback";
import { useStore } from "../store";
import { LAYERS } from "../view/layers";
import type { ModelSource } from "../view/models";
import { Stage, VIEWS } from "../view/stage";
import { CheckField } from "./fields";

function Overlay({ stage, editing }: { stage: Stage; editing: boolean }) {
  useStore(stage);
  const { props } = stage;
  return (
    <>
      {stage.tags.map((tag) => (
        <div key={tag.key} class="tag" style={{ left: tag.x, top: tag.y }}>
          {tag.key} {tag.fullHealth > 0 && <b>{tidy(tag.health, 1)}</b>}
          {tag.fullHealth > 0 && <progress value={tag.health} max={tag.fullHealth} />}
        </div>
      ))}
      <div class="tools">
        <div class="joined" role="group" aria-label="Layers">
          {LAYERS.filter((layer) => editing || layer !== "Reach").map((layer) => (
            <button
              key={layer}
              aria-pressed={!stage.hidden.has(layer)}
              onClick={() => stage.toggle(layer)}
            >
              {layer}
            </button>
          ))}
        </div>
        {props.size > 0 && (
          <details class="menu">
            <summary>Parts</summary>
            <div>
              {[...props].map(([name, shown]) => (
                <CheckField
                  key={name}
                  label={name}
                  value={shown}
                  onChange={(wanted) => stage.showProp(name, wanted)}
                />
              ))}
            </div>
          </details>
        )}
        <div class="joined right" role="group" aria-label="Camera">
          {Object.entries(VIEWS).map(([name, from]) => (
            <button key={name} onClick={() => stage.look(from)}>
              {name}
            </button>
          ))}
        </div>
      </div>
      <p class="hint">
        {stage.modelError ??
          `Drag to orbit, right-drag to pan, scroll to zoom.${editing ? " Drag the dummy to move it, and its arrow to turn it." : ""}`}
      </p>
    </>
  );
}

interface Props {
  playback: Playback;
  source: ModelSource;
  reach?: Reach | null;
  dummy?: Spot;
  onPlaceDummy?: (spot: Partial<Spot>) => void;
}

/** There is one for the life of the page, so only `reach` and `dummy` may change. */
export function Viewport({ playback, source, reach, dummy, onPlaceDummy }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage | null>(null);
  const [error, setError] = useState<string | null>(null);
  useEffect(() => {
    try {
      if (canvas.current) setStage(new Stage(canvas.current, playback, source, onPlaceDummy));
    } catch (thrown) {
      setError(`The 3D view needs WebGL 2: ${messageOf(thrown)}`);
    }
  }, []);
  useEffect(() => stage?.showReach(reach ?? null), [stage, reach]);
  useEffect(() => dummy && stage?.showDummy(dummy), [stage, dummy]);
  return (
    <div class="viewport">
      <canvas ref={canvas} aria-label="3D view" />
      {stage && <Overlay stage={stage} editing={dummy !== undefined} />}
      {error && <p class="hint">{error}</p>}
    </div>
  );
}
