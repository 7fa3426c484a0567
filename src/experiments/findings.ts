/** Creates an experiment's verdict, whose form depends on what was varied. */
import { groups, sort } from 'd3-array';
import { hasUserMotion } from '../scene/lanes.ts';
import { quoteSettingRange } from '../support/format-settings.ts';
import { formatMedian, formatMs, formatRatio, formatList, pluralizeNoun } from '../support/format.ts';
import {
  groupByCandidate,
  formatCapacity,
  listCells,
  listComparableCells,
  listCrossovers,
  createCurves,
  fitExponent,
  findLeadRanges,
} from './curves.ts';
import { getAxes, getKind, getStage } from './kinds.ts';
import { DEFAULT_FRAME_BUDGET_MS } from './budgets.ts';
import { allowsNoPair, isTrialFiltered, type Result, type Trial } from './result.ts';
import {
  countFaults,
  sortValidScores,
  isValidScore,
  rankScores,
  findWinners,
  groupByStanding,
  type ValidScore,
  type CellScore,
} from './score.ts';
import { getCandidateEntry, formatName, getLabel, inferStage, STAGES } from './stages.ts';
import { createTuneVerdict } from './tune-verdict.ts';
import { REFERENCE_WALL_PX } from './tunnelling.ts';
import { isLogScale, quoteAxisSettings, type Axis } from './variables.ts';
import { generateCode } from './verdict-code.ts';
import { describeFailedTrials, createBenchmarkVerdict, type Verdict } from './verdict.ts';

export function createVerdict(result: Result, frameBudgetMs = DEFAULT_FRAME_BUDGET_MS): Verdict {
  const { plan, scene } = result;
  const stage = getStage(plan);
  const axes = getAxes(result);
  const trials = result.trials.filter(({ at }) => axes.length > 0 || at.length === 0);
  const { sentences, code } = createTimingVerdict(result, trials, frameBudgetMs);
  const sceneStage = inferStage(scene);
  const stageNote = `This timed only the search for pairs of boxes. The scene is about its ${STAGES[sceneStage].label.toLowerCase()}, which the stage "${sceneStage}" benchmarks.`;
  const faults = stage === 'motion' && axes.length > 0 ? describeAllFaults(result, axes) : [];
  const opening = stage === 'broad' && sceneStage !== 'broad' ? [stageNote] : faults;
  const movementNote = stage === 'motion' && hasUserMotion(scene) ? ['Your movement function did not take part.'] : [];
  const filterNote = stage === 'broad' && axes.length > 0 ? describeSweepFilter(result, axes) : [];
  return {
    sentences: [...opening, ...sentences, ...filterNote, ...describeFailedTrials(trials, stage), ...movementNote],
    code,
  };
}

function describeSweepFilter(result: Result, axes: Axis[]): string[] {
  const cells = listCells(result);
  if (!cells.some(isTrialFiltered)) return [];
  const sentences = ['Every algorithm was given the collision filter.'];
  if (listComparableCells(result).length === cells.length) return sentences;
  const values = cells.filter(allowsNoPair).map(({ at }) => at[0]);
  const location = axes[1]
    ? `In ${pluralizeNoun(values.length, 'other cell')}`
    : `With ${quoteAxisSettings(axes[0], values)}`;
  return [...sentences, `${location} the masks allowed no pair, so those times are not compared.`];
}

function createTimingVerdict(result: Result, trials: Trial[], frameBudgetMs: number): Verdict {
  const { isSearch, firesBullets } = getKind(result.plan);
  const axes = getAxes(result);
  if (firesBullets) return { sentences: [] };
  if (!trials.some(({ scores }) => scores.some(isValidScore))) return { sentences: ['No algorithm can be ranked.'] };
  if (getStage(result.plan) === 'broad' && trials.every(allowsNoPair))
    return { sentences: ['The masks allow no pair of bodies to collide, so nothing was searched.'] };
  if (axes.length === 0) return isSearch ? createTuneVerdict(result) : createBenchmarkVerdict(result);
  if (axes.length === 2) return createMapVerdict(result, axes);
  if (axes[0].applyToScene) return createSweepVerdict(result, axes[0], frameBudgetMs);
  return createOptionVerdict(result, axes[0]);
}

/** Describes the cells in which one candidate had faults, and for a sweep also those in which it had none. */
function describeFaults(result: Result, axes: Axis[], scores: CellScore[]): string {
  const name = formatName(scores[0]);
  const faulty = scores.filter(countFaults);
  if (getKind(result.plan).firesBullets) {
    const firstGridSpeed = faulty.find(({ at }) => at[1] === REFERENCE_WALL_PX)?.at[0];
    if (!firstGridSpeed) return `${name} lets bullets through other walls, but not the one of ${REFERENCE_WALL_PX} px.`;
    const exactSpeed = result.firstFailing?.[scores[0].key];
    const speed = exactSpeed ? `${exactSpeed} px/tick` : `${firstGridSpeed} px/tick or less`;
    return `${name} first lets a bullet through a wall of ${REFERENCE_WALL_PX} px at ${speed}.`;
  }
  if (axes[1]) return `${name} had faults in ${faulty.length} of ${pluralizeNoun(scores.length, 'cell')}.`;
  const clean = scores.filter((score) => countFaults(score) === 0);
  const exceptions = clean.length > 0 ? ` It had none in the runs with ${quoteValues(axes[0], clean)}.` : '';
  return `${name} had faults in the runs with ${quoteValues(axes[0], faulty)}.${exceptions}`;
}

/** Lists the candidates with no faults, and describes the faults of the others. */
function describeAllFaults(result: Result, axes: Axis[]): string[] {
  const all = groupByCandidate(listCells(result), ({ faults }) => faults);
  if (all.length === 0) return ['No algorithm has a result.'];
  const details = all
    .filter((scores) => scores.some(countFaults))
    .map((scores) => describeFaults(result, axes, scores));
  const clean = formatList(all.flatMap((scores) => (scores.some(countFaults) ? [] : formatName(scores[0]))));
  const noBullet = `No bullet of ${result.plan.bullet} px, up to ${axes[0].values.at(-1)} px/tick, passes a static wall`;
  if (clean)
    return [`${getKind(result.plan).firesBullets ? noBullet : 'No fault was seen'} under ${clean}.`, ...details];
  if (all.length === 1) return details;
  return [`No algorithm is free of faults ${axes[1] ? 'in every cell' : 'at every value'}.`, ...details];
}

function quoteValues(axis: Axis, scores: readonly CellScore[]): string {
  return quoteAxisSettings(
    axis,
    scores.map(({ at }) => at[0]),
  );
}

/** Describes which candidate leads over which values. For a single candidate, it gives the range of times instead. */
function describeLeads(result: Result, axis: Axis): string[] {
  const cells = listComparableCells(result);
  const stage = getStage(result.plan);
  const [first, second] = groupByCandidate(cells, isValidScore);
  if (!second) {
    const byTime = sort(sortValidScores(first), ({ timing }) => timing.medianMs);
    const times = [...new Set([byTime[0], byTime.at(-1)!])].map(
      (score) => `${formatMedian(score.timing.medianMs)} with ${quoteValues(axis, [score])}`,
    );
    return [`${formatName(first[0])} takes ${times[1] ? `from ${times.join(' to ')}` : times[0]}.`];
  }
  const ranges = findLeadRanges(cells);
  const quoteRange = (from: number, to: number): string =>
    'choices' in axis.spec
      ? quoteAxisSettings(
          axis,
          axis.values.filter((at) => at >= from && at <= to),
        )
      : quoteSettingRange(axis.spec, from, to);
  const leads = ranges.map(({ name, from, to }) => `${name} with ${quoteRange(from, to)}`);
  const best = stage === 'motion' ? 'Among those with the fewest faults, fastest' : 'Fastest';
  const crossovers = isLogScale(axis) && ranges[0].from > 0 && stage !== 'motion' ? listCrossovers(result) : [];
  return [
    `${best} or not clearly slower: ${leads.join('; ')}.`,
    ...crossovers.map(({ at, from, to }) => `${to} overtakes ${from} near ${quoteAxisSettings(axis, [at])}.`),
  ];
}

function createSweepVerdict(result: Result, axis: Axis, budgetMs: number): Verdict {
  const sentences = describeLeads(result, axis);
  if (axis.name !== 'count') return { sentences };
  const ranges = findLeadRanges(listComparableCells(result));
  const curves = createCurves(result);
  const last = ranges.at(-1)!;
  if (ranges[0].from === last.to) return { sentences: ['One size says nothing of growth.'] };
  const quadraticCurves = curves.filter(({ id }) => id !== last.id && getCandidateEntry(id).quadratic);
  for (const curve of [curves.find(({ label }) => label === last.label)!, ...quadraticCurves]) {
    const capacity = formatCapacity(curve, budgetMs);
    const exponent = fitExponent(curve.times);
    const growth = exponent === null ? '' : `, and ten times the bodies take it ${formatRatio(10 ** exponent)} as long`;
    const name = curve.label === last.label ? last.name : curve.label;
    sentences.push(`${name} fits ${capacity} bodies in ${formatMs(budgetMs)}${growth}.`);
  }
  return { sentences, code: generateCode(result, { id: last.id }) };
}

/** Describes one candidate's best value of an option, and how its other values compare. */
function describeBestValue(axis: Axis, scores: ValidScore<CellScore>[]): string {
  const [best, ...others] = sortValidScores(rankScores(scores));
  const { tied, noisy, slower, faulty } = groupByStanding(others);
  const name = formatName(best);
  const time = formatMedian(best.timing.medianMs);
  const value = quoteValues(axis, [best]);
  const scope = faulty.length > 0 ? 'Among the values with the fewest faults, ' : '';
  const isClearBest = slower.length > 0 && tied.length + noisy.length === 0;
  const sentences = [
    isClearBest ? `${scope}${name} is fastest with ${value}, at ${time}.` : `${name} takes ${time} with ${value}.`,
  ];
  if (tied.length > 0) sentences.push(`That ties with ${quoteValues(axis, tied)}.`);
  if (noisy.length > 0) sentences.push(`The times were too noisy to tell that from ${quoteValues(axis, noisy)}.`);
  const worst = slower.at(-1);
  if (worst) sentences.push(`With ${quoteValues(axis, [worst])} it takes ${formatRatio(worst.rank!.ratio)} as long.`);
  return sentences.join(' ');
}

function createOptionVerdict(result: Result, axis: Axis): Verdict {
  const all = sortValidScores(groupByCandidate(listCells(result)).flat());
  const sentences = groups(all, getLabel).map(([, scores]) => describeBestValue(axis, scores));
  return { sentences, code: generateCode(result, all[0]) };
}

function createMapVerdict(result: Result, axes: Axis[]): Verdict {
  const cells = listComparableCells(result);
  const [first, second] = groupByCandidate(cells, isValidScore);
  if (!second) {
    const [best] = sortValidScores(first);
    const settings = formatList(axes.map((axis, index) => quoteAxisSettings(axis, [best.at[index]])));
    const scope = first.some(countFaults) ? ' among the cells with the fewest faults' : '';
    const lowest = `Its lowest median${scope} is ${formatMedian(best.timing.medianMs)}, with ${settings}.`;
    return {
      sentences: [`Only ${formatName(best)} was ranked. ${lowest}`],
      code: generateCode(result, best),
    };
  }
  const leaders = cells.map((cell) => ({ ...cell, scores: findWinners(cell.scores) }));
  const leadsByCandidate = groupByCandidate(leaders).sort((a, b) => b.length - a.length);
  const outcomes = { fastest: 'wins', tie: 'ties for the lead in', 'too noisy': 'may lead, within the noise, in' };
  const sentences = leadsByCandidate.map((scores) => {
    const parts = Object.entries(outcomes).flatMap(([standing, verb]) => {
      const cellCount = scores.filter(({ rank }) => (rank?.standing ?? 'fastest') === standing).length;
      return cellCount > 0 ? `${verb} ${cellCount}` : [];
    });
    return `${formatName(scores[0])} ${formatList(parts)} of ${pluralizeNoun(cells.length, 'cell')}.`;
  });
  return { sentences, code: generateCode(result, { id: leadsByCandidate[0][0].id }) };
}
