/**
 * The timeout policy for user code. Code that is not being timed runs with guards, which throw a `CodeTimeoutError` with
 * the location of the endless loop. A broad phase that is being timed runs without them, in a worker that is terminated
 * on a timeout, and `locateEndlessLoop` replays its input with guards.
 */
import { formatNumber } from '../support/format.ts';
import { prefixLocation, type SourceLocation } from './location.ts';

/** For one call of user code. */
export const TIMEOUT_MS = 3000;
/** Added for loading a module from disk, which runs the packages that it imports. */
export const LOAD_TIMEOUT_MS = 7000;
/** Guards cannot interrupt a built-in call or a package. Those are stopped this long after the guards' timeout. */
export const GUARD_GRACE_MS = 1000;

const CALLS_PER_CLOCK_READ = 64;
/** A rewind replays the same endless loop, so after one timeout the next is shorter. */
const REPEATED_TIMEOUT_MS = 100;

export const describeTimeout = (timeoutMs: number): string =>
  `it gave no answer in ${formatNumber(timeoutMs / 1000)} s, and was stopped: look for an endless loop`;

export class CodeTimeoutError extends Error {}

/** A loop or a function that calls a guard. */
export type GuardSite = SourceLocation & { isLoop: boolean };

/** A limit that is enforced by guards in the code. See `guards.ts`. */
export abstract class GuardedLimit {
  /** The loader fills this. A guard is called with its index in it. */
  readonly sites: GuardSite[] = [];
  /** Once it has thrown it throws on every call, so a `catch` in the code cannot keep a loop going. */
  abstract readonly guard: (siteIndex: number) => void;
  /** What a guard has thrown during the current call. */
  protected error: unknown;

  /** Throws what a guard threw, even if the code caught it. */
  protected runGuarded<T>(callback: () => T): T {
    this.error = undefined;
    let result: T;
    try {
      result = callback();
    } catch (error) {
      throw this.error ?? error;
    }
    if (this.error) throw this.error;
    return result;
  }

  /** Of the loops that are still iterating, the outermost has the lowest count, and is the one that does not end. */
  protected findEndlessSite(callCounts: Map<number, number>, lastSiteIndex: number): GuardSite {
    const loops = [...callCounts].filter(([index]) => this.sites[index].isLoop).sort(([, a], [, b]) => a - b);
    return this.sites[loops.at(0)?.[0] ?? lastSiteIndex];
  }
}

export class Deadline extends GuardedLimit {
  private readonly now: () => number;
  private readonly timeoutMs: number;
  private limitMs: number;
  private callCount = 0;
  private startMs: number | undefined;
  /** Calls by site index, in the second half of the time limit. */
  private callCounts: Map<number, number> | undefined;

  constructor(now: () => number, timeoutMs = TIMEOUT_MS) {
    super();
    this.now = now;
    this.timeoutMs = timeoutMs;
    this.limitMs = timeoutMs;
  }

  readonly guard = (siteIndex: number): void => {
    if (this.error) throw this.error;
    this.callCounts?.set(siteIndex, (this.callCounts.get(siteIndex) ?? 0) + 1);
    if (++this.callCount % CALLS_PER_CLOCK_READ !== 0) return;
    try {
      this.checkClock(siteIndex);
    } catch (error) {
      // This may also be a stack overflow. Recursion that catches one would never let the clock be read.
      throw (this.error = error);
    }
  };

  /** Throws a `CodeTimeoutError` if `callback` times out, even if the code catches it. */
  readonly run = <T>(callback: () => T): T => {
    this.callCount = 0;
    this.startMs = undefined;
    this.callCounts = undefined;
    return this.runGuarded(callback);
  };

  private checkClock(siteIndex: number): void {
    const nowMs = this.now();
    const elapsedMs = nowMs - (this.startMs ??= nowMs);
    if (elapsedMs > this.limitMs / 2) this.callCounts ??= new Map();
    if (elapsedMs <= this.limitMs) return;
    this.limitMs = Math.min(this.timeoutMs, REPEATED_TIMEOUT_MS);
    const site = this.findEndlessSite(this.callCounts!, siteIndex);
    throw new CodeTimeoutError(prefixLocation(site, describeTimeout(this.timeoutMs)));
  }
}
