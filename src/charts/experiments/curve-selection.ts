/** Chooses the curves that a chart shows by default, since more than a few are unreadable. */
import { createCurves, findLeadRanges, listComparableCells } from '../../experiments/curves.ts';
import { getStage } from '../../experiments/kinds.ts';
import type { Result } from '../../experiments/result.ts';
import { USER_BROAD_PHASE } from '../../scene/vocabulary.ts';

export const MAX_DEFAULT_CURVES = 5;
export const DEFAULT_CURVES_RULE = `Up to ${MAX_DEFAULT_CURVES} are shown at first: your algorithm, each that leads somewhere, brute force, and those of the viewports.`;

const STAGE_FIELDS = { broad: 'broadPhase', query: 'broadPhase', narrow: 'narrowPhase', motion: 'motion' } as const;

/** The ids of the algorithms that have a curve in `result`. */
export function listCurveIds(result: Result): string[] {
  return [...new Set(createCurves(result).map(({ id }) => id))];
}

/** All ids if there are at most MAX_DEFAULT_CURVES, or else those that DEFAULT_CURVES_RULE names, by its priority. */
export function listDefaultCurveIds(result: Result): string[] {
  const ids = listCurveIds(result);
  if (ids.length <= MAX_DEFAULT_CURVES) return ids;
  const leaderIds = findLeadRanges(listComparableCells(result)).map(({ id }) => id);
  const laneIds = result.scene.lanes.map((lane) => lane[STAGE_FIELDS[getStage(result.plan)]]);
  const prioritizedIds = new Set([USER_BROAD_PHASE, ...leaderIds.toReversed(), 'brute-force', ...laneIds]);
  return [...prioritizedIds].filter((id) => ids.includes(id)).slice(0, MAX_DEFAULT_CURVES);
}

/** Those of `pickedIds` that have a curve in `result`, or the default if there are none. */
export function selectCurveIds(result: Result, pickedIds: readonly string[] = []): string[] {
  const ids = listCurveIds(result).filter((id) => pickedIds.includes(id));
  return ids.length > 0 ? ids : listDefaultCurveIds(result);
}
