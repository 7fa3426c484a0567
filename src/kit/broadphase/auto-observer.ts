/**
 * The steps that only `auto` reports. They extend `SearchObserver` here, so that other strategies do not depend on
 * them.
 */
import type { Bounds } from '../geometry/boxes.ts';

/**
 * `checkAsleep`: a box is tested for changes. `checkPadding`: it is tested against its padded box. `pad`: it gets a new
 * one.
 */
export type SleepStep = 'checkAsleep' | 'checkPadding' | 'pad';

declare module './strategy.ts' {
  interface SearchObserver {
    onStep(kind: SleepStep, i: number, region?: Bounds, outcome?: boolean): void;
    /** Index i stands for `items[i]`, until this is called with no argument. */
    mapIndices(items?: ArrayLike<number>): void;
    /** Pairs that are carried over from the previous tick without a test. */
    keepPairs(indices: ArrayLike<number>): void;
    /** The search was aborted at its budget of `bodyTests`, and another strategy completes it. */
    abort(bodyTests: number): void;
  }
}
