import { useState } from "preact/hooks";
import type { Action, Capsule, Path, State, Value, Vec3, Weapon, Window } from "../api";
import type { Session } from "../session";
import { labelOf, setTime } from "../windows";
import { CheckField, NumberField, Picker, TextField } from "./fields";

const AXES = ["x", "y", "z", "-x", "-y", "-z"];
const TABS = ["Hitboxes", "Damage", "Hurtboxes"] as const;
const DAMAGE_KEYS: Record<string, { step: number; unit?: string }> = {
  amount: { step: 1 },
  knockback: { step: 0.1, unit: "m/s" },
  lift: { step: 0.1, unit: "m/s" },
  hit_stop: { step: 0.01, unit: "s" },
  backstab: { step: 0.05, unit: "×" },
  cleave: { step: 0.05, unit: "×" },
};

const setter =
  (session: Session, table: Path) =>
  (...keys: Path) =>
  (value: Value, gesture?: string) =>
    session.edit([{ op: "set", path: [...table, ...keys], value }], gesture);

function WindowFields({
  session,
  action,
  window,
  weapons,
}: {
  session: Session;
  action: Action;
  window: Window;
  weapons: Weapon[];
}) {
  const set = setter(session, window.path);
  const unitsASecond = window.inFrames ? action.fps : 1;
  const time = (key: "from" | "to" | "at", value: number) => (
    <NumberField
      label={key}
      unit={window.inFrames ? "f" : "s"}
      value={value * unitsASecond}
      step={unitsASecond / action.fps}
      min={0}
      onChange={(typed, gesture) =>
        session.edit([setTime(window, key, typed / unitsASecond, action.fps)], gesture)
      }
    />
  );
  const rows = (key: "hitboxes" | "damage") => (
    <Picker
      label={key}
      value={window[key]}
      options={weapons.flatMap((weapon) => weapon[key].map((row) => row.name))}
      onChange={set(key)}
    />
  );
  return (
    <div class="fields">
      {time(window.instant ? "at" : "from", window.from)}
      {!window.instant && time("to", window.to)}
      {window.kind === "damage" && (
        <>
          <NumberField label="rank" value={window.rank} step={1} min={0} onChange={set("rank")} />
          <NumberField
            label="group"
            value={window.group}
            step={1}
            min={0}
            onChange={set("group")}
          />
          {rows("hitboxes")}
          {rows("damage")}
        </>
      )}
    </div>
  );
}

function CapsuleFields({ session, capsule }: { session: Session; capsule: Capsule }) {
  const set = setter(session, capsule.path);
  const size = (key: "radius" | "length" | "extra", min?: number) => (
    <NumberField
      label={key}
      unit="m"
      value={capsule[key]}
      step={0.01}
      min={min}
      onChange={set(key)}
    />
  );
  const vector = (key: string, values: Vec3, min?: number) => (
    <div class="fields vector" role="group" aria-label={key}>
      <span>{key}</span>
      {values.map((value, axis) => {
        // The file may leave out a list of zeros, which then has no item to set.
        const onChange = values.some(Boolean)
          ? set(key, axis)
          : (it: number, gesture?: string) => set(key)(values.with(axis, it), gesture);
        return (
          <NumberField
            key={axis}
            label={"xyz".charAt(axis)}
            value={value}
            step={0.01}
            min={min}
            onChange={onChange}
          />
        );
      })}
    </div>
  );
  const setBone = (bone: string) =>
    bone ? set("bone")(bone) : session.edit([{ op: "remove", path: [...capsule.path, "bone"] }]);
  if (capsule.path.length === 0) return <p>This is a default, which the file does not list.</p>;
  return (
    <div class="fields">
      <TextField label="bone" value={capsule.bone} hint="default" onChange={setBone} />
      {capsule.toBone && (
        <TextField label="to_bone" value={capsule.toBone} onChange={set("to_bone")} />
      )}
      {capsule.box ? vector("box", capsule.box, 0.01) : size("radius", 0.01)}
      {!capsule.box && (capsule.toBone ? size("extra") : size("length", 0))}
      {vector("offset", capsule.offset)}
      {!capsule.box && !capsule.toBone && (
        <Picker label="axis" value={capsule.axis} options={AXES} onChange={set("axis")} />
      )}
    </div>
  );
}

function DamageFields({ session, row }: { session: Session; row: Weapon["damage"][number] }) {
  const set = setter(session, row.path);
  const order = (key: string) => (key in DAMAGE_KEYS ? Object.keys(DAMAGE_KEYS).indexOf(key) : 99);
  return (
    <div class="fields">
      {Object.entries(row.values)
        .sort(([a], [b]) => order(a) - order(b))
        .map(([key, value]) =>
          typeof value === "boolean" ? (
            <CheckField key={key} label={key} value={value} onChange={set(key)} />
          ) : (
            <NumberField
              key={key}
              label={key}
              value={value}
              min={0}
              {...(DAMAGE_KEYS[key] ?? { step: 0.1 })}
              onChange={set(key)}
            />
          ),
        )}
    </div>
  );
}

function Summary({ name, note }: { name: string; note: string }) {
  return (
    <summary>
      {name} <small>{note}</small>
    </summary>
  );
}

interface Props {
  session: Session;
  action: Action;
  window: Window | undefined;
  /** Those whose rows the action can use: the one held, then the rig's unarmed one. */
  weapons: Weapon[];
  target: State["rigs"][number] | undefined;
}

export function Inspector({ session, action, window, weapons, target }: Props) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Hitboxes");
  const uses = (key: "hitboxes" | "damage", row: string) =>
    action.windows.some((it) => it[key] === row);
  const panels = {
    Hitboxes: () =>
      weapons.flatMap((weapon) =>
        weapon.hitboxes.flatMap((row) =>
          row.capsules.map((capsule) => (
            <details
              key={JSON.stringify([weapon.name, row.name, capsule.label])}
              open={uses("hitboxes", row.name)}
            >
              <Summary name={row.name} note={`${weapon.name}, ${capsule.label}`} />
              <CapsuleFields session={session} capsule={capsule} />
            </details>
          )),
        ),
      ),
    Damage: () =>
      weapons.flatMap((weapon) =>
        weapon.damage.map((row) => (
          <details key={JSON.stringify([weapon.name, row.name])} open={uses("damage", row.name)}>
            <Summary name={row.name} note={weapon.name} />
            <DamageFields session={session} row={row} />
          </details>
        )),
      ),
    Hurtboxes: () =>
      (target?.hurtboxes ?? []).map((capsule, index) => (
        <details key={index} open={index === 0}>
          <Summary name={capsule.label} note={target?.name ?? ""} />
          <CapsuleFields session={session} capsule={capsule} />
        </details>
      )),
  };
  const rows = panels[tab]();
  return (
    <aside class="inspector">
      <section aria-label="Window">
        <h2>Window {window && <b>{labelOf(window)}</b>}</h2>
        {window ? (
          <WindowFields
            key={JSON.stringify(window.path)}
            session={session}
            action={action}
            window={window}
            weapons={weapons}
          />
        ) : (
          <p>Choose a bar in the timeline.</p>
        )}
      </section>
      <div class="tabs" role="tablist">
        {TABS.map((name) => (
          <button key={name} role="tab" aria-selected={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </div>
      <section class="grows rows" role="tabpanel" key={tab}>
        {rows.length > 0 ? rows : <p>The files list none.</p>}
      </section>
    </aside>
  );
}
