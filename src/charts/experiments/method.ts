/** Describes an experiment's method, and the command that reproduces it. */
import { extent } from 'd3-array';
import { getAxes, getKind, getStage, listVariedNames } from '../../experiments/kinds.ts';
import { countReplayedFrames, isGenerated, getRecordedLane } from '../../experiments/recorder.ts';
import { DEFAULT_BUDGET_MS, DEFAULT_FRAME_BUDGET_MS } from '../../experiments/budgets.ts';
import { isTrialFiltered, type Plan, type Result, type Trial } from '../../experiments/result.ts';
import { listDefaultIds, inferStage, STAGES } from '../../experiments/stages.ts';
import { getMotionTickCount } from '../../experiments/workloads.ts';
import { OFFSET_COUNT } from '../../experiments/tunnelling.ts';
import { getJob } from '../../experiments/variables.ts';
import { WORKER_TIE_MARGIN } from '../../measure/timing.ts';
import type { Scene } from '../../scene/schema.ts';
import { USER_BROAD_PHASE } from '../../scene/vocabulary.ts';
import { formatCount, formatNumber, formatList, pluralizeNoun, quoteText } from '../../support/format.ts';
import { describeScene } from '../report.ts';

/** A result and its display settings. `pinned` is an earlier result of the same kind, shown for comparison. */
export type ResultView = { result: Result; frameBudgetMs?: number; pinned?: Result };

export function formatTitle({ plan, scene }: Pick<Result, 'plan' | 'scene'>): string {
  const isPlain = getKind(plan).firesBullets || (getStage(plan) === 'broad' && inferStage(scene) === 'broad');
  return `${getKind(plan).label}${isPlain ? '' : `, ${STAGES[getStage(plan)].label.toLowerCase()}`}: ${scene.title}`;
}

const formatRange = (values: number[]): string =>
  [...new Set(extent(values) as number[])].map(formatCount).join(' to ');

function describeTimedWork(scene: Scene) {
  const checked = 'on the same frames, and every answer is checked';
  const index = getJob(scene).type === 'nms' ? 'with building the index for them' : 'without updating the index';
  return {
    broad: `Only updating the structure and finding the pairs is timed, ${checked}.`,
    narrow: `Only testing the shapes of the pairs is timed, ${checked}.`,
    query: `Only the queries are timed, ${index}, ${checked}. They are asked where the pointer starts.`,
    motion: `A frame is a whole tick. The scene's first ${formatCount(getMotionTickCount(scene))} ticks are played with its own input: once for the faults, and then over and over for the time.`,
  };
}

/** Returns one string per paragraph. */
export function describeExperimentMethod({ result, pinned }: ResultView): string[] {
  const { plan, scene, trials, isComplete, engineVersions } = result;
  const paragraphs = isComplete ? [] : ['It was stopped before its end.'];
  if (engineVersions) paragraphs.push(`Run with ${formatList(Object.values(engineVersions))}.`);
  if (getKind(plan).firesBullets) return [...paragraphs, describeShots(plan)];
  const hasAxes = getAxes(result).length > 0;
  const mainTrials = trials.filter(({ at, frames }) => frames > 0 && (hasAxes || at.length === 0));
  if (mainTrials.length === 0) return [...paragraphs, describeScene(scene)];
  const searchTicks = getKind(plan).isSearch ? trials.flatMap(({ at, ticks }) => (at.length > 0 ? ticks : [])) : [];
  const hasSearched = searchTicks[0] > 0;
  paragraphs.push(`${describeFrames(result, mainTrials)} ${describeTiming(result, mainTrials)}`);
  if (getStage(plan) === 'broad' && mainTrials.some(isTrialFiltered))
    paragraphs.push(describeFilterMethod(plan, mainTrials));
  if (hasSearched) paragraphs.push(`The search took one option at a time, on ticks ${formatRange(searchTicks)}.`);
  paragraphs.push(describeSceneVariants(result, !hasSearched && trials.length > mainTrials.length));
  if (pinned)
    paragraphs.push(`Pinned result: ${formatTitle(pinned)}, in ${pinned.engine}. ${describeScene(pinned.scene)}`);
  return paragraphs;
}

function describeFilterMethod({ contestants }: Plan, trials: Trial[]): string {
  const allowed = formatRange(trials.map(({ allowedPairs = 0 }) => allowedPairs));
  const possible = formatRange(trials.map(({ possiblePairs = 0 }) => possiblePairs));
  const sentences = [
    `Every algorithm was given the bodies' categories and masks as a collision filter, which allows ${allowed} of ${possible} possible pairs per frame. Only allowed pairs are counted.`,
  ];
  if (contestants.some((id) => id.startsWith('npm:')))
    sentences.push('The npm libraries get the same grouping by layer as the built-in strategies.');
  if (contestants.includes(USER_BROAD_PHASE))
    sentences.push('Excluded pairs that your algorithm returns are dropped outside the timed section.');
  return sentences.join(' ');
}

function describeShots({ bullet }: Plan): string {
  return `${OFFSET_COUNT} square bullets of ${bullet} px a cell, fired head on from evenly spaced offsets within one tick's move, at 60 ticks per second. The first failing speed is searched for in whole px/tick. Nothing is timed.`;
}

function describeFrames({ plan, scene }: Result, trials: Trial[]): string {
  const isMotion = getStage(plan) === 'motion';
  const replayedFrameCount = isMotion ? 0 : countReplayedFrames(scene);
  let text = `Measured after warm-up on ${formatRange(trials.map(({ frames }) => frames))} frames`;
  if (trials.length > 1) text += ' a point';
  else if (!isMotion && replayedFrameCount === 0) text += ` (ticks ${formatRange(trials[0].ticks)})`;
  if (replayedFrameCount > 0)
    text += `, which play only ${pluralizeNoun(replayedFrameCount, 'frame')} of the recording, its busiest stretch, there and back`;
  return `${text}.`;
}

function describeTiming({ plan, scene, engine, clockStepMs }: Result, trials: Trial[]): string {
  const batchSize = Math.max(
    ...trials.flatMap(({ scores }) => scores.map(({ timing }) => timing?.ticksPerSample ?? 1)),
  );
  const batching = batchSize > 1 ? `; short frames are timed in batches of up to ${formatCount(batchSize)}` : '';
  return [
    describeTimedWork(scene)[getStage(plan)],
    'Each algorithm has a worker of its own, and they take turns in an order that rotates.',
    `${engine}, clock step ${formatNumber(1000 * clockStepMs)} µs${batching}.`,
    `Medians within ${Math.round(100 * WORKER_TIE_MARGIN)}% are a tie, unless the rounds are too noisy to tell.`,
    `An algorithm times out after ${formatNumber(plan.budgetMs / 1000)} s.`,
  ].join(' ');
}

const RESIZING_METHODS = {
  sameDensity: {
    copied: 'copies of the scene side by side, or its middle part',
    emitted: 'copies of the scene side by side, or an even sample of its bodies, moved closer together',
    generated: 'generated at the same density',
  },
  sameArea: {
    copied: 'in the same area: shifted copies of its moving bodies, or an even sample of them',
    generated: 'generated in the same area',
  },
};

/** `hasProbes` is whether a benchmark added trials at other body counts. */
function describeSceneVariants(result: Result, hasProbes: boolean): string {
  const { plan, scene } = result;
  const stage = getStage(plan);
  const axes = getAxes(result);
  const sentences = [describeScene(stage === 'query' ? { ...scene, job: getJob(scene) } : scene)];
  if (axes.length > 0)
    sentences.push(`The experiment set ${formatList(axes.map(({ spec }) => quoteText(spec.label)))} itself.`);
  if (stage !== 'motion' && countReplayedFrames(scene) === 0)
    sentences.push(`It ran under ${getRecordedLane(scene).motion} motion.`);
  if (hasProbes || axes.some(({ name }) => name === 'count')) {
    const isCopied = stage === 'broad' && !isGenerated(scene);
    const methods = RESIZING_METHODS[plan.sameArea ? 'sameArea' : 'sameDensity'];
    const copying = 'emitted' in methods && scene.emitters?.length ? methods.emitted : methods.copied;
    const resizing = isCopied ? copying : methods.generated;
    sentences.push(`Other sizes are ${resizing}.`);
  }
  return sentences.join(' ');
}

/** A slider's name holds a body's id, which is the user's text. */
const quoteShellArgument = (argument: string): string =>
  /^[\w.,:+-]+$/.test(argument) ? argument : `'${argument.replaceAll("'", `'\\''`)}'`;

export function formatCommand({
  result: { plan, scene },
  frameBudgetMs = DEFAULT_FRAME_BUDGET_MS,
}: ResultView): string {
  const { command, firesBullets, fixedVariable } = getKind(plan);
  const stage = getStage(plan);
  const ids = plan.contestants.filter((id) => id !== USER_BROAD_PHASE);
  const flags = [
    stage !== 'broad' && !firesBullets && `--stage ${stage}`,
    ...listVariedNames(plan).map((name) => `--vary ${quoteShellArgument(name)}`),
    ...[plan.values, plan.yValues].map((values) => values && `--values ${values.join()}`),
    plan.sameArea && '--same-area',
    firesBullets && `--bullet ${plan.bullet}`,
    ids[0] && String(ids.toSorted()) !== String(listDefaultIds(stage, scene).sort()) && `--only ${ids.join()}`,
    ids.length < plan.contestants.length && '--run-code',
    !firesBullets && plan.budgetMs !== DEFAULT_BUDGET_MS && `--budget ${plan.budgetMs / 1000}`,
    fixedVariable && frameBudgetMs !== DEFAULT_FRAME_BUDGET_MS && `--frame-budget ${frameBudgetMs}`,
  ];
  return [`collision-lab ${command} scene.json`, ...flags.filter(Boolean)].join(' ');
}
