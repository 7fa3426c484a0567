import type { Timeline } from '../live/time/timeline.ts';
import type { Clock } from '../measure/clock.ts';

/** The time slice for playback. Queued commands run between slices. */
const SLICE_MS = 12;
/** The limit on the backlog of ticks, as playback time. Without it, a slow scene's backlog would grow without bound. */
const MAX_BACKLOG_MS = 100;
/** `realTimeRatio` is recomputed after this many requested ticks. */
const RATIO_WINDOW_TICKS = 60;

/** Paces a timeline's ticks against the clock. */
export class Playback {
  isPlaying = false;
  /** The achieved playback speed as a fraction of the requested speed. */
  realTimeRatio = 1;

  private readonly clock: Clock;
  private speed = 1;
  private lastUpdateMs = 0;
  private pendingTicks = 0;
  /** The ticks requested and completed since `realTimeRatio` was last computed. */
  private tickCounts = { requested: 0, completed: 0 };

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** Whether a tick is overdue. */
  get hasBacklog(): boolean {
    return this.pendingTicks >= 1;
  }

  setState(isPlaying: boolean, speed: number): void {
    this.isPlaying = isPlaying;
    this.speed = speed;
    this.resetTiming();
  }

  resetTiming(): void {
    this.lastUpdateMs = this.clock.now();
    this.pendingTicks = 0;
    this.tickCounts = { requested: 0, completed: 0 };
    this.realTimeRatio = 1;
  }

  /** The time until the next tick is due. */
  getDelayMs(timeline: Timeline): number {
    return Math.max(0, (1 - this.pendingTicks) / this.getTicksPerMs(timeline));
  }

  /** Plays the ticks that are due, for at most one time slice. Returns whether it played any. */
  advance(timeline: Timeline): boolean {
    if (!this.isPlaying) return false;
    const { clock, tickCounts } = this;
    const startMs = clock.now();
    const ticksPerMs = this.getTicksPerMs(timeline);
    const elapsedTicks = (startMs - this.lastUpdateMs) * ticksPerMs;
    this.lastUpdateMs = startMs;
    this.pendingTicks = Math.min(this.pendingTicks + elapsedTicks, 1 + MAX_BACKLOG_MS * ticksPerMs);
    tickCounts.requested += elapsedTicks;
    let hasPlayed = false;
    while (this.hasBacklog && clock.now() - startMs < SLICE_MS) {
      timeline.play();
      this.pendingTicks--;
      tickCounts.completed++;
      hasPlayed = true;
    }
    if (tickCounts.requested >= RATIO_WINDOW_TICKS) {
      this.realTimeRatio = Math.min(1, tickCounts.completed / tickCounts.requested);
      this.tickCounts = { requested: 0, completed: 0 };
    }
    return hasPlayed;
  }

  private getTicksPerMs({ lab }: Timeline): number {
    return (lab.scene.tickRate * this.speed) / 1000;
  }
}
