import { useState } from "preact/hooks";
import { tidy } from "../floats";
import { newGesture } from "../session";
import { followDrag } from "./drag";

const PIXELS_A_STEP = 5;

/** Settles once the value has been taken or refused. */
type Change<Value> = (value: Value, gesture?: string) => Promise<void> | undefined;

/** What is typed, which shows in place of the file's value until that has had its turn. */
function useDraft() {
  const [draft, setDraft] = useState<string | null>(null);
  const settle = async (text: string, taken?: Promise<void>) => {
    await taken;
    setDraft((now) => (now === text ? null : now));
  };
  return { draft, setDraft, settle };
}

interface NumberProps {
  label: string;
  value: number;
  step: number;
  min?: number;
  unit?: string;
  onChange: Change<number>;
}

/** Type a number, or drag its label sideways. */
export function NumberField({ label, value, step, min = -Infinity, unit, onChange }: NumberProps) {
  const { draft, setDraft, settle } = useDraft();
  const stepped = (steps: number) => Math.max(min, tidy(value + steps * step));

  const scrub = (press: PointerEvent) => {
    const gesture = newGesture();
    let sent = tidy(value);
    followDrag(press, (move) => {
      const next = stepped(Math.round((move.clientX - press.clientX) / PIXELS_A_STEP));
      if (next !== sent) void onChange((sent = next), gesture);
    });
  };
  const commit = (text: string) => {
    const typed = text.trim() === "" ? NaN : Number(text);
    void settle(
      text,
      Number.isFinite(typed) && typed !== tidy(value) ? onChange(typed) : undefined,
    );
  };
  const nudge = (event: KeyboardEvent) => {
    if (event.key === "Escape") setDraft(null);
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    setDraft(null);
    void onChange(stepped(event.key === "ArrowUp" ? 1 : -1));
  };

  return (
    <div class="field">
      <span class="scrub" title="Drag sideways" onPointerDown={scrub}>
        {label}
      </span>
      <input
        aria-label={label}
        aria-invalid={draft !== null && !Number.isFinite(Number(draft))}
        inputMode="decimal"
        value={draft ?? String(tidy(value))}
        data-typing={draft === null ? undefined : ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => commit(event.currentTarget.value)}
        onKeyDown={nudge}
      />
      {unit && <small>{unit}</small>}
    </div>
  );
}

export function TextField({
  label,
  value,
  hint,
  onChange,
}: {
  label: string;
  value: string;
  hint?: string;
  onChange: Change<string>;
}) {
  const { draft, setDraft, settle } = useDraft();
  return (
    <label class="field wide">
      <span>{label}</span>
      <input
        spellcheck={false}
        placeholder={hint}
        value={draft ?? value}
        data-typing={draft === null ? undefined : ""}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={({ currentTarget: { value: text } }) => void settle(text, onChange(text))}
      />
    </label>
  );
}

export function CheckField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: boolean;
  onChange: (value: boolean) => unknown;
}) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="checkbox"
        checked={value}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

interface PickerProps {
  label: string;
  value: string;
  options: string[];
  /** What to call the empty choice, if there is one. */
  empty?: string;
  onChange: (value: string) => unknown;
}

export function Picker({ label, value, options, empty, onChange }: PickerProps) {
  const names = [...new Set([...(empty === undefined ? [] : [""]), ...options, value])];
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => {
          onChange(currentTarget.value);
          if (currentTarget.matches(":hover")) currentTarget.blur();
        }}
      >
        {names.map((name) => (
          <option key={name} value={name}>
            {name || empty}
          </option>
        ))}
      </select>
    </label>
  );
}
