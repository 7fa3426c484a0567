/** An experiment's data, as CSV and as JSON. */
import { groupByCandidate, listCells } from '../../experiments/curves.ts';
import { createVerdict } from '../../experiments/findings.ts';
import { getAxes, getKind, getStage } from '../../experiments/kinds.ts';
import { countReplayedFrames } from '../../experiments/recorder.ts';
import type { Result, Trial } from '../../experiments/result.ts';
import { countFaults, findOverriddenOption, type CellScore, type Score } from '../../experiments/score.ts';
import { OFFSET_COUNT } from '../../experiments/tunnelling.ts';
import { getAxisValue, type Axis } from '../../experiments/variables.ts';
import { formatCsv, roundForExport } from '../csv.ts';
import { describeExperimentMethod, type ResultView } from './method.ts';
import { sortScores } from './tables.ts';

/** Counts are means per frame. A value that was not measured is null, not 0. */
function createScoreRow(result: Result, { bodies, possiblePairs, allowedPairs, pairs, found }: Trial, score: Score) {
  const { id, label, boxTests, faults, remarks, timing, rank, ending, note, frames, settings } = score;
  const stage = getStage(result.plan);
  const agrees = score.agrees && ending !== 'failed';
  const work = roundForExport(boxTests ?? NaN);
  const resultCount = agrees ? roundForExport(found) : null;
  const recorded = stage !== 'motion' && result.scene.footage && { distinctFrames: countReplayedFrames(result.scene) };
  const counts = {
    broad: { boxTests: work },
    narrow: { boxTests: null, projections: work, contacts: resultCount },
    query: { boxTests: work, found: resultCount },
    motion: { pairs: null, boxTests: null, label, faultCount: faults ? countFaults(score) : null, faults, remarks },
  };
  const times = { medianMs: roundForExport(timing?.medianMs), p95Ms: roundForExport(timing?.p95Ms) };
  const standing = { agrees, ratioToBest: roundForExport(rank?.ratio), standing: rank?.standing ?? null };
  const details = { ending, note, frames, ...recorded, settings, updateShare: roundForExport(score.updateShare) };
  return {
    id,
    bodies,
    pairs: agrees ? roundForExport(pairs) : null,
    ...counts[stage],
    ...times,
    ...standing,
    ...details,
    ...(stage === 'broad' && { possible: roundForExport(possiblePairs), allowed: roundForExport(allowedPairs) }),
  };
}

function createShotRow({ plan, firstFailing }: Result, { label, key, id, at: [speed, wall], faults }: CellScore) {
  const share = faults ? faults.tunnelled! / OFFSET_COUNT : null;
  return { method: label, bullet: plan.bullet, wall, speed, share, id, firstFailingSpeed: firstFailing?.[key] ?? null };
}

/** The columns that identify a score's cell. */
function createCellColumns(axes: Axis[], { at }: Trial, score: Score) {
  const values = Object.fromEntries(axes.map((axis, index) => [axis.name, getAxisValue(axis, at[index])]));
  // A time is reported under the option's effective value.
  const name = findOverriddenOption(score);
  return name ? { ...values, [name]: score.settings[name], asked: score.options[name] } : values;
}

function createRows(result: Result): Record<string, unknown>[] {
  const { plan, trials } = result;
  const { firesBullets, isSearch } = getKind(plan);
  if (firesBullets)
    return groupByCandidate(trials)
      .flat()
      .map((score) => createShotRow(result, score));
  if (isSearch) {
    return trials.flatMap((trial) => {
      const stage = trial.at.length > 0 ? `search ${trial.at[0]}` : 'confirmation';
      return sortScores(trial.scores).map((score) => ({ stage, ...createScoreRow(result, trial, score) }));
    });
  }
  const axes = getAxes(result);
  const cells = axes.length > 0 ? listCells(result) : trials.slice(0, 1);
  return cells.flatMap((cell) =>
    sortScores(cell.scores).map((score) => ({
      ...createCellColumns(axes, cell, score),
      ...createScoreRow(result, cell, score),
    })),
  );
}

/** Flattens an array or an object to the text of one CSV field. */
function toCsvValue(value: unknown): unknown {
  if (Array.isArray(value)) return value.join(' ');
  if (!(value instanceof Object)) return value;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return entries.map(([name, item]) => `${name} ${item}`).join(', ');
}

/** Each row includes the conditions, so that the rows of several runs can be concatenated. */
export function formatExperimentCsv(result: Result): string {
  const { plan, scene, engine, engineVersions, clockStepMs } = result;
  const conditions = getKind(plan).firesBullets ? {} : { title: scene.title, seed: scene.seed, engine, clockStepMs };
  const versions = engineVersions && { engineVersions: Object.values(engineVersions).join(', ') };
  // The pair counts follow the conditions, so that each column of release 0.1.0 keeps its index.
  const entries = createRows(result).map(({ possible, allowed, ...row }) =>
    Object.entries({ ...row, ...conditions, ...versions, ...(possible !== undefined && { possible, allowed }) }),
  );
  return formatCsv(entries.map((row) => Object.fromEntries(row.map(([name, value]) => [name, toCsvValue(value)]))));
}

export function summariseExperiment(view: ResultView) {
  const { plan, trials, engine, engineVersions, clockStepMs, isComplete, scene } = view.result;
  const { sentences, code } = createVerdict(view.result, view.frameBudgetMs);
  const [first, second] = getAxes(view.result).map(({ name }) => name);
  const { bodies, statistics } = (!first && trials[0]) || {};
  const header = { title: scene.title, experiment: plan.kind, stage: getStage(plan), vary: second ? undefined : first };
  const details = { isComplete, engine, engineVersions, clockStepMs, method: describeExperimentMethod(view) };
  return {
    ...header,
    bodies,
    statistics,
    verdict: sentences.join(' '),
    code,
    results: createRows(view.result),
    ...details,
  };
}
