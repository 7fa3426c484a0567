/** Summary statistics and rankings of timing samples, which account for noise and for the clock's resolution. */

/** A sample must span this many steps of the clock. Shorter ticks are batched until it does. */
export const STEPS_PER_SAMPLE = { live: 5, experiment: 20 };
/** With fewer samples, the spread cannot be estimated and lanes are not ranked. */
const MIN_SAMPLES = 5;
/** A smaller relative difference is a tie, whatever the variance: code placement alone changes times by as much. */
const TIE_MARGIN = 0.05;
/** Each worker compiles its code anew, and two compilations of one strategy can differ by nearly this much. */
export const WORKER_TIE_MARGIN = 0.12;
/** A tie is reported only if the confidence interval excludes a difference of more than this many margins. */
const MAX_HIDDEN_MARGINS = 4;

export interface Timing {
  medianMs: number;
  p5Ms: number;
  quartilesMs: [number, number];
  p95Ms: number;
  /** The median's 95% confidence interval. */
  intervalMs: [low: number, high: number];
  samples: number;
  ticksPerSample: number;
}

/** A timing that was taken in rounds. */
export interface RoundTiming extends Omit<Timing, 'intervalMs'> {
  /** The median of each round. */
  roundsMs: number[];
}

const sortAscending = (values: ArrayLike<number>): Float64Array => Float64Array.from(values).sort();

function quantile(sorted: Float64Array, fraction: number): number {
  const position = (sorted.length - 1) * fraction;
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export const computeMedian = (values: ArrayLike<number>): number => quantile(sortAscending(values), 0.5);

export function computeMean(values: readonly number[]): number {
  return values.length === 0 ? 0 : values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** The notch of a box plot (McGill, Tukey and Larsen). */
function computeMedianError(sorted: Float64Array): number {
  return (1.58 * (quantile(sorted, 0.75) - quantile(sorted, 0.25))) / Math.sqrt(sorted.length);
}

/** Uses order statistics, so stalled ticks can extend the interval upwards but never below the fastest sample. */
function computeMedianInterval(sorted: Float64Array): Timing['intervalMs'] {
  // The number of samples below the true median is binomial, with a standard deviation of √n / 2.
  const halfWidth = Math.min(0.5, (1.96 * 0.5) / Math.sqrt(sorted.length));
  return [quantile(sorted, 0.5 - halfWidth), quantile(sorted, 0.5 + halfWidth)];
}

/** Returns how many ticks of `tickMs` make a sample that spans `steps` steps of the clock. */
export const computeBatchSize = (tickMs: number, clockStepMs: number, steps: number): number =>
  Math.ceil((steps * clockStepMs) / tickMs);

/** `computeBatchSize` for ticks that were timed individually. */
export function computeLiveBatchSize(ticksMs: readonly number[], clockStepMs: number): number {
  // The median ignores an outlier, but is 0 when most ticks are shorter than the clock's step.
  const medianMs = computeMedian(ticksMs);
  const typicalMs = medianMs > clockStepMs ? medianMs : Math.min(computeMean(ticksMs), clockStepMs);
  return computeBatchSize(typicalMs, clockStepMs, STEPS_PER_SAMPLE.live);
}

/** Returns the mean of each complete batch of `size` values. */
export function computeBatchMeans(values: readonly number[], size: number): number[] {
  return Array.from({ length: Math.floor(values.length / size) }, (_, index) =>
    computeMean(values.slice(index * size, (index + 1) * size)),
  );
}

/** The quantiles of a box plot. Each is positive, so that it can be drawn on a log axis. */
function computeSpread(sorted: Float64Array, medianMs: number): Pick<Timing, 'p5Ms' | 'quartilesMs' | 'p95Ms'> {
  const shortestMs = Math.min(medianMs, sorted.find((ms) => ms > 0) ?? medianMs);
  const getQuantileMs = (fraction: number): number =>
    Math.max(fraction < 0.5 ? shortestMs : medianMs, quantile(sorted, fraction));
  return {
    p5Ms: getQuantileMs(0.05),
    quartilesMs: [getQuantileMs(0.25), getQuantileMs(0.75)],
    p95Ms: getQuantileMs(0.95),
  };
}

/** Returns null, not 0, if the total of `ticksMs` is too short for the clock to measure. */
export function summariseTicks(ticksMs: readonly number[], clockStepMs: number): Timing | null {
  if (ticksMs.length === 0) return null;
  const ticksPerSample = computeLiveBatchSize(ticksMs, clockStepMs);
  const sorted = sortAscending(computeBatchMeans(ticksMs, ticksPerSample));
  const medianMs = quantile(sorted, 0.5);
  if (!(medianMs > 0)) return null;
  return {
    medianMs,
    ...computeSpread(sorted, medianMs),
    intervalMs: computeMedianInterval(sorted),
    samples: sorted.length,
    ticksPerSample,
  };
}

/** Summarises the samples of each round. Returns null if all of them are 0. */
export function summariseRounds(rounds: readonly number[][], ticksPerSample: number): RoundTiming | null {
  const sorted = sortAscending(rounds.flat());
  // If most samples are shorter than the clock's step, the median is 0 and the mean is used.
  const medianMs = quantile(sorted, 0.5) || computeMean([...sorted]);
  if (medianMs === 0) return null;
  return {
    medianMs,
    ...computeSpread(sorted, medianMs),
    roundsMs: rounds.map((samples) => computeMedian(samples) || medianMs),
    samples: sorted.length,
    ticksPerSample,
  };
}

export interface Rank {
  /** The median divided by the best median. */
  ratio: number;
  /** `too noisy` means that the samples cannot distinguish between the other three. */
  standing: 'fastest' | 'tie' | 'too noisy' | 'slower';
}

/** The logarithm of a median's ratio to the best median, with the bounds of its confidence interval. */
interface LogRatio {
  measured: number;
  min: number;
  max: number;
}

/** Ranks live lanes. Returns null if any lane has too few samples, since that lane might be the fastest. */
export function rankTimings(timings: readonly (Timing | null)[]): Rank[] | null {
  const measuredTimings = timings.filter(
    (timing): timing is Timing => timing !== null && timing.samples >= MIN_SAMPLES,
  );
  if (measuredTimings.length < timings.length) return null;
  return rankBy(measuredTimings, TIE_MARGIN, ({ medianMs, intervalMs: [low, high] }, best) => ({
    measured: Math.log(medianMs / best.medianMs),
    min: Math.log(low / best.intervalMs[1]),
    max: Math.log(high / best.intervalMs[0]),
  }));
}

/** Ranks timings of the same rounds. They are compared round by round, since a temporary slowdown affects both. */
export function rankRounds(timings: readonly RoundTiming[]): Rank[] | null {
  return rankBy(timings, WORKER_TIE_MARGIN, ({ roundsMs, medianMs }, best) => {
    const logRatios = sortAscending(
      roundsMs.slice(0, best.roundsMs.length).map((ms, index) => Math.log(ms / best.roundsMs[index])),
    );
    const byRound = quantile(logRatios, 0.5);
    const overall = Math.log(medianMs / best.medianMs);
    const measured = Math.min(byRound, overall);
    const error = computeMedianError(logRatios);
    return { measured, min: measured - error, max: Math.max(byRound + error, overall) };
  });
}

function classifyStanding({ measured, min, max }: LogRatio, margin: number): Rank['standing'] {
  if (measured > Math.log(1 + margin)) return min > 0 ? 'slower' : 'too noisy';
  return Math.max(max, -min) <= Math.log(1 + MAX_HIDDEN_MARGINS * margin) ? 'tie' : 'too noisy';
}

/**
 * A timing whose median is above that of a `slower` one is `slower` too, whatever its variance. The best is `fastest`
 * only if all others are `slower`.
 */
function rankBy<T extends { medianMs: number }>(
  timings: readonly T[],
  margin: number,
  computeLogRatio: (timing: T, best: T) => LogRatio,
): Rank[] | null {
  if (timings.length < 2) return null;
  const bestIndex = timings.reduce((a, { medianMs }, b) => (medianMs < timings[a].medianMs ? b : a), 0);
  const best = timings[bestIndex];
  const pairwiseStandings = timings.map((timing, index) => {
    if (index === bestIndex) return undefined;
    const standing = classifyStanding(computeLogRatio(timing, best), margin);
    // The rounds can be within the margin while the reported medians are not.
    return standing === 'tie' && timing.medianMs > (1 + margin) * best.medianMs ? 'too noisy' : standing;
  });
  const firstSlowerMs = Math.min(
    ...timings.filter((_, index) => pairwiseStandings[index] === 'slower').map(({ medianMs }) => medianMs),
  );
  const standings = pairwiseStandings.map((standing, index) =>
    timings[index].medianMs > firstSlowerMs ? 'slower' : standing,
  );
  const bestStanding = (['tie', 'too noisy'] as const).find((standing) => standings.includes(standing)) ?? 'fastest';
  return timings.map(({ medianMs }, index) => ({
    ratio: medianMs / best.medianMs,
    standing: standings[index] ?? bestStanding,
  }));
}
