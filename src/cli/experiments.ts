/** The commands that run an experiment. */
import { existsSync } from 'node:fs';
import type { ChartOptions } from '../charts/chart-options.ts';
import { summariseExperiment } from '../charts/experiments/data.ts';
import { formatTitle } from '../charts/experiments/method.ts';
import { createTables } from '../charts/experiments/tables.ts';
import { Experiment } from '../experiments/experiment.ts';
import { createVerdict } from '../experiments/findings.ts';
import { KIND_IDS, KINDS } from '../experiments/kinds.ts';
import type { Plan, Result } from '../experiments/result.ts';
import { listDefaultIds, isInexact } from '../experiments/stages.ts';
import { findVariable } from '../experiments/variables.ts';
import { InputError } from '../support/input-error.ts';
import { LIMITS } from '../support/limits.ts';
import { parseScene } from '../scene/parse.ts';
import type { Scene } from '../scene/schema.ts';
import { USER_BROAD_PHASE } from '../scene/vocabulary.ts';
import { guessCodeKind } from '../user-code/kind.ts';
import { checkChartFormat, createChartOptions } from './chart-settings.ts';
import type { ChartFlags } from './chart-flags.ts';
import type { LevelFlags } from './level-flags.ts';
import { withScene } from './load-scene.ts';
import * as output from './output.ts';
import { createThreadFactory } from './thread-factory.ts';
import { checkWritable, getOutputFormat, writeOutputFile } from './write-file.ts';

export interface ExperimentFlags extends LevelFlags, ChartFlags, Pick<Plan, 'stage' | 'bullet' | 'sameArea'> {
  json?: boolean;
  out?: string;
  only?: string[];
  budget?: number;
  runCode?: boolean;
  frameBudget?: number;
  vary?: string[];
  values?: (number | string)[][];
}

const DEFAULT_SCENE = { version: 1, title: 'Bullets and a wall' };

/** Uses the first experiment kind of `command` that matches the `--vary` flags. */
function createPlan(command: string, scene: Scene, flags: ExperimentFlags): Plan {
  const { vary = [], values = [], stage = 'motion', only = listDefaultIds(stage, scene), budget = 2, bullet } = flags;
  const names = vary.map((name) => findVariable(name, stage, scene).name);
  const kind = KIND_IDS.find((id) => {
    const { fixedVariable, variableFields = [] } = KINDS[id];
    return (
      KINDS[id].command === command &&
      (fixedVariable ? String(names) === fixedVariable : variableFields.length === names.length)
    );
  });
  if (!kind || values.length > names.length)
    throw new InputError('expected --vary once or twice, and --values no more often');
  const { stages = [stage], variableFields = [] } = KINDS[kind];
  if (!stages.includes(stage)) throw new InputError(`${command} takes the stage ${stages.join(' or ')}`);
  if (flags.sameArea && !names.includes('count')) throw new InputError('--same-area needs --vary count');
  const variables = Object.fromEntries(variableFields.map((field, n) => [field, names[n]]));
  const contestants = [...only, ...(flags.runCode ? [USER_BROAD_PHASE] : [])];
  const valueLists = { values: values[0], yValues: values[1] };
  return {
    kind,
    stage,
    ...variables,
    ...valueLists,
    sameArea: flags.sameArea,
    bullet,
    contestants,
    budgetMs: 1000 * budget,
  };
}

export async function runExperimentCommand(
  command: string,
  source: string | undefined,
  flags: ExperimentFlags,
): Promise<void> {
  const { json, out, frameBudget, runCode, stage } = flags;
  const format = out === undefined ? undefined : getOutputFormat(out);
  checkChartFormat(flags, format);
  const runExperiment = async (scene: Scene): Promise<{ result: Result; chartOptions: ChartOptions }> => {
    // Checked again, because loading the scene has registered the input files.
    if (out) checkWritable(out);
    const isMovement = scene.algorithm && guessCodeKind(scene.algorithm) === 'movement';
    if (runCode && !scene.algorithm) throw new InputError('--run-code was given, but the scene has no code');
    if (runCode && isMovement) throw new InputError("the scene's code is a movement function. See run --run-code");
    if (runCode && stage !== 'broad') throw new InputError("the scene's code finds pairs, so it needs --stage broad");
    if (!runCode && scene.algorithm && !isMovement && stage === 'broad')
      output.printError("note: the scene's code was not run. Read it, then add --run-code.");
    const plan = createPlan(command, scene, flags);
    const chartOptions = createChartOptions(flags, plan);
    const experiment = new Experiment(
      plan,
      scene,
      createThreadFactory(),
      output.printProgress,
      LIMITS.bodiesOnCommandLine,
    );
    if (chartOptions.height) (await import('./chart-file.ts')).checkChartSize(experiment.result, chartOptions);
    const cancel = (): void => experiment.cancel();
    process.once('SIGINT', cancel);
    const result = await experiment.run().finally(() => {
      process.off('SIGINT', cancel);
      output.clearProgress();
    });
    return { result, chartOptions };
  };
  const { result, chartOptions } = await (source === undefined
    ? runExperiment(parseScene(DEFAULT_SCENE))
    : withScene(source, flags, runExperiment));

  const view = { result, frameBudgetMs: frameBudget };
  if (json) output.printJson(summariseExperiment(view));
  else printResult(result, frameBudget);
  const scores = result.trials.flatMap((trial) => trial.scores);
  if (out && !result.isComplete && (existsSync(out) || scores.length === 0)) {
    output.printError(`note: ${out} was not written, as the experiment was stopped early.`);
  } else if (format) {
    const { renderChartFile } = await import('./chart-file.ts');
    writeOutputFile(out!, await renderChartFile(format, view, chartOptions));
  }
  const failedScores = scores.filter(({ id, agrees, ending }) => (!agrees && !isInexact(id)) || ending === 'failed');
  for (const id of new Set(failedScores.map((score) => score.id)))
    output.printError(`failed: ${id} did not ${stage === 'broad' ? 'find the right pairs' : 'give a right answer'}`);
  if (failedScores.length > 0) process.exitCode = output.EXIT_CHECK_FAILED;
  else if (!result.isComplete) process.exitCode = output.EXIT_INTERRUPTED;
}

function printResult(result: Result, frameBudgetMs: number | undefined): void {
  const { sentences, code } = createVerdict(result, frameBudgetMs);
  output.printTable([[formatTitle(result) + (result.isComplete ? '' : ' (stopped early)')]]);
  for (const { title, head, rows, textColumnCount } of createTables(result, frameBudgetMs)) {
    console.log(`\n${title}`);
    output.printTable([head, ...rows], textColumnCount);
  }
  console.log();
  output.printParagraph(sentences.join(' '));
  if (code) console.log(`\n${code}`);
}
