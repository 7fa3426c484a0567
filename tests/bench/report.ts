import { computeMedian } from '../../src/measure/timing.ts';
import { formatNumber } from '../../src/support/format.ts';

/** The median, and the range over the rounds. */
export function formatSpread(values: readonly number[], unit = ''): string {
  return `${formatNumber(computeMedian(values))}${unit} (${formatNumber(Math.min(...values))} to ${formatNumber(Math.max(...values))})`;
}

/** Prints a figure. With a target, a miss is marked and fails the run. */
export function printRow(name: string, figure: string, target?: { text: string; met: boolean }): void {
  console.log(
    `  ${name.padEnd(63)} ${figure.padEnd(29)} ${target ? `${target.met ? 'met' : 'MISSED'}: ${target.text}` : ''}`.trimEnd(),
  );
  if (target && !target.met) process.exitCode = 1;
}

export function computeRatios(numerators: readonly number[], denominators: readonly number[]): number[] {
  return numerators.map((time, round) => time / denominators[round]);
}

/** Prints how many times faster ours was, round by round. */
export function printSpeedUp(name: string, ours: readonly number[], theirs: readonly number[], target?: number): void {
  const ratios = computeRatios(theirs, ours);
  printRow(
    name,
    formatSpread(ratios, '×'),
    target === undefined ? undefined : { text: `at least ${target}×`, met: computeMedian(ratios) >= target },
  );
}
