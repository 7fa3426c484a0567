/** A coordinate search over a strategy's options: one option at a time, around the best values so far. */
import { sum } from 'd3-array';
import { WORKER_TIE_MARGIN } from '../measure/timing.ts';
import { createNextLane } from '../scene/lanes.ts';
import type { Lane } from '../scene/schema.ts';
import { LIMITS } from '../support/limits.ts';
import type { NumberOption, OptionSpec, OptionValues } from '../support/options.ts';
import { getMainTrial, type Result } from './result.ts';
import { sortValidScores, isValidScore, rankScores, type ValidScore, type Score } from './score.ts';
import { getCandidateEntry, createCandidate, type BenchmarkCandidate } from './stages.ts';

const FACTORS = [1 / 4, 1 / 2, 0.7, 1.5, 2, 4];

export function listTunableOptions(id: string): [string, OptionSpec][] {
  return Object.entries(getCandidateEntry(id).options).filter(([, spec]) => !spec.isUntuned);
}

/** An upper bound on the runs of one algorithm in a tuning: its defaults, each pass, and the confirmation. */
export function countMaxTuningRuns(id: string): number {
  const options = listTunableOptions(id);
  if (options.length === 0) return 1;
  // A pass also repeats the best candidate, and may pin an automatic value.
  const passRuns = sum(options, ([, spec]) => 2 + ('choices' in spec ? Object.keys(spec.choices) : FACTORS).length);
  const confirmationRuns = 2 + options.length;
  return 1 + passRuns + confirmationRuns;
}

/** Whether the strategy picked the value of the option `name` itself. */
export function isAutomatic({ id, options, settings }: Score, name: string): boolean {
  return !(name in options) && name in settings && settings[name] !== getCandidateEntry(id).options[name]?.default;
}

/** Rounds an automatic value as a user would write it. */
function pinValue(value: OptionValues[string]): number | string {
  return typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(3)) : value!;
}

/** Returns the best candidate so far, and its neighbours in `option`. */
export function createNeighbourCandidates(score: Score, option?: [string, OptionSpec]): BenchmarkCandidate[] {
  if (!option) return [];
  const { id, options, settings } = score;
  const [name, spec] = option;
  const listNeighbourValues = (value: number, { limits: [low, high], integer }: NumberOption): number[] => {
    const values = FACTORS.map((factor) =>
      integer ? Math.round(factor * value) : Number((factor * value).toPrecision(2)),
    );
    return values.filter((each) => each >= low && each <= high);
  };
  const current = options[name] ?? spec.default ?? settings[name];
  const values = 'choices' in spec ? Object.keys(spec.choices) : listNeighbourValues(Number(current), spec);
  const others = new Set<number | string>(values.filter((value) => value !== current));
  // An automatic choice takes time, so its value is a candidate too.
  if (isAutomatic(score, name)) others.add(pinValue(settings[name]));
  return [
    createCandidate(id, options),
    ...[...others].map((value) => createCandidate(id, { ...options, [name]: value })),
  ];
}

/**
 * Returns the search's best candidate, and a control for each option that it sets. A control has that option at the
 * value that `baseline` ran with, so it shows whether the option contributes to the gain.
 */
export function createConfirmationCandidates({ id, options }: Score, baseline: Score): BenchmarkCandidate[] {
  const controls = Object.keys(options).map((name) => {
    const { [name]: _, ...others } = options;
    return isAutomatic(baseline, name) ? { ...options, [name]: pinValue(baseline.settings[name]) } : others;
  });
  const candidates = [options, ...controls].map((values) => createCandidate(id, values));
  return [...new Map(candidates.map((candidate) => [candidate.key, candidate])).values()].filter(
    ({ key }) => key !== id,
  );
}

export interface Tuning {
  id: string;
  /** The run with the default options. */
  baseline: ValidScore;
  /** The best that the search found, unless that was the default. */
  searched?: ValidScore;
  /** `searched`, or a control that achieves the same gain. */
  tuned?: ValidScore;
  /** The run that only fixes an automatic option at the value that `baseline` picks. */
  pinned?: ValidScore;
  gain: number;
  isConfirmed: boolean;
}

export const isClearlyFaster = (score: Score, other: Score): boolean =>
  rankScores([score, other])[0].rank?.standing === 'fastest';

export function listTunings(result: Result): Tuning[] {
  const scores = getMainTrial(result)?.scores ?? [];
  return sortValidScores(scores.filter(({ key, id }) => key === id)).map((baseline) => {
    const { id } = baseline;
    const variants = scores.filter(isValidScore).filter((score) => score.id === id && score.key !== id);
    // An automatic value can drift between the search and the confirmation.
    const defaultRuns = result.trials.flatMap((trial) => trial.scores.filter(({ key }) => key === id));
    const pinned = variants.find(({ options }) =>
      defaultRuns.some((run) =>
        Object.entries(options).every(
          ([name, value]) => isAutomatic(run, name) && pinValue(run.settings[name]) === value,
        ),
      ),
    );
    const [searched, ...controls] = variants;
    const hasGain = (control: ValidScore): boolean =>
      isClearlyFaster(control, baseline) &&
      control.timing.medianMs <= (1 + WORKER_TIE_MARGIN) * searched.timing.medianMs;
    const best = sortValidScores(controls).find(hasGain) ?? variants.at(0);
    const isConfirmed = best !== undefined && isClearlyFaster(best, baseline);
    const tuned = isConfirmed || best !== pinned ? best : undefined;
    const gain = baseline.timing.medianMs / (tuned ?? baseline).timing.medianMs;
    return { id, baseline, searched, tuned, pinned, gain, isConfirmed };
  });
}

/** Returns each strategy's score with its recommended options, fastest first. */
export function listRecommendedScores(result: Result): ValidScore[] {
  return sortValidScores(
    listTunings(result).map(({ isConfirmed, baseline, tuned }) => (isConfirmed ? tuned! : baseline)),
  );
}

/** Returns `lanes` with the recommended options, and with a new lane for the fastest strategy if none uses it. */
export function applyTuningToLanes(result: Result, lanes: readonly Lane[]): Lane[] {
  const recommended = listRecommendedScores(result);
  const [best] = recommended;
  const resultLanes = [...lanes];
  if (best && lanes.length < LIMITS.lanes && lanes.every((lane) => lane.broadPhase !== best.id)) {
    // It keeps the first lane's world, whichever algorithm `createNextLane` would vary.
    const [{ motion, narrowPhase }] = lanes;
    resultLanes.push({ ...createNextLane(lanes), view: 'structure', broadPhase: best.id, motion, narrowPhase });
  }
  return resultLanes.map((lane) => {
    const score = recommended.find(({ id }) => id === lane.broadPhase);
    if (!score) return lane;
    return {
      ...lane,
      ...Object.fromEntries(listTunableOptions(score.id).map(([name]) => [name, score.options[name]])),
    };
  });
}
