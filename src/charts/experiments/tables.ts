/** An experiment's results as tables of strings, for the screen, the report and the terminal. */
import { sort } from 'd3-array';
import * as curves from '../../experiments/curves.ts';
import { getAxes, getKind, getStage } from '../../experiments/kinds.ts';
import { DEFAULT_FRAME_BUDGET_MS } from '../../experiments/budgets.ts';
import { getMainTrial, type Result, type Trial } from '../../experiments/result.ts';
import {
  countFaults,
  sortValidScores,
  isValidScore,
  findOverriddenOption,
  findWinners,
  type CellScore,
  type Score,
} from '../../experiments/score.ts';
import { getCandidateEntry, isInexact, getLabel, STAGES } from '../../experiments/stages.ts';
import { isAutomatic, listTunableOptions, listTunings } from '../../experiments/tuning.ts';
import { formatAxisLabel, formatAxisValue, formatAxisTick, type Axis } from '../../experiments/variables.ts';
import { formatScoreFaults, formatPercent, formatScoreSettings } from '../../experiments/verdict.ts';
import {
  formatCount,
  formatMedian,
  formatMs,
  formatNumber,
  formatRatio,
  MISSING,
  pluralizeNoun,
  quoteText,
} from '../../support/format.ts';
import type { Table } from '../html-page.ts';

/** The text for the `ending` value 'cut off'. */
const TIMED_OUT = 'timed out';

export function formatStanding(score: Score): string {
  const { id, agrees, ending, rank, settings } = score;
  if (!agrees) return isInexact(id) ? 'inexact' : 'wrong';
  if (findOverriddenOption(score)) return `ran at ${formatNumber(Number(settings[findOverriddenOption(score)!]))}`;
  if (ending === 'cut off') return TIMED_OUT;
  if (ending === 'failed') return ending;
  if (rank?.standing === 'too noisy' && rank.ratio > 1) return `${formatRatio(rank.ratio)}, too noisy`;
  // Motion candidates are ranked by faults first, so the best one need not be the fastest.
  if (rank?.standing === 'fastest' && score.faults) return 'best';
  return rank?.standing === 'slower' ? formatRatio(rank.ratio) : (rank?.standing ?? '');
}

/** Returns the valid scores, best first, followed by those that cannot be ranked. */
export const sortScores = (scores: readonly Score[]): Score[] => [...new Set([...sortValidScores(scores), ...scores])];

const formatScoreMedian = (score: Score | undefined): string =>
  score?.timing ? formatMedian(score.timing.medianMs) : MISSING;

type Column<Row> = [heading: string, text: (row: Row) => string];

function createTable<Row>(title: string, wordColumns: number, rows: Row[], all: (false | Column<Row>)[]): Table {
  const columns = all.filter((createColumn) => createColumn !== false);
  const cells = rows.map((row) => columns.map(([, text]) => text(row) || MISSING));
  return { title, head: columns.map(([name]) => name), rows: cells, textColumnCount: wordColumns };
}

export function createTables(result: Result, frameBudgetMs = DEFAULT_FRAME_BUDGET_MS, pinned?: Result): Table[] {
  const { isSearch, firesBullets } = getKind(result.plan);
  const axes = getAxes(result);
  if (axes.length === 0) return isSearch ? createTuneTables(result) : [createBenchmarkTable(result, pinned)];
  const [x, y] = axes;
  const cells = curves.listCells(result);
  if (!y)
    return [...(x.name === 'count' ? [createGrowthTable(result, frameBudgetMs)] : []), createTimesTable(cells, x)];
  const faultMaps = curves
    .groupByCandidate(cells, ({ faults }) => faults)
    .map((scores) => createFaultTable(scores, axes, Boolean(firesBullets)));
  const best = createTable('Every cell', 3, cells, [
    [x.spec.label, ({ at }) => formatAxisValue(x, at[0])],
    [y.spec.label, ({ at }) => formatAxisValue(y, at[1])],
    ['Best, or too close to tell', ({ scores }) => findWinners(scores).map(getLabel).join(', ')],
    ['Median', ({ scores }) => formatScoreMedian(findWinners(scores)[0])],
  ]);
  return firesBullets ? faultMaps : [...faultMaps, best];
}

/** One candidate's faults in each cell. With `isPercentage`, a count is out of 100 bullets. */
function createFaultTable(scores: CellScore[], [x, y]: Axis[], isPercentage: boolean): Table {
  const counts = new Map(scores.map((score) => [String(score.at), `${countFaults(score)}${isPercentage ? '%' : ''}`]));
  const columns = x.values.map((atX): Column<number> => [
    formatAxisTick(x, atX),
    (atY) => counts.get(`${atX},${atY}`) ?? '',
  ]);
  const title = `${getLabel(scores[0])}: ${isPercentage ? 'share that passes' : 'faults'}, by ${quoteText(formatAxisLabel(x))}`;
  return createTable(title, 1, y.values, [[y.spec.label, (atY) => formatAxisValue(y, atY)], ...columns]);
}

/** A mean under 1 keeps its fraction, so that it is not shown as 0. */
function formatMeanCount(mean: number | undefined, singular: string, plural: string): string {
  return mean && mean < 1 ? `${mean.toPrecision(2)} ${plural}` : pluralizeNoun(mean ?? NaN, singular, plural);
}

function createBenchmarkTable({ plan, trials: [trial] }: Result, pinned: Result | undefined): Table {
  const { work, found } = STAGES[getStage(plan)];
  const scores = sortScores(trial?.scores ?? []);
  const answer = found ? ` and ${formatMeanCount(trial?.found, ...found)}` : '';
  const title = work ? `A frame, with ${formatMeanCount(trial?.pairs, 'pair', 'pairs')}${answer} on average` : 'A tick';
  const hasSettings = scores.some((score) => score.faults || formatScoreSettings(score));
  return createTable(title, hasSettings ? 2 : 1, scores, [
    ['Algorithm', getLabel],
    hasSettings &&
      (work
        ? ['Settings', formatScoreSettings]
        : ['Faults', (score) => (score.faults ? formatScoreFaults(score) : '')]),
    !!work && [work, ({ boxTests }) => formatCount(boxTests ?? NaN)],
    ['Median', formatScoreMedian],
    ['p95', ({ timing }) => (timing ? formatMedian(timing.p95Ms) : '')],
    scores.some((score) => score.updateShare) && ['Updating', ({ updateShare = NaN }) => formatPercent(updateShare)],
    ['vs best', formatStanding],
    !!pinned && [
      'Pinned median',
      ({ key }) => formatScoreMedian(pinned.trials.at(0)?.scores.find((score) => score.key === key)),
    ],
  ]);
}

function createGrowthTable(result: Result, budgetMs: number): Table {
  const all = sort(curves.createCurves(result), (curve) => -(curves.estimateCapacity(curve, budgetMs)?.bodies ?? 0));
  const brute = all.find(({ id }) => getCandidateEntry(id).quadratic);
  const { work } = STAGES[getStage(result.plan)];
  /** Where two curves do not cross, one of them leads at every size that both ran. */
  const describeCrossover = (curve: curves.Curve): string => {
    const crossing = curves.findCrossover(curve, brute!);
    const last = curves.computeTimeRatios(curve, brute!).at(-1);
    if (curve === brute || !last) return '';
    if (crossing !== null) return formatCount(crossing);
    return last[1] > 1 ? `over ${formatCount(last[0])}` : 'the start';
  };
  return createTable('Growth', 1, all, [
    ['Algorithm', getLabel],
    ['Time exponent', ({ times }) => curves.fitExponent(times)?.toFixed(2) ?? ''],
    !!work && [`${work.slice(0, -1)} exponent`, ({ tests }) => curves.fitExponent(tests)?.toFixed(2) ?? ''],
    !!brute && ['Beats brute force from', describeCrossover],
    [`Bodies in ${formatMs(budgetMs)}`, (curve) => curves.formatCapacity(curve, budgetMs)],
  ]);
}

/** Formats a score's faults and time, or the reason why it is not valid. */
export function formatScoreOutcome(
  score?: Score,
  standing = score?.ending === 'cut off' ? TIMED_OUT : '',
  formatTime = formatMedian,
): string {
  if (!score || !isValidScore(score)) return score ? formatStanding(score) : '';
  return [countFaults(score) && pluralizeNoun(countFaults(score), 'fault'), formatTime(score.timing.medianMs), standing]
    .filter(Boolean)
    .join(', ');
}

function createTimesTable(cells: Trial[], axis: Axis): Table {
  const text = (at: number[]) => (candidateScores: CellScore[]) =>
    formatScoreOutcome(candidateScores.find((score) => score.at === at));
  const createColumn = ({ at }: Trial): Column<CellScore[]> => [formatAxisValue(axis, at[0]), text(at)];
  const title = `Median time, by ${quoteText(axis.spec.label)}`;
  return createTable(title, 1, curves.groupByCandidate(cells), [
    ['Algorithm', ([score]) => getLabel(score)],
    ...cells.map(createColumn),
  ]);
}

/** The options that a strategy ran with, and whether it picked one itself. */
function formatTunedSettings(score: Score): string {
  const isPicked = listTunableOptions(score.id).some(([name]) => isAutomatic(score, name));
  return formatScoreSettings(score) + (isPicked ? ' (automatic)' : '');
}

/** Returns a table with one row per candidate, and one of the confirmation's other runs, which the verdict may cite. */
function createTuneTables(result: Result): Table[] {
  const scores = sortScores(getMainTrial(result)?.scores ?? []);
  const tunings = listTunings(result);
  const findTuning = ({ id }: Score) => tunings.find((tuning) => tuning.id === id);
  const describeTuned = (baseline: Score): string => {
    if (listTunableOptions(baseline.id).length === 0) return 'no options';
    const tuning = findTuning(baseline);
    if (!tuning) return '';
    return tuning.tuned ? formatScoreSettings(tuning.tuned) : 'the default';
  };
  const describeGain = (baseline: Score): string => {
    const { tuned, gain = 1, isConfirmed } = findTuning(baseline) ?? {};
    if (isConfirmed) return formatRatio(gain);
    return tuned ? 'not confirmed' : '';
  };
  const defaults = scores.filter(({ key, id }) => key === id);
  const main = createTable('On frames that the search did not see', 3, defaults, [
    ['Algorithm', getLabel],
    ['Default', formatTunedSettings],
    ['Tuned', describeTuned],
    ['Default median', (baseline) => formatScoreOutcome(baseline)],
    ['Tuned median', (baseline) => formatScoreMedian(findTuning(baseline)?.tuned)],
    ['Gain', describeGain],
  ]);
  const others = scores.filter((score) => score.key !== score.id && score !== findTuning(score)?.tuned);
  const controls = createTable('Other settings on the same frames', 2, sort(others, getLabel), [
    ['Algorithm', getLabel],
    ['Settings', formatScoreSettings],
    ['Median', (score) => formatScoreOutcome(score)],
  ]);
  return others.length > 0 ? [main, controls] : [main];
}
