// Asks the table for its clock, again and again while the page is visible. A socket may look open
// and be dead, and a page that slept knows neither how long nor how old its messages are.
import { batch, signal } from "@preact/signals";
import type { GameView } from "./types";

const BEAT_MS = 1800;
const DOUBT_MS = 2000;

type Clock = Pick<GameView, "msLeft">;

export class Pulse {
  /** An answer is overdue. */
  readonly isFaint = signal(false);
  /** When the movers' time is up, by `performance.now()`. Null if no clock runs, or we cannot know. */
  readonly timeUpAt = signal<number | null>(null);

  private timer = 0;
  private beats = 0;
  private views = 0;
  private isInStep = true;

  constructor(private readonly ask: () => Promise<Clock>) {}

  start() {
    this.isInStep = true;
    this.schedule(BEAT_MS);
  }

  stop() {
    clearTimeout(this.timer);
    this.beats++;
    this.isFaint.value = false;
  }

  hear(view: Clock) {
    this.views++;
    if (this.isInStep) this.setClock(view);
  }

  /** Shows no clock until the table has said what it is. */
  wake() {
    this.isInStep = false;
    this.timeUpAt.value = null;
    void this.beat();
  }

  private setClock({ msLeft }: Clock) {
    this.timeUpAt.value = msLeft === null ? null : performance.now() + msLeft;
  }

  private schedule(ms: number) {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => document.hidden || this.beat(), ms);
  }

  private async beat() {
    const [beat, views] = [++this.beats, this.views];
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => (this.isFaint.value = true), DOUBT_MS);
    const clock = await this.ask().catch(() => null);
    if (beat !== this.beats) return;
    // A late answer is an old one, and a view that came meanwhile may be of a later turn.
    const isCurrent = views === this.views && !(this.isInStep && this.isFaint.peek());
    batch(() => {
      this.isFaint.value = false;
      if (clock && isCurrent) {
        this.isInStep = true;
        this.setClock(clock);
      }
    });
    this.schedule(clock && !this.isInStep ? 0 : BEAT_MS);
  }
}
