/**
 * Counts the steps of user code. A step is one loop iteration or one function call, so counts are machine-independent.
 */
import { InputError } from '../../support/input-error.ts';
import { formatCount } from '../../support/format.ts';
import { GuardedLimit } from '../timeout.ts';
import { prefixLocation } from '../location.ts';

/** The number of steps before the limit that are counted per site, to locate the endless loop. */
const PROFILED_STEPS = 50_000;

export class StepLimitError extends InputError {}

export class StepCounter extends GuardedLimit {
  /** The step count of the latest `runWithLimit` call. */
  steps = 0;
  private limit = 0;
  private readonly counts = new Map<number, number>();

  readonly guard = (siteIndex: number): void => {
    if (this.error) throw this.error;
    if (++this.steps <= this.limit - PROFILED_STEPS) return;
    this.counts.set(siteIndex, (this.counts.get(siteIndex) ?? 0) + 1);
    if (this.steps < this.limit) return;
    const message = `it was stopped after ${formatCount(this.limit)} steps. Look for an endless loop.`;
    throw (this.error = new StepLimitError(prefixLocation(this.findEndlessSite(this.counts, siteIndex), message)));
  };

  /** Throws a `StepLimitError` if `callback` reaches `limit` steps, even if the code catches it. */
  runWithLimit<T>(limit: number, callback: () => T): T {
    this.limit = limit;
    this.steps = 0;
    this.counts.clear();
    return this.runGuarded(callback);
  }
}
