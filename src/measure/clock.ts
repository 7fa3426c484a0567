/** A clock in milliseconds. It is injected, so that tests can supply their own. */
export interface Clock {
  now(): number;
  /** The resolution: the smallest nonzero difference between two readings. */
  stepMs: number;
}

/** Measures the resolution of `now`, which browsers reduce on purpose. */
export function calibrateClock(now: () => number): Clock {
  let stepMs = Infinity;
  for (let n = 0; n < 16; n++) {
    const start = now();
    let next = now();
    while (next === start) next = now();
    stepMs = Math.min(stepMs, next - start);
    // One reading is enough at this resolution, and more would delay startup.
    if (stepMs >= 1) break;
  }
  return { now, stepMs: Number(stepMs.toPrecision(1)) };
}

export function measureMs(clock: Pick<Clock, 'now'>, task: () => void): number {
  const start = clock.now();
  task();
  return clock.now() - start;
}

/** Returns `items` rotated by `round`, so that a cold cache or a temporary slowdown affects all items equally. */
export function rotateOrder<T>(items: readonly T[], round: number): T[] {
  return items.map((_, index) => items[(index + round) % items.length]);
}

/** A constant clock, for runs that are not timed. */
export const STOPPED_CLOCK: Clock = { now: () => 0, stepMs: 1 };
