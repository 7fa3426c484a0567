import { computeMedian } from '../../src/measure/timing.ts';
import { formatNumber } from '../../src/support/format.ts';
import { measureRounds } from './measure.ts';
import { printSpeedUp } from './report.ts';

export const SCHEDULE = { rounds: 15, warmUp: 10 };

export interface CallComparison {
  /** How many calls one run makes. */
  callCount: number;
  target?: number;
  /** The relative difference that is allowed between the checksums. 0 by default. */
  tolerance?: number;
  /** Each makes the calls of one round, and returns a checksum of their results. */
  runOurs(): number;
  runPeer(): number;
}

/** Nanoseconds per call, by run and round. Throws unless the checksums of `runs` agree in every round. */
export function measureCalls(name: string, runs: (() => number)[], callCount: number, tolerance = 0): number[][] {
  return measureRounds(runs, SCHEDULE, () => {
    let expected: number | undefined;
    return (run) => {
      const startMs = performance.now();
      const checksum = run();
      const ms = performance.now() - startMs;
      expected ??= checksum;
      if (!(Math.abs(checksum - expected) <= tolerance * Math.abs(expected)))
        throw new Error(`${name}: the checksums are ${expected} and ${checksum}`);
      return (1e6 * ms) / callCount;
    };
  });
}

export function formatCallTime(times: number[]): string {
  return `${formatNumber(computeMedian(times))} ns`;
}

/** Prints our time per call and our speed-up over a peer. */
export function compareCalls(name: string, { callCount, target, tolerance, runOurs, runPeer }: CallComparison): void {
  const [ours, theirs] = measureCalls(name, [runOurs, runPeer], callCount, tolerance);
  printSpeedUp(`${name} (${formatCallTime(ours)})`, ours, theirs, target);
}
