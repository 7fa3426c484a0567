/** Audits the levels of a user's game, each in its own worker. */
import { formatCount, getErrorMessage } from '../../support/format.ts';
import { InputError } from '../../support/input-error.ts';
import type { Source } from '../../user-code/module.ts';
import { describeTimeout, LOAD_TIMEOUT_MS } from '../../user-code/timeout.ts';
import { Cancelled, TimedOut, WorkerClient, WorkerDied } from '../../workers/client.ts';
import type { WorkerFactory } from '../../workers/factory.ts';
import { computeShare, isRunning, TaskQueue, UNCONFIRMED_NOTE, WORKER_TIMEOUT_MS } from '../task-queue.ts';
import { countTicks } from './format-report.ts';
import { LevelWorker, type LevelTask } from './level-worker.ts';
import { unpackInput } from './named-input.ts';
import type { InputRun, LevelReport, LevelResult } from './result.ts';
import { HEARTBEAT_CALL_COUNT, type GameAuditServices, type Heartbeat } from './services.ts';

export interface GameAuditRequest {
  source: Source;
  /** Some of the names from `listGameLevels`. */
  levelNames: readonly string[];
  steps: number;
  seed: number;
  /** Saved solutions by level name, which are tried first. */
  solutions?: ReadonlyMap<string, InputRun[]>;
}

export interface GameAuditResult {
  /** In the order of `levelNames`. */
  levels: LevelResult[];
  /** False while it runs, and if it was cancelled. */
  isComplete: boolean;
}

export interface GameAuditProgress {
  /** From 0 to 1. */
  share: number;
  doing: string;
  /** The partial result. It is a new object in each call, as is each level that has changed. */
  result: GameAuditResult;
}

export interface GameAuditHost {
  factory: WorkerFactory;
  /** The number of levels that are searched concurrently. It does not affect the result. */
  parallel?: number;
  /** Called about five times a second for each level that is being searched. */
  onProgress?(progress: GameAuditProgress): void;
}

type LevelError = NonNullable<LevelReport['error']>;

/** Returns the module's `levels`, or only the empty string if it has none. Any failure is an InputError. */
export async function listGameLevels(factory: WorkerFactory, source: Source): Promise<string[]> {
  const worker = new WorkerClient<GameAuditServices>(factory);
  const timeoutMs = LOAD_TIMEOUT_MS + WORKER_TIMEOUT_MS;
  try {
    return await worker.call((api) => api.listGameLevels(source), timeoutMs);
  } catch (error) {
    throw new InputError(error instanceof TimedOut ? describeTimeout(timeoutMs) : getErrorMessage(error));
  } finally {
    worker.stop();
  }
}

export class GameAuditCoordinator {
  result: GameAuditResult;

  private readonly request: GameAuditRequest;
  private readonly host: GameAuditHost;
  private readonly queue: TaskQueue<GameAuditServices>;

  constructor(request: GameAuditRequest, host: GameAuditHost) {
    this.request = request;
    this.host = host;
    this.queue = new TaskQueue(host.factory);
    this.result = { levels: request.levelNames.map(createWaitingLevel), isComplete: false };
  }

  /** After `cancel` it resolves with the partial result. A level that fails does not affect the others. */
  async run(): Promise<GameAuditResult> {
    await this.queue.run(this.request.levelNames.keys(), this.host.parallel ?? 1, (index) => this.auditLevel(index));
    const isComplete = this.result.levels.every(({ report }) => report.status !== 'stopped');
    return (this.result = { ...this.result, isComplete });
  }

  cancel(): void {
    this.queue.cancel();
  }

  private async auditLevel(index: number): Promise<void> {
    if (this.queue.isCancelled) return this.updateReport(index, { status: 'stopped' });
    const { source, levelNames, steps, seed, solutions } = this.request;
    const levelName = levelNames[index];
    const task = { source, levelName, options: { steps, seed, solution: solutions?.get(levelName) } };
    const worker = new LevelWorker(this.queue.pool, `audit ${index}`);
    try {
      this.updateReport(index, { status: 'searching' });
      await worker.open(task);
      for (;;) {
        const { hasMore, ...level } = await worker.advance(this.queue.isCancelled);
        this.updateLevel(index, level);
        if (!hasMore) break;
      }
      worker.stop();
    } catch (error) {
      worker.stop();
      const { findings, notes: previousNotes } = this.result.levels[index].report;
      const notes = findings.length > 0 ? [...previousNotes, UNCONFIRMED_NOTE] : previousNotes;
      if (error instanceof Cancelled) return this.updateReport(index, { status: 'stopped', notes });
      const levelError = await this.locateFailure(task, error, worker.lastHeartbeat);
      this.updateReport(index, { status: 'failed', error: levelError, notes });
    }
  }

  /**
   * A worker that hangs or dies cannot report its input. The search is deterministic, so it is repeated with a heartbeat
   * for each call since `heartbeat`, the last one that arrived.
   */
  private async locateFailure(task: LevelTask, error: unknown, heartbeat: Heartbeat | undefined): Promise<LevelError> {
    if (!heartbeat || !isWorkerLoss(error)) return { message: describeCause(error), input: [] };
    const tracedError = this.queue.isCancelled ? undefined : await this.traceFailure(task, heartbeat.callIndex);
    if (tracedError) return tracedError;
    const input = unpackInput(heartbeat.input);
    return {
      message: `At an unknown tick: ${describeCause(error)}. The last known input ends at tick ${formatTick(input)}`,
      input,
    };
  }

  /** Returns undefined unless the failure recurs in a call between `startIndex` and the next regular heartbeat. */
  private async traceFailure(task: LevelTask, startIndex: number): Promise<LevelError | undefined> {
    const worker = new LevelWorker(this.queue.pool, `trace ${task.levelName}`);
    const getCallIndex = (): number => worker.lastHeartbeat?.callIndex ?? -1;
    try {
      await worker.open(task, startIndex);
      while (!this.queue.isCancelled && getCallIndex() < startIndex + HEARTBEAT_CALL_COUNT) {
        const { hasMore, report } = await worker.advance(false);
        // A guard throws in an endless loop, so the auditor reports that itself, with the line.
        if (!hasMore) return getCallIndex() >= startIndex ? report.error : undefined;
      }
      return undefined;
    } catch (error) {
      if (!isWorkerLoss(error) || getCallIndex() < startIndex) return undefined;
      const input = unpackInput(worker.lastHeartbeat!.input);
      // A timer or a promise that fails between calls may have come from an earlier input.
      if (worker.hasReturned) return undefined;
      return { message: `At tick ${formatTick(input)}: ${describeCause(error)}`, input };
    } finally {
      worker.stop();
    }
  }

  private updateReport(index: number, changes: Partial<LevelReport>): void {
    const level = this.result.levels[index];
    this.updateLevel(index, { ...level, report: { ...level.report, ...changes } });
  }

  private updateLevel(index: number, level: LevelResult): void {
    const result = (this.result = { ...this.result, levels: this.result.levels.with(index, level) });
    const reports = result.levels.map(({ report }) => report);
    const share = computeShare(reports, this.request.steps);
    this.host.onProgress?.({ share, doing: describeActivity(reports.find(isRunning)), result });
  }
}

function createWaitingLevel(name: string): LevelResult {
  const counts = { steps: 0, firstWinStep: null, lastNewStep: 0 };
  return { report: { name, solution: null, findings: [], status: 'waiting', ...counts, notes: [] } };
}

const isWorkerLoss = (error: unknown): boolean => error instanceof TimedOut || error instanceof WorkerDied;
const formatTick = (input: InputRun[]): string => formatCount(countTicks(input));

const describeCause = (error: unknown): string =>
  error instanceof TimedOut ? describeTimeout(WORKER_TIMEOUT_MS) : getErrorMessage(error);

function describeActivity(report: LevelReport | undefined): string {
  if (!report) return '';
  return `${report.status === 'searching' ? 'Searching' : 'Shortening the replays of'} ${report.name || 'the game'}`;
}
