import type { Clock } from './clock.ts';

/** After a change, the JIT compiler is still working. Warm-up lasts this many ticks, or ends early after MAX_MS. */
export const WARM_UP_TICKS = 30;
const MIN_TICKS = 2;
const MAX_MS = 1000;

/** The warm-up of an experiment's worker: long at first for JIT compilation, and then short for each new scene. */
export const WORKER_WARM_UP_MS = { first: 160, later: 8 };
/** A persistent index is unusually fast while it is new, so it runs this many frames before it is timed. */
export const STRUCTURE_WARM_UP_FRAMES = 24;

/**
 * Tracks the step after which samples count. It is shared by all lanes, so that they are compared on the same ticks.
 */
export class WarmUp {
  endStep = Infinity;

  private readonly clock: Clock;
  private start = { step: 0, ms: 0 };

  constructor(clock: Clock) {
    this.clock = clock;
  }

  restart(step: number): void {
    this.start = { step, ms: this.clock.now() };
    this.endStep = Infinity;
  }

  update(step: number): void {
    if (this.endStep < Infinity) return;
    const ticks = step - this.start.step;
    const hasTimedOut = ticks >= MIN_TICKS && this.clock.now() - this.start.ms >= MAX_MS;
    if (ticks >= WARM_UP_TICKS || hasTimedOut) this.endStep = step;
  }
}
