import type { Film } from "./api";
import { clamp, floatsOf } from "./floats";
import { Store } from "./store";

/** Which frame of a film is shown. */
export class Playback extends Store {
  film: Film | null = null;
  playing = false;
  speed = 1;
  /** False once it has been played or moved. */
  untouched = true;
  /** The action's frames a second, by which a step goes. Null: by the film's own frames. */
  fps: number | null = null;
  clock = new Float32Array();

  private position = 0;
  private request = 0;

  get frame(): number {
    return Math.floor(this.position);
  }

  get worldTime(): number {
    return this.film ? this.frame / this.film.rate : 0;
  }

  get actionTime(): number {
    return this.clock[this.frame] ?? 0;
  }

  load(film: Film | null, fps: number | null): void {
    this.film = film;
    this.fps = fps;
    this.clock = floatsOf(film?.action?.clock ?? "");
    this.moveTo(this.position);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.changed();
  }

  toggle(): void {
    this.playing = !this.playing;
    this.untouched = false;
    cancelAnimationFrame(this.request);
    if (this.playing) this.advanceFrom(performance.now());
    this.changed();
  }

  seek(frame: number): void {
    if (this.playing) this.toggle();
    this.untouched = false;
    this.moveTo(frame);
  }

  /** To the first frame that shows what happened at that time. */
  seekWorldTime(t: number): void {
    this.seek(Math.ceil(t * (this.film?.rate ?? 0) - 1e-6));
  }

  seekActionTime(t: number): void {
    this.seek(this.frameNearest(t));
  }

  step(frames: number): void {
    const wanted =
      this.fps && this.frameNearest((Math.round(this.actionTime * this.fps) + frames) / this.fps);
    // An action may have more frames a second than its film, and the film goes on after it ends.
    const moves = wanted !== null && (wanted - this.frame) * frames > 0;
    this.seek(moves ? wanted : this.frame + frames);
  }

  /** The action's clock at a time on the world's. */
  actionTimeAt(t: number): number {
    const position = clamp(t * (this.film?.rate ?? 0), 0, this.clock.length - 1);
    const before = this.clock[Math.floor(position)] ?? 0;
    return before + ((this.clock[Math.ceil(position)] ?? 0) - before) * (position % 1);
  }

  private frameNearest(t: number): number {
    const distances = this.clock.map((time) => Math.abs(time - t));
    return distances.indexOf(distances.reduce((a, b) => Math.min(a, b), Infinity));
  }

  private moveTo(position: number): void {
    this.position = clamp(position, 0, (this.film?.frames ?? 1) - 1);
    this.changed();
  }

  private advanceFrom(then: number): void {
    this.request = requestAnimationFrame((now) => {
      const shown = this.frame;
      const seconds = clamp((now - then) / 1000, 0, 0.25) * this.speed;
      if (this.film)
        this.position = (this.position + seconds * this.film.rate) % Math.max(1, this.film.frames);
      this.advanceFrom(now);
      if (this.frame !== shown) this.changed();
    });
  }
}
