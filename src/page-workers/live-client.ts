import { Cancelled, WorkerClient, WorkerDied, type Task } from '../workers/client.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import type { Scene } from '../scene/schema.ts';
import type { Commands, HostListener } from './host.ts';

/** The time that a worker may take to start loading a new scene. */
export const TIMEOUT_MS = 2000;

interface LiveListener extends Pick<HostListener, 'onFrame' | 'onLimitExceeded'> {
  /** Called at most once, and never after `close`. */
  onDeath(cause: string): void;
}

/**
 * The page's client for the live worker. A tick cannot be interrupted and can take minutes, so a worker that does not
 * start loading a new scene within TIMEOUT_MS is silently replaced.
 */
export class LiveClient {
  private readonly factory: WorkerFactory;
  private readonly listener: LiveListener;
  private worker: WorkerClient<Commands>;
  /** The latest load and all calls after it, until the worker confirms that load. They are resent to a replacement. */
  private unconfirmed: { epoch: number; calls: (() => void)[] } | undefined;
  private playbackCall: Task<Commands> | undefined;
  /** False until the first confirmation. No timeout applies while the worker's script is being fetched. */
  private hasStarted = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(factory: WorkerFactory, listener: LiveListener) {
    this.factory = factory;
    this.listener = listener;
    this.worker = this.connect();
  }

  /** Resolves to undefined if the worker ends before it replies, unless the call is resent to a replacement. */
  call<T>(task: Task<Commands, T>): Promise<T | undefined> {
    return new Promise((resolve, reject) => {
      const post = (): void =>
        void this.worker.call(task).then(resolve, (error: unknown) => {
          if (!(error instanceof Cancelled || error instanceof WorkerDied)) reject(error);
          else if (!this.unconfirmed?.calls.includes(post)) resolve(undefined);
        });
      this.unconfirmed?.calls.push(post);
      post();
    });
  }

  load(scene: Scene, epoch: number): void {
    this.unconfirmed = { epoch, calls: [] };
    void this.call((host) => host.load(scene, epoch));
    this.startTimer();
  }

  setPlayback(isPlaying: boolean, speed: number): void {
    this.playbackCall = (host) => host.setPlayback(isPlaying, speed);
    void this.call(this.playbackCall);
  }

  close(): void {
    this.unconfirmed = undefined;
    this.stopTimer();
    this.worker.stop();
  }

  private connect(): WorkerClient<Commands> {
    const listener: HostListener = {
      ...this.listener,
      onLoading: (epoch) => this.confirmLoad(epoch),
    };
    const onDeath = (cause: string): void => {
      this.close();
      this.listener.onDeath(cause);
    };
    return new WorkerClient<Commands>(this.factory, { listener, onDeath });
  }

  private confirmLoad(epoch: number): void {
    this.hasStarted = true;
    if (epoch === this.unconfirmed?.epoch) this.unconfirmed = undefined;
    this.stopTimer();
    this.startTimer();
  }

  private startTimer(): void {
    if (this.unconfirmed && this.hasStarted) this.timer ??= setTimeout(() => this.replaceWorker(), TIMEOUT_MS);
  }

  private stopTimer(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private replaceWorker(): void {
    const { calls } = this.unconfirmed!;
    this.stopTimer();
    this.worker.stop();
    this.hasStarted = false;
    this.worker = this.connect();
    if (this.playbackCall) this.worker.call(this.playbackCall).catch(() => {});
    for (const post of calls) post();
  }
}
