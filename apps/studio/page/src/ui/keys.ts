import { useEffect, useRef } from "preact/hooks";
import type { Playback } from "../playback";

/** By key in lower case, after "mod+" (Ctrl or Command) and "shift+". */
export type Keys = Record<string, () => void>;

export function playbackKeys(playback: Playback): Keys {
  return {
    " ": () => playback.toggle(),
    arrowleft: () => playback.step(-1),
    arrowright: () => playback.step(1),
    home: () => playback.seek(0),
    end: () => playback.seek(Infinity),
  };
}

/** Whether the element in focus has a use of its own for the key. */
function isTaken(name: string, focus: Element | null): boolean {
  if (name === "mod+s") return false;
  if (name.startsWith("mod+")) return focus?.hasAttribute("data-typing") ?? false;
  if (focus?.matches("select, input:not([type=range])")) return true;
  return name === " " && (focus?.matches("button, summary") ?? false);
}

export function useKeys(keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useEffect(() => {
    const press = (event: KeyboardEvent) => {
      const name = `${event.ctrlKey || event.metaKey ? "mod+" : ""}${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
      const act = latest.current[name];
      const focus = document.activeElement;
      if (!act || event.altKey || isTaken(name, focus)) return;
      event.preventDefault();
      // What is being typed is saved too.
      if (name === "mod+s" && focus instanceof HTMLElement) focus.blur();
      act();
    };
    // A button that the mouse clicked gives the space bar back.
    const click = (event: MouseEvent) => {
      if (event.detail > 0 && event.target instanceof Element)
        event.target.closest<HTMLElement>("button, summary")?.blur();
    };
    addEventListener("keydown", press);
    addEventListener("click", click);
    return () => {
      removeEventListener("keydown", press);
      removeEventListener("click", click);
    };
  }, []);
}
