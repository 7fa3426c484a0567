#!/usr/bin/env node
/** Defines the commands. Each action is imported when it runs, so that `--help` loads only these definitions. */
import { Command, CommanderError, Option } from 'commander';
import packageInfo from '../../package.json' with { type: 'json' };
import { DEFAULT_BUDGET_MS, DEFAULT_FRAME_BUDGET_MS } from '../experiments/budgets.ts';
import { STAGES } from '../experiments/stages.ts';
import { InputError } from '../support/input-error.ts';
import { GENERATOR_PARAMETERS } from '../scene/generator-parameters.ts';
import { ALGORITHMS } from '../scene/algorithms.ts';
import { LimitError } from '../support/limits.ts';
import type { CatalogEntry } from '../support/options.ts';
import { defineAdvise } from './advise-flags.ts';
import {
  appendValue,
  parseCandidateIds,
  createRangeParser,
  parsePositiveNumber,
  parseValueList,
  createIntegerParser,
} from './arguments.ts';
import { defineAudit } from './audit-flags.ts';
import { addChartFlags, addChartTypeFlag } from './chart-flags.ts';
import { defineCheck } from './check-flags.ts';
import type { ExperimentFlags } from './experiments.ts';
import { DEFAULT_PORT } from './default-port.ts';
import { defineExportSite } from './export-site-flags.ts';
import { defineImport } from './import-flags.ts';
import { addLevelFlags } from './level-flags.ts';
import { EXIT_BAD_INPUT, printError, printJson, printTable } from './output.ts';
import { defineRender } from './render-flags.ts';
import type { RunFlags } from './run.ts';
import { formatWriteError } from './write-error.ts';

function formatCatalogHelp(field: string, entries: readonly CatalogEntry[]): string {
  return `\nValues of lanes[].${field}:\n${entries.map(({ id, explanation }) => `  ${id.padEnd(19)}${explanation}\n`).join('')}`;
}

const program = new Command('collision-lab')
  .description('Compares 2D collision algorithms. With no command, serves the lab on this computer.')
  .version(packageInfo.version)
  .exitOverride()
  .helpCommand(true)
  .option(
    '--port <number>',
    `port to serve on, or 0 for any (default: ${DEFAULT_PORT} if free)`,
    createIntegerParser(65535),
  )
  .allowExcessArguments()
  .action(async ({ port }: { port?: number }) => {
    const [unknownCommand] = program.args;
    const commands = program.commands.map((command) => command.name()).join(', ');
    if (unknownCommand !== undefined)
      throw new InputError(`unknown command "${unknownCommand}": expected one of ${commands}`);
    await (await import('./serve.ts')).serveLab(port);
  });

const addCommand = (name: string): Command =>
  program.command(name).allowExcessArguments(false).option('--json', 'print JSON');

addCommand('presets')
  .description('list the presets')
  .action(async ({ json }: { json?: boolean }) => {
    const { presetFiles } = await import('../scene/preset-files.ts');
    const rows = presetFiles.map(({ name, data }) => ({ name, title: data.title }));
    if (json) printJson(rows);
    else printTable(rows.map(({ name, title }) => [name, title]));
  });

const addSceneCommand = (name: string): Command =>
  addLevelFlags(addCommand(name)).argument('<scene>', "a preset's name, or the path of any file that the lab can open");

addSceneCommand('run')
  .description('step a scene under the algorithms of each of its viewports')
  .option('--ticks <number>', 'how many ticks', createIntegerParser(1e9), 60)
  .option('--check', "also check the scene's expectations; exit 1 if one fails")
  .option('--run-code', "run the scene's own movement function, unsandboxed")
  .option('--move <file>', 'run this movement function in the viewport for your code, which is added if there is none')
  .addHelpText(
    'after',
    formatCatalogHelp('broadPhase', ALGORITHMS.structure) +
      formatCatalogHelp('narrowPhase', ALGORITHMS.contacts) +
      formatCatalogHelp('motion', ALGORITHMS.motion),
  )
  .action(async (source: string, flags: RunFlags) => (await import('./run.ts')).runSceneCommand(source, flags));

const addExperimentOptions = (subcommand: Command): Command =>
  addChartFlags(
    subcommand.option('--out <file>', 'also write a .svg or .png chart, .csv or .json data, or an .html report'),
  )
    .option('--only <ids>', 'the algorithms, with commas between (default: all but engines)', parseCandidateIds)
    .action(async (source: string | undefined, flags: ExperimentFlags) =>
      (await import('./experiments.ts')).runExperimentCommand(subcommand.name(), source, flags),
    );

const addBenchmarkCommand = (name: string): Command =>
  addExperimentOptions(addSceneCommand(name))
    .addOption(new Option('--stage <stage>', 'what to benchmark').choices(Object.keys(STAGES)).default('broad'))
    .option('--run-code', "also benchmark the scene's own algorithm, which runs unsandboxed")
    .option(
      '--budget <seconds>',
      'the timeout for each algorithm in one trial',
      parsePositiveNumber,
      DEFAULT_BUDGET_MS / 1000,
    );

addChartTypeFlag(addBenchmarkCommand('compare')).description(
  'benchmark the algorithms of one stage on a scene, and give a verdict',
);

addBenchmarkCommand('sweep')
  .description('benchmark them over a range of one generator parameter, slider or option, or of two')
  .requiredOption(
    '--vary <name>',
    `a generator parameter (${Object.keys(GENERATOR_PARAMETERS).join(', ')}), a slider's label, a field of a group or an emitter such as gun.rate, or an option such as cellSize; twice for a map`,
    appendValue,
  )
  .option('--values <list>', 'with commas between, once for each --vary (default: the useful range)', parseValueList)
  .option('--same-area', 'for --vary count: add bodies to the same area, instead of enlarging the world')
  .option(
    '--frame-budget <ms>',
    'for --vary count: how many bodies fit in this',
    parsePositiveNumber,
    DEFAULT_FRAME_BUDGET_MS,
  );

addChartTypeFlag(addBenchmarkCommand('tune')).description("search each algorithm's options for a scene");

addExperimentOptions(
  addLevelFlags(addCommand('tunnelling-map')).argument('[scene]', 'a scene whose motion methods take part'),
)
  .description('fire bullets at a wall under each motion method, by speed and thickness')
  .option('--bullet <px>', 'the side of the square bullet', createRangeParser(0.01, 1000), 4);

defineAudit(addCommand('audit'));
defineAdvise(addSceneCommand('advise'));
defineRender(addSceneCommand('render'));
defineImport(addCommand('import'));
defineCheck(addCommand('check'));
defineExportSite(addCommand('export-site'));

let hasOutputFailed = false;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may close the pipe early, which is not an error.
  if (error.code === 'EPIPE' || hasOutputFailed) return;
  hasOutputFailed = true;
  printError(`error: ${formatWriteError('standard output', error)}`);
  process.exitCode = EXIT_BAD_INPUT;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof InputError || error instanceof LimitError) printError(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_INPUT;
}
