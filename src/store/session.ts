import type { StoreApi } from 'zustand/vanilla';
import type { TraceTarget } from '../live/broad-phase-runner.ts';
import type { FrameView } from '../live/culling/view.ts';
import type { LabMetrics } from '../live/metrics.ts';
import { applyRecordingDelta } from '../live/time/recording-delta.ts';
import type { Task } from '../workers/client.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import type { Scene } from '../scene/schema.ts';
import type { FrameUpdate } from '../page-workers/frame-sender.ts';
import type { Commands } from '../page-workers/host.ts';
import { LiveClient } from '../page-workers/live-client.ts';
import { getLiveCode, replaceSceneCode } from './algorithm.ts';
import { hasInput } from './recording.ts';
import { areLanesVisible, type LabState, type RunState } from './state.ts';
import { createRunState, pickWorkingState } from './workspace.ts';
import { isSameCode, type UserCode } from '../user-code/program.ts';

/** A worker that exits twice within this interval is not restarted automatically, which prevents a crash loop. */
const MIN_RESTART_GAP_MS = 3000;

/** The bodies × ticks that are replayed to resume a scene that was merely playing. More would be a noticeable wait. */
const MAX_RESUMED_BODY_TICKS = 2_000_000;
/** A tick's fixed cost, in bodies. */
const TICK_OVERHEAD_BODIES = 100;

/** Undefined outside a browser. */
const page: Document | undefined = globalThis.document;

const isRunning = (state: LabState): boolean => state.playing && areLanesVisible(state) && !page?.hidden;
const getTraceSubject = ({ stepping, selected }: LabState): TraceTarget =>
  stepping === null ? (selected?.id ?? null) : 'all';

/** Synchronizes the live worker with the store: state changes become commands, and frames become state. */
export class Session {
  private readonly store: StoreApi<LabState>;
  private readonly factory: WorkerFactory;
  private readonly unsubscribe: () => void;
  private worker: LiveClient | undefined;
  private lastExitMs = -Infinity;
  /** The last state whose scene ran. It is restored if the worker rejects a new scene. */
  private lastValidState: LabState | undefined;
  /** The run has ended with an error, so Play must load the scene again. */
  private isStopped = false;
  private hasTraced = false;
  /** The user code that the worker has been sent, or null if it has been sent several. */
  private sentCode: UserCode | null | undefined;
  /** As of the latest frame. During a seek, its tick is the seek's target. */
  private run: RunState;
  /** The seeks that the worker has not acknowledged. Until it has, its frames predate them. */
  private pendingSeekCount = 0;
  /** The run that the next load resumes. If undefined, the load starts from the store's scene. */
  private runToResume: RunState | undefined;
  /** The view that the worker has been sent. */
  private view: FrameView | undefined;
  /** Settles at the first animation frame after the latest frame's arrival. */
  private nextRedraw: Promise<unknown> = Promise.resolve();

  constructor(store: StoreApi<LabState>, factory: WorkerFactory) {
    this.store = store;
    this.factory = factory;
    this.unsubscribe = store.subscribe((state, previous) => this.forwardChanges(state, previous));
    page?.addEventListener('visibilitychange', this.sendPlaybackState);
    this.run = createRunState(store.getState().scene);
    this.load();
  }

  send(command: Task<Commands>): void {
    void this.worker?.call(command);
  }

  seek(tick: number): void {
    if (!this.worker) return;
    this.run = { ...this.run, tick };
    this.pendingSeekCount++;
    void this.worker.call((host) => host.seek(tick)).finally(() => this.pendingSeekCount--);
  }

  setView(view: FrameView): void {
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    this.view = view;
    this.send((host) => host.setView(view));
  }

  /** Applies `changes` and starts the scene again: at `run` if one is given, and otherwise at tick 0. */
  restart(run: RunState | undefined, changes: Partial<LabState>): void {
    this.runToResume = run;
    this.store.setState({ stepping: null, ...changes, epoch: this.store.getState().epoch + 1 });
  }

  getRun(): RunState {
    return this.run;
  }

  /** Resuming replays every tick, so a long run that was playing with no input resumes at tick 0 of its timeline. */
  getResumableRun(): RunState {
    const state = this.store.getState();
    const { tick, recording } = this.run;
    const bodyTicks = tick * (TICK_OVERHEAD_BODIES + (state.frame?.worlds[0]?.totalCount ?? 0));
    const isTickChosen = !state.playing || !areLanesVisible(state) || hasInput(recording);
    return isTickChosen || bodyTicks <= MAX_RESUMED_BODY_TICKS ? this.run : { ...this.run, tick: 0 };
  }

  /** The scene at tick 0, with the recording of the user's input since. */
  getRecordedScene(): Scene {
    const { scene } = this.store.getState();
    return { ...scene, bodies: this.getStartingBodies(), recording: this.run.recording, expect: [] };
  }

  /** The scene's bodies, with each dragged static body where it was when the run started. */
  private getStartingBodies(): Scene['bodies'] {
    const { bodies } = this.store.getState().scene;
    const initialBodies = this.run.bodies;
    if (bodies === initialBodies) return bodies;
    return bodies.map((body, index) =>
      body === initialBodies[index] ? body : { ...body, shape: initialBodies[index].shape },
    );
  }

  /**
   * Queries the worker, because the store's metrics may predate the last scene change. A stopped run uses the store's.
   */
  async getComparison(): Promise<{ scene: Scene; metrics: LabMetrics }> {
    const state = this.store.getState();
    const scene = this.getRecordedScene();
    const [metrics, recording] = await Promise.all([
      this.worker?.call((host) => host.getMetrics()),
      this.worker?.call((host) => host.getRecording()),
    ]);
    return { scene: { ...scene, recording: recording ?? scene.recording }, metrics: metrics ?? state.metrics! };
  }

  close(): void {
    this.unsubscribe();
    page?.removeEventListener('visibilitychange', this.sendPlaybackState);
    this.worker?.close();
  }

  private readonly sendPlaybackState = (): void => {
    const state = this.store.getState();
    this.worker?.setPlayback(isRunning(state), state.speed);
  };

  private load(): void {
    const state = this.store.getState();
    const { scene, epoch, selected, aim, buttons } = state;
    this.isStopped = false;
    // After tracing, the JIT keeps the trace branches and the code stays a few percent slower.
    const isDeoptimized = this.hasTraced && !selected;
    // User code can stay in the worker's globals, and must not see a scene that it is not meant to run on.
    const hasStaleCode = this.sentCode === null || (this.sentCode && !isSameCode(this.sentCode, getLiveCode(state)));
    if (isDeoptimized || hasStaleCode) {
      this.worker?.close();
      this.worker = undefined;
      this.hasTraced = false;
    }
    this.sentCode = getLiveCode(state);
    if (!this.worker) {
      this.worker = new LiveClient(this.factory, {
        onFrame: (update) => this.handleFrame(update),
        onLimitExceeded: (rejectedEpoch, message) =>
          rejectedEpoch === this.store.getState().epoch && this.handleRejection(message),
        onDeath: (cause) => this.handleWorkerExit(cause),
      });
      this.sendPlaybackState();
    }
    this.run = this.runToResume ?? createRunState(scene);
    this.runToResume = undefined;
    const { tick, recording } = this.run;
    this.worker.load(
      replaceSceneCode({ ...scene, bodies: this.getStartingBodies(), recording }, getLiveCode(state)),
      epoch,
    );
    // The new scene may have another camera, and the worker may be a new one. The next redraw sends the view.
    this.view = undefined;
    if (tick > 0) this.seek(tick);
    if (selected) this.send((host) => host.setTraceTarget(selected.id));
    if (aim) this.send((host) => host.setPointer(...aim));
    if (buttons) this.send((host) => host.setButtons(buttons));
  }

  private forwardChanges(state: LabState, previous: LabState): void {
    const { playing, speed, aim } = state;
    const code = getLiveCode(state);
    const { lanes, compare, job, algorithm } = replaceSceneCode(state.scene, code);
    if (isRunning(state) !== isRunning(previous) || speed !== previous.speed) this.sendPlaybackState();
    // A rewind releases all buttons, so those that are still held are sent again when playback resumes.
    if (state.buttons !== previous.buttons || (state.buttons && playing && !previous.playing))
      this.send((host) => host.setButtons(state.buttons));
    if (aim && aim !== previous.aim) this.send((host) => host.setPointer(...aim));
    if (state.epoch !== previous.epoch || (this.isStopped && playing && !previous.playing)) this.load();
    else if (
      lanes !== previous.scene.lanes ||
      compare !== previous.scene.compare ||
      job !== previous.scene.job ||
      !isSameCode(code, getLiveCode(previous))
    ) {
      if (code !== undefined)
        this.sentCode = this.sentCode === undefined || isSameCode(this.sentCode, code) ? code : null;
      this.send((host) => host.configure({ lanes, compare, job, algorithm }));
    }
    this.hasTraced ||= getTraceSubject(state) !== null;
    if (getTraceSubject(state) !== getTraceSubject(previous))
      this.send((host) => host.setTraceTarget(getTraceSubject(state)));
    // A scene that runs the user's code is saved and shared with it.
    if (algorithm && !state.scene.algorithm) this.store.setState({ scene: { ...state.scene, algorithm } });
  }

  private handleFrame(update: FrameUpdate): Promise<unknown> {
    const { epoch, frame, recording, seekTarget, metrics, history, realTimeRatio } = update;
    const state = this.store.getState();
    // The worker sends another frame once this settles. One frame may await its redraw while the worker creates the next,
    // so a slow display builds no queue.
    const previousRedraw = this.nextRedraw;
    this.nextRedraw = new Promise((resolve) => requestAnimationFrame(resolve));
    if (epoch !== state.epoch) return previousRedraw;
    this.lastValidState = state;
    const events = this.run.recording?.events ?? [];
    const tick = this.pendingSeekCount > 0 ? this.run.tick : (seekTarget ?? frame.tick);
    this.run = { ...this.run, recording: applyRecordingDelta(events, recording), tick };
    this.store.setState(metrics ? { frame, metrics, history, realTimeRatio } : { frame });
    return previousRedraw;
  }

  private handleRejection(message: string): void {
    const { lastValidState, store } = this;
    const { scene: rejectedScene } = store.getState();
    if (!lastValidState || lastValidState.scene === rejectedScene) {
      this.isStopped = true;
      return store.setState({ playing: false, notice: `${message}. The run has stopped.` });
    }
    const notice = `${message}. The scene before it is back.`;
    this.restart(undefined, { ...pickWorkingState(lastValidState), notice });
  }

  private handleWorkerExit(cause: string): void {
    const now = performance.now();
    const isCrashLoop = now - this.lastExitMs < MIN_RESTART_GAP_MS;
    this.lastExitMs = now;
    this.worker = undefined;
    this.store.setState({ stepping: null });
    if (isCrashLoop) {
      this.isStopped = true;
      this.store.setState({
        playing: false,
        notice: `The simulation stopped again (${cause}). Your scene is kept: Restart tries once more.`,
      });
      return;
    }
    this.store.setState({ notice: `The simulation stopped (${cause}) and has been restarted. Your scene is kept.` });
    this.runToResume = { ...this.run, tick: 0 };
    this.load();
  }
}
