/** `check`: tests a user's broad phase or movement function. */
import {
  checkCodeModule,
  describeFailureInput,
  formatHeadline,
  type Failure,
  type Report,
} from '../user-code/check/check.ts';
import { createBoxTable } from '../user-code/check/input.ts';
import { createFailureScene } from '../user-code/check/failure-scene.ts';
import { listMoveRows } from '../user-code/check/movement/check.ts';
import type { BoxSize } from '../user-code/check/movement/trial.ts';
import { WorkerClient } from '../workers/client.ts';
import type { UserCodeServices } from '../user-code/services.ts';
import { writeScene } from '../scene/write.ts';
import { readProgram, resolveEntryPath, toSceneCode } from './read-program.ts';
import { withSourceContext } from './load-scene.ts';
import { EXIT_CHECK_FAILED, printError, printJson, printParagraph, printTable } from './output.ts';
import { createThreadFactory } from './thread-factory.ts';
import { checkWritable, writeOutputFile } from './write-file.ts';
import type { UserCode } from '../user-code/program.ts';

export interface CheckFlags extends BoxSize {
  json?: boolean;
  strict?: boolean;
  timeout: number;
  maxSpeed: number;
  out?: string;
}

export async function checkFile(givenPath: string, flags: CheckFlags): Promise<void> {
  const { json, strict, timeout, maxSpeed, width, height, out } = flags;
  const path = await withSourceContext(givenPath, async () => resolveEntryPath(givenPath));
  const code = out === undefined ? undefined : toSceneCode(await readProgram(path));
  const checkOutput = (): void => (out === undefined ? undefined : checkWritable(out));
  checkOutput();
  // Loading the module reveals the rest of its imports.
  const options = { strict, maxSpeed, width, height, timeoutMs: 1000 * timeout, onLoad: checkOutput };
  const worker = new WorkerClient<UserCodeServices>(createThreadFactory());
  const report = await withSourceContext(givenPath, () => checkCodeModule(worker, { path }, options));
  if (json) printJson(createSummary(report));
  else printReport(report);
  if (report.failure) process.exitCode = EXIT_CHECK_FAILED;
  if (out !== undefined) writeFailure(out, report.failure, code);
}

function writeFailure(out: string, failure: Failure | undefined, code: UserCode | undefined): void {
  if (!failure || ('input' in failure && failure.input.length === 0))
    return printError(`note: there is no counterexample, so ${out} was not written.`);
  writeOutputFile(out, writeScene(createFailureScene(failure, code)));
  if (!code) printError('note: the code is not in the scene, since it needs a package or Node, or is too large.');
}

function createSummary(report: Report) {
  const { failure, notes } = report;
  return {
    ok: !failure,
    message: formatHeadline(report),
    notes,
    counterexample: failure && createCounterexample(failure),
  };
}

/** A second report of a pair is one too many, so `extra` has the repeated pairs too. */
function createCounterexample(failure: Failure) {
  if ('trial' in failure) return { ...failure.trial, fault: failure.kind, end: failure.end };
  const { kind, input, missed, extra, repeated } = failure;
  const last = input.at(-1);
  const earlierFrames = input.slice(0, -1);
  return last && { ...last, missing: missed, extra: [...extra, ...repeated], repeated, kind, earlierFrames };
}

function printReport(report: Report): void {
  const { failure, notes } = report;
  for (const text of [formatHeadline(report), ...notes]) printParagraph(text);
  if (!failure) return;
  printParagraph(describeFailureInput(failure));
  if ('trial' in failure) return printTable([[], ...listMoveRows(failure)]);
  for (const [frame, call] of failure.input.entries()) {
    console.log(failure.input.length > 1 ? `\nFrame ${frame + 1}` : '');
    const { head, rows } = createBoxTable(call);
    printTable([head, ...rows], 1);
  }
}
