/** Audits every lane of a scene in workers. */
import { engines } from '../catalog/engines.ts';
import { USER_MOTION } from '../catalog/motion-options.ts';
import { prepareAuditScene } from './scene/hero.ts';
import { isComparisonLane, type AuditOptions, type AuditResult, type LaneAudit, type LaneReport } from './result.ts';
import { Cancelled, TimedOut, type WorkerClient } from '../workers/client.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { getLaneLabels, getLaneMethod } from '../scene/lanes.ts';
import type { Lane, Scene } from '../scene/schema.ts';
import { computeHomeView } from '../scene/setup.ts';
import { getErrorMessage } from '../support/format.ts';
import { LOAD_TIMEOUT_MS, describeTimeout } from '../user-code/timeout.ts';
import type { AuditServices } from './services.ts';
import { computeShare, isRunning, TaskQueue, UNCONFIRMED_NOTE, WORKER_TIMEOUT_MS } from './task-queue.ts';

export interface AuditProgress {
  /** From 0 to 1. */
  share: number;
  doing: string;
  /** The partial result. It is a new object in each call, as is each lane that has changed. */
  result: AuditResult;
}

export interface AuditHost {
  factory: WorkerFactory;
  /** On the command line, the file that an `own` lane runs. Without it that lane runs the scene's code: ask the user first. */
  movePath?: string;
  /** The number of lanes that are searched concurrently. It does not affect the result. */
  parallel?: number;
  /** Called about five times a second for each lane that is being searched. */
  onProgress?(progress: AuditProgress): void;
}

const getMethodKey = (lane: Lane): string => JSON.stringify(getLaneMethod(lane));

export class AuditCoordinator {
  result: AuditResult;

  private readonly host: AuditHost;
  private readonly queue: TaskQueue<AuditServices>;
  /** Workers that have finished a lane. The next lane reuses their loaded and optimized code. */
  private readonly idleWorkers: WorkerClient<AuditServices>[] = [];

  /** Throws an InputError if the scene has no hero, or the options do not fit it. */
  constructor(inputScene: Scene, options: AuditOptions, host: AuditHost) {
    const scene = prepareAuditScene(inputScene, options);
    const labels = getLaneLabels(scene.lanes);
    const noCells = new Int32Array(0);
    const map = {
      cellSize: 1,
      bounds: computeHomeView(scene),
      reached: noCells,
      trapped: noCells,
      unreached: noCells,
      unreachedAreas: [],
    };
    const lanes = scene.lanes.map((lane, n): LaneAudit => ({
      lane,
      label: labels[n],
      isComparison: isComparisonLane(lane, scene.lanes),
      status: 'waiting',
      steps: 0,
      lastNewStep: 0,
      findings: [],
      map,
      notes: [],
    }));
    this.result = { scene, options, lanes, isComplete: false };
    this.host = host;
    this.queue = new TaskQueue(host.factory);
  }

  /** After `cancel` it resolves with the partial result. A lane that throws or times out does not affect the others. */
  async run(): Promise<AuditResult> {
    // Lanes with equal methods have equal results.
    const keys = new Set(this.result.scene.lanes.map(getMethodKey));
    await this.queue.run(keys, this.host.parallel ?? 1, (key) => this.auditLane(key));
    const isComplete = this.result.lanes.every(({ status }) => status !== 'stopped');
    return (this.result = { ...this.result, isComplete });
  }

  cancel(): void {
    this.queue.cancel();
  }

  private async auditLane(key: string): Promise<void> {
    if (this.queue.isCancelled) return this.updateLanes(key, { status: 'stopped' });
    const { scene, options } = this.result;
    const lane = scene.lanes.find((each) => getMethodKey(each) === key)!;
    const timeoutMs = lane.motion === USER_MOTION ? WORKER_TIMEOUT_MS : Infinity;
    // User code and engines keep state that outlives a lane, so each gets a worker of its own.
    const sharesWorker = lane.motion !== USER_MOTION && !engines.some(({ id }) => id === lane.motion);
    const worker = (sharesWorker ? this.idleWorkers.pop() : undefined) ?? this.queue.pool.getWorker(key);
    try {
      this.updateLanes(key, { status: 'searching' });
      await worker.call((api) => api.openAudit(scene, lane, options, this.host.movePath), LOAD_TIMEOUT_MS + timeoutMs);
      for (let hasMore = true; hasMore;) {
        const report = await worker.call((api) => api.advanceAudit(this.queue.isCancelled), timeoutMs);
        this.updateLanes(key, report);
        hasMore = isRunning(report);
      }
      if (sharesWorker) this.idleWorkers.push(worker);
      else worker.stop();
    } catch (error) {
      worker.stop();
      const { findings, notes: previousNotes } = this.result.lanes[scene.lanes.indexOf(lane)];
      const notes = findings.length > 0 ? [...previousNotes, UNCONFIRMED_NOTE] : previousNotes;
      if (error instanceof Cancelled) return this.updateLanes(key, { status: 'stopped', notes });
      const cause = error instanceof TimedOut ? describeTimeout(WORKER_TIMEOUT_MS) : getErrorMessage(error);
      this.updateLanes(key, { status: 'failed', error: cause, notes });
    }
  }

  private updateLanes(key: string, changes: Partial<LaneReport>): void {
    const lanes = this.result.lanes.map((each) => (getMethodKey(each.lane) === key ? { ...each, ...changes } : each));
    const result = (this.result = { ...this.result, lanes });
    const share = computeShare(lanes, result.options.steps);
    const runningLane = lanes.find(isRunning);
    const doing = !runningLane
      ? ''
      : `${runningLane.status === 'searching' ? 'Searching' : 'Shortening the replays of'} ${runningLane.label}`;
    this.host.onProgress?.({ share, doing, result });
  }
}
