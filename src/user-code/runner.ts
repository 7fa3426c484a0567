import { copyFilter } from '../support/collision-filter.ts';
import { getErrorMessage } from '../support/format.ts';
import type { RecordedFrame } from '../measure/recorded-frame.ts';
import { Cancelled, WorkerClient, TimedOut } from '../workers/client.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { InputHistory, locateEndlessLoop } from './endless-loop.ts';
import type { UserCode } from './program.ts';
import { describeTimeout, TIMEOUT_MS } from './timeout.ts';
import type { UserCodeServices } from './services.ts';

/** Creates the worker for user code, and receives its updates between ticks. */
export interface UserCodeHost {
  factory: WorkerFactory;
  onUpdate(): void;
}

type LaneInput = Omit<RecordedFrame, 'pairs'>;

/**
 * Runs user code as a live lane without blocking the simulation. It receives every tick's boxes, and processes the
 * latest whenever its worker is idle.
 */
export class UserCodeRunner {
  /** The reason why there is no result, if there is none. */
  suspended: string | null = 'Starting your algorithm…';
  /** From the latest result. */
  ms = 0;
  pairs = 0;
  disagreedAt: number | null = null;
  answers = 0;

  private readonly code: UserCode;
  private readonly history = new InputHistory();
  private readonly worker: WorkerClient<UserCodeServices>;
  private readonly onUpdate: () => void;
  /**
   * At most two inputs: the first of the run and the latest, so that a slow worker start does not skip the first tick.
   */
  private pendingInputs: LaneInput[] = [];
  private processing: Promise<void>;
  private hasStarted = false;
  private isBusy = false;
  private isStopped = false;

  constructor(code: UserCode, { factory, onUpdate }: UserCodeHost) {
    this.code = code;
    this.worker = new WorkerClient(factory);
    this.onUpdate = onUpdate;
    this.processing = this.processInputs(this.worker.call((api) => api.loadTimedCode(code)));
  }

  offer(offer: LaneInput): void {
    if (this.isStopped) return;
    const copy = { ...offer, boxes: offer.boxes.slice(), filter: copyFilter(offer.filter) };
    this.pendingInputs.splice(this.hasStarted ? 0 : 1, 2, copy);
    if (!this.isBusy) this.processing = this.processInputs();
  }

  /** Resolves once the latest input has a result, or the code has failed. */
  waitUntilIdle(): Promise<void> {
    return this.processing;
  }

  close(): void {
    this.isStopped = true;
    this.pendingInputs = [];
    this.worker.stop();
  }

  private async processInputs(loading?: Promise<void>): Promise<void> {
    this.isBusy = true;
    try {
      if (loading) await loading;
      while (this.pendingInputs.length > 0) {
        const { tick, checksum, ...input } = this.pendingInputs.shift()!;
        this.hasStarted = true;
        this.history.add(input);
        const answer = await this.worker.call((api) => api.timeCode(input), TIMEOUT_MS);
        ({ ms: this.ms, pairs: this.pairs } = answer);
        if (answer.checksum !== checksum) this.disagreedAt ??= tick;
        this.answers++;
        this.suspended = null;
        this.onUpdate();
      }
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.close();
      await this.reportFailure(error);
    }
    this.isBusy = false;
  }

  private async reportFailure(error: unknown): Promise<void> {
    const hasTimedOut = error instanceof TimedOut;
    this.suspended = `Stopped: ${hasTimedOut ? describeTimeout(TIMEOUT_MS) : getErrorMessage(error)}`;
    this.onUpdate();
    if (!hasTimedOut) return;
    // The promise rejects if the lane is closed in the meantime.
    const located = await locateEndlessLoop(this.worker, this.code, this.history).catch(() => undefined);
    if (!located) return;
    this.suspended = `Stopped: ${located}`;
    this.onUpdate();
  }
}
