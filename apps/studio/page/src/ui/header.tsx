import type { Matchup } from "../api";
import type { Session } from "../session";
import { Picker } from "./fields";
import { Icon, IconButton } from "./icon";

export function Header({ session }: { session: Session }) {
  const { state, wanted } = session;
  const picker = (label: string, key: keyof Matchup, among: { name: string }[] = []) => {
    const likeliest = wanted[key] ? "" : session.film?.action?.matchup[key];
    return (
      <Picker
        label={label}
        value={wanted[key]}
        options={among.map(({ name }) => name)}
        empty={key === "action" ? undefined : likeliest ? `${likeliest} (auto)` : "auto"}
        onChange={(name) => session.choose({ [key]: name })}
      />
    );
  };
  return (
    <header>
      <h1>
        <Icon name="sword" /> Riposte <span>Studio</span>
      </h1>
      {picker("Action", "action", state?.actions)}
      {picker("Rig", "rig", state?.rigs)}
      {picker("Weapon", "weapon", state?.weapons)}
      {picker("Target", "targetRig", state?.rigs)}
      <span class="file right" title={state?.file}>
        {state?.file.split("/").at(-1)}
      </span>
      <span class={state?.unsaved ? "status unsaved" : "status"} data-testid="status">
        {state && (state.unsaved ? "Unsaved" : "Saved")}
      </span>
      <div class="joined">
        <IconButton
          icon="undo"
          label="Undo"
          keys="Ctrl+Z"
          disabled={!state?.canUndo}
          onClick={session.undo}
        />
        <IconButton
          icon="redo"
          label="Redo"
          keys="Ctrl+Shift+Z"
          disabled={!state?.canRedo}
          onClick={session.redo}
        />
      </div>
      <button
        class="primary"
        title="Ctrl+S"
        disabled={!state?.unsaved}
        onClick={() => session.save()}
      >
        Save
      </button>
    </header>
  );
}
