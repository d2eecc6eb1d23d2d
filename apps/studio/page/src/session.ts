import type { Action, Edit, Film, Matchup, Reach, Spot, State } from "./api";
import { Unreachable, get, messageOf, post } from "./client";
import { spotInReach } from "./spot";
import { Store } from "./store";

const POLL_MILLISECONDS = 400;
/** Metres between the reach map's targets: while something is dragged, and once it has rested. */
const QUICK_CELL = 0.1;
const FINE_CELL = 0.05;
const REST_MILLISECONDS = 400;

interface Command {
  path: string;
  body?: object;
  gesture?: string;
  done: () => void;
}

/** A name for one drag, which no other tab will use. */
export const newGesture = () => Math.random().toString(36).slice(2);

/**
 * What the program last said, and what has yet to be asked of it. Commands and films go one at a
 * time and in order. The slower reach map has a turn of its own, so that it delays neither.
 */
export class Session extends Store {
  state: State | null = null;
  film: Film | null = null;
  reach: Reach | null = null;
  wanted: Matchup = { action: "", rig: "", weapon: "", targetRig: "" };
  dummy: Spot = { x: 0, z: 1.2, yaw: 180 };
  /** Why the last command was refused. */
  refusal: string | null = null;
  /** Why the state cannot be read. */
  outage: string | null = null;
  filmError: string | null = null;
  reachError: string | null = null;

  private readonly commands: Command[] = [];
  private gesture: { name: string; reloads?: number } = { name: "" };
  private reloadsAtPress: number | undefined;
  private working = false;
  private editing = false;
  private mapping = false;
  private pollDue = true;
  private filmed = "";
  private mapped = "";
  private cell = FINE_CELL;
  private rest: ReturnType<typeof setTimeout> | undefined;
  private dummyWasMoved = false;
  /** The choice for which the dummy was last put in reach. */
  private placedFor = "";

  start(): void {
    addEventListener("pointerdown", () => (this.reloadsAtPress = this.state?.reloads), true);
    void this.work();
    setInterval(() => {
      this.pollDue = true;
      void this.work();
    }, POLL_MILLISECONDS);
  }

  get action(): Action | undefined {
    return this.state?.actions.find((action) => action.name === this.wanted.action);
  }

  /** Counts edits that are still on their way. */
  get unsaved(): boolean {
    return this.editing || this.commands.length > 0 || (this.state?.unsaved ?? false);
  }

  get filmIsStale(): boolean {
    return this.action !== undefined && this.filmed !== this.filmKey();
  }

  get reachIsStale(): boolean {
    return this.action !== undefined && this.mapped !== this.reachKey();
  }

  choose(choice: Partial<Matchup>): void {
    this.wanted = { ...this.wanted, ...choice };
    this.changed();
    void this.work();
  }

  placeDummy(spot: Partial<Spot>): void {
    this.dummy = { ...this.dummy, ...spot };
    this.dummyWasMoved = true;
    if (spot.yaw !== undefined) this.hurry();
    this.changed();
    void this.work();
  }

  /** An edit that still waits gives way to a later one of its gesture. */
  edit(edits: Edit[], gesture?: string): Promise<void> {
    if (gesture && this.commands.at(-1)?.gesture === gesture) this.commands.pop()?.done();
    if (gesture) this.hurry();
    // A drag's edits are all meant for the files as they were shown when it began.
    if (gesture && gesture !== this.gesture.name) {
      this.gesture = { name: gesture, reloads: this.reloadsAtPress };
    }
    const reloads = gesture ? this.gesture.reloads : this.state?.reloads;
    return this.send("edit", { edits, gesture, reloads }, gesture);
  }

  undo = () => void this.send("undo");
  redo = () => void this.send("redo");
  revert = () => void this.send("revert");
  save = (overwrite = false) => void this.send("save", { overwrite });

  dismissRefusal(): void {
    this.refusal = null;
    this.changed();
  }

  private hurry(): void {
    this.cell = QUICK_CELL;
    clearTimeout(this.rest);
    this.rest = setTimeout(() => {
      this.cell = FINE_CELL;
      void this.fetchReach();
    }, REST_MILLISECONDS);
  }

  private send(path: string, body?: object, gesture?: string): Promise<void> {
    return new Promise((done) => {
      this.commands.push({ path, body, gesture, done });
      void this.work();
    });
  }

  private filmKey(): string {
    return JSON.stringify([this.state?.revision, this.wanted, this.dummy]);
  }

  private reachKey(): string {
    return JSON.stringify([this.state?.revision, this.wanted, this.dummy.yaw, this.cell]);
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    while (this.commands.length > 0 || this.pollDue || this.filmIsStale) {
      const command = this.commands.shift();
      if (command) await this.run(command);
      else if (this.pollDue) await this.poll();
      void this.fetchReach();
      if (this.filmIsStale) await this.fetchFilm();
    }
    this.working = false;
  }

  private async run(command: Command): Promise<void> {
    this.editing = true;
    try {
      this.accept(await post<State>(command.path, command.body));
      this.refusal = null;
    } catch (error) {
      this.refusal = messageOf(error);
      this.pollDue = true;
    }
    this.editing = false;
    command.done();
    this.changed();
  }

  private async poll(): Promise<void> {
    const before = this.outage;
    let state: State | null = null;
    try {
      state = await get<State>(this.state ? `state?since=${this.state.revision}` : "state");
      this.outage = null;
      if (state) this.accept(state);
      if (before) this.filmed = this.mapped = "";
    } catch (error) {
      this.outage = messageOf(error);
    }
    this.pollDue = false;
    if (state || this.outage !== before) this.changed();
  }

  /** Forgets any choice that the files no longer offer. */
  private accept(state: State): void {
    const kept = (name: string, among: { name: string }[]) =>
      among.some((it) => it.name === name) ? name : "";
    const attack = state.actions.find((action) =>
      action.windows.some((window) => window.kind === "damage"),
    );
    this.state = state;
    this.wanted = {
      action: kept(this.wanted.action, state.actions) || ((attack ?? state.actions[0])?.name ?? ""),
      rig: kept(this.wanted.rig, state.rigs),
      weapon: kept(this.wanted.weapon, state.weapons),
      targetRig: kept(this.wanted.targetRig, state.rigs),
    };
    if (!this.action) this.film = this.reach = null;
  }

  private async fetchFilm(): Promise<void> {
    const key = this.filmKey();
    try {
      this.film = await post<Film>("film", { ...this.wanted, dummy: this.dummy });
      this.filmError = null;
    } catch (error) {
      if (!(error instanceof Unreachable)) this.filmError = messageOf(error);
    }
    this.filmed = key;
    this.changed();
  }

  /** Once for each choice, so that it does not chase an edit; and never after a person has moved it. */
  private putDummyInReach(reach: Reach, choice: string): void {
    if (this.dummyWasMoved || this.placedFor === choice) return;
    this.placedFor = choice;
    this.dummy = { ...this.dummy, ...spotInReach(reach) };
    void this.work();
  }

  private async fetchReach(): Promise<void> {
    if (this.mapping) return;
    this.mapping = true;
    while (this.reachIsStale) {
      const key = this.reachKey();
      const choice = JSON.stringify(this.wanted);
      try {
        const request = { ...this.wanted, dummy: this.dummy, cell: this.cell };
        this.reach = await post<Reach>("reach", request);
        this.reachError = null;
        this.putDummyInReach(this.reach, choice);
      } catch (error) {
        this.reach = null;
        this.reachError = messageOf(error);
      }
      this.mapped = key;
      this.changed();
    }
    this.mapping = false;
  }
}
