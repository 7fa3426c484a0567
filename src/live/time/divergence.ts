/** Compares two simulations whose methods differ only in pair order or in distance from the origin. */
import { STATE_COLUMNS } from '../../sim/body-columns.ts';
import type { Method } from '../../sim/setup.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Run } from '../run.ts';

const isVariant = ({ finder, options }: Method): boolean => finder !== undefined || options.origin !== undefined;
const getBaselineKey = (method: Method): string =>
  JSON.stringify({ ...method, finder: undefined, options: { ...method.options, origin: undefined } });

/**
 * Returns the run to compare `run` with: another with its own pair order if there is one, and otherwise the baseline.
 * Returns undefined unless `run` has its own pair order or origin.
 */
export function findComparisonRun(run: Run, runs: readonly Run[]): Run | undefined {
  const { method } = run.segment;
  if (!isVariant(method)) return undefined;
  const comparable = runs.filter(
    (other) => other !== run && getBaselineKey(other.segment.method) === getBaselineKey(method),
  );
  return (
    comparable.find(({ segment }) => method.finder && segment.method.finder) ??
    comparable.find(({ segment }) => !isVariant(segment.method)) ??
    comparable.at(0)
  );
}

/** `firstIndex` is the first body that differs, or -1. `count` is the number that differ. Distances are in px. */
export function compareWorlds(a: Simulation, b: Simulation) {
  const result = { firstIndex: -1, firstDistance: 0, count: 0, maxDistance: 0 };
  const getDifference = (column: (typeof STATE_COLUMNS)[number], i: number): number =>
    column === 'x' || column === 'y'
      ? a.bodies[column][i] - a.origin - (b.bodies[column][i] - b.origin)
      : a.bodies[column][i] - b.bodies[column][i];
  for (let i = 0; i < a.bodies.count; i++) {
    if (STATE_COLUMNS.every((column) => getDifference(column, i) === 0)) continue;
    const dx = getDifference('x', i);
    const dy = getDifference('y', i);
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (result.count === 0) {
      result.firstIndex = i;
      result.firstDistance = distance;
    }
    result.count++;
    result.maxDistance = Math.max(result.maxDistance, distance);
  }
  return result;
}
