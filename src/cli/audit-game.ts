/** `audit GAME.ts`: searches each level of a user's game, and prints the findings. */
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename } from 'node:path';
import { findBaselineLevel, type AuditedLevel, type Baseline } from '../audit/baseline.ts';
import { applyPolicy, formatFindingKind } from '../audit/finding-policy.ts';
import {
  GameAuditCoordinator,
  listGameLevels,
  type GameAuditProgress,
  type GameAuditResult,
} from '../audit/user-game/coordinator.ts';
import {
  describeGameFinding,
  describeLevelSearch,
  formatGameVerdict,
  formatInput,
  formatLevelHeadline,
  GAME_SEARCH_DISCLAIMER,
  formatLevelName,
  listGameFailures,
} from '../audit/user-game/format-report.ts';
import type { LevelResult } from '../audit/user-game/result.ts';
import { formatList } from '../support/format.ts';
import { InputError } from '../support/input-error.ts';
import { finishBaseline, openBaseline } from './audit-baseline.ts';
import { getGameOutputFormat, renderGameFile, writeGameReplays } from './audit-game-files.ts';
import { selectLevels } from './audit-levels.ts';
import type { AuditFlags } from './audit-options.ts';
import { withSourceContext } from './load-scene.ts';
import {
  clearProgress,
  EXIT_CHECK_FAILED,
  EXIT_INTERRUPTED,
  printError,
  printJson,
  printParagraph,
  printProgress,
  printTable,
} from './output.ts';
import { readProgram, resolveEntryPath } from './read-program.ts';
import { isGameReplayName, prepareReplayDirectory } from './replay-files.ts';
import { createThreadFactory } from './thread-factory.ts';
import { checkWritable, writeOutputFile } from './write-file.ts';

export async function runGameAudit(path: string, flags: AuditFlags): Promise<void> {
  const { out, replays, steps, seed, allow = [] } = flags;
  const format = out === undefined ? undefined : getGameOutputFormat(out);
  const factory = createThreadFactory();
  const { source, existingNames, levelNames } = await withSourceContext(path, async () => {
    const entry = { path: resolveEntryPath(path) };
    // The workers read only the files that they run, and no output may replace one of the others either.
    if (out !== undefined || replays !== undefined || flags.updateBaseline) await readProgram(entry.path);
    const names = await listGameLevels(factory, entry);
    if (flags.level && names[0] === '') throw new InputError('--level was given, but the game exports no levels');
    return { source: entry, existingNames: names, levelNames: selectLevels(names, flags) };
  });
  // Again, now that the inputs are known.
  if (out) checkWritable(out);
  const savedBaseline = openBaseline(flags);
  if (replays !== undefined) prepareReplayDirectory(replays, isGameReplayName, flags);

  const solutions = new Map(savedBaseline.levels.flatMap(({ name, solution }) => (solution ? [[name, solution]] : [])));
  const host = { factory, parallel: flags.threads ?? availableParallelism(), onProgress: createProgressPrinter() };
  const coordinator = new GameAuditCoordinator({ source, levelNames, steps, seed, solutions }, host);
  // The listener stays, as npm passes the same Ctrl-C on a second time.
  process.on('SIGINT', () => coordinator.cancel());
  const searchResult = await coordinator.run().finally(clearProgress);

  const { isComplete } = searchResult;
  const hasError = searchResult.levels.some(({ report }) => report.status === 'failed');
  const auditedLevels = searchResult.levels
    .filter(({ report }) => report.status === 'done')
    .map((level) => toAuditedLevel(judgeLevel(level, flags), allow));
  const baseline = finishBaseline(savedBaseline, flags, { levels: auditedLevels, isComplete, hasError, existingNames });
  const levels = searchResult.levels.map((level) => judgeLevel(level, flags, baseline));
  const result = { levels, isComplete };
  if (flags.json) printJson({ levels: levels.map(({ report }) => report) });
  else printResult(path, result, flags);

  if (replays) writeGameReplays(replays, result, { existingNames, seed });
  if (out && !isComplete && existsSync(out))
    printError(`note: ${out} was not written, as the audit was stopped early.`);
  else if (format) writeOutputFile(out!, await renderGameFile(format, { path, levels, flags }));
  const failures = levels.flatMap((level) => describeFailure(level, allow));
  for (const failure of failures) printError(`failed: ${failure}`);
  if (!isComplete) process.exitCode = EXIT_INTERRUPTED;
  else if (failures.length > 0) process.exitCode = EXIT_CHECK_FAILED;
}

/** A level has no picture, and no finding, if its game could not be created. */
const getHeroSize = ({ picture }: LevelResult): number =>
  picture ? Math.max(picture.heroBox.width, picture.heroBox.height) : 1;

function judgeLevel(level: LevelResult, { failOn = [] }: AuditFlags, baseline?: Baseline): LevelResult {
  const { report } = level;
  const entries = (baseline && findBaselineLevel(baseline, report.name)?.findings) ?? [];
  const policy = { failOn, entries, heroSize: getHeroSize(level) };
  return { ...level, report: { ...report, findings: report.findings.map((finding) => applyPolicy(finding, policy)) } };
}

function toAuditedLevel(level: LevelResult, allow: readonly string[]): AuditedLevel {
  const { name, findings, solution } = level.report;
  return { name, heroSize: getHeroSize(level), findings, failures: listGameFailures(level.report, allow), solution };
}

function describeFailure({ report }: LevelResult, allow: readonly string[]): string[] {
  const kinds = new Set(listGameFailures(report, allow).map(({ kind }) => kind));
  const causes = [...kinds, ...(report.error ? [report.error.message] : [])];
  return causes.length > 0 ? [`${formatLevelName(report.name)}: ${formatList(causes)}`] : [];
}

/** A bar in a terminal, and in a log one line as each level starts. */
function createProgressPrinter(): (progress: GameAuditProgress) => void {
  const startedNames = new Set<string>();
  return (progress) => {
    if (process.stderr.isTTY) return printProgress(progress);
    for (const { report } of progress.result.levels) {
      if (report.status !== 'searching' || startedNames.has(report.name)) continue;
      startedNames.add(report.name);
      printError(`Searching ${report.name || 'the game'}`);
    }
  };
}

function printResult(path: string, { levels, isComplete }: GameAuditResult, flags: AuditFlags): void {
  const { allow = [], replays, out } = flags;
  printTable([[`Audit: ${basename(path)}${isComplete ? '' : ' (stopped early)'}`]]);
  for (const { report } of levels) {
    printTable([[], [`${formatLevelName(report.name)}: ${formatLevelHeadline(report, allow)}`]]);
    printTable(
      report.findings.map((finding, index) => [
        `  ${index + 1}`,
        formatFindingKind(finding, allow),
        describeGameFinding(finding),
      ]),
    );
    printParagraph(describeLevelSearch(report));
    if (report.error) {
      printParagraph(report.error.message);
      printParagraph(`Input: ${formatInput(report.error.input)}.`);
    }
  }
  console.log();
  const reports = levels.map(({ report }) => report);
  const hasFindings = reports.some(({ findings }) => findings.length > 0);
  const hint = hasFindings && !replays && !out ? ' Add --out report.html to watch each finding.' : '';
  printParagraph(`${formatGameVerdict(reports, allow)} ${GAME_SEARCH_DISCLAIMER}${hint}`);
}
