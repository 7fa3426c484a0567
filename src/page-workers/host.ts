import type { Remote } from 'comlink';
import type { Clock } from '../measure/clock.ts';
import type { WorkerFactory } from '../workers/factory.ts';
import { NOT_RUNNING_MESSAGE, type TraceTarget } from '../live/broad-phase-runner.ts';
import { computeMetrics, type LabMetrics } from '../live/metrics.ts';
import type { FrameView } from '../live/culling/view.ts';
import type { Lab } from '../live/lab.ts';
import type { UserCodeHost } from '../user-code/runner.ts';
import { Timeline } from '../live/time/timeline.ts';
import { hasUserMotion, loadSceneLibraries } from '../scene/lanes.ts';
import type { LiveSettings, Recording, Scene } from '../scene/schema.ts';
import { loadedEngines } from '../sim/engines/load.ts';
import { LimitError } from '../support/limits.ts';
import { isSameCode, type UserCode } from '../user-code/program.ts';
import { FrameSender, type FrameUpdate } from './frame-sender.ts';
import { LIVE_BUDGET, loadUserMovement } from './live-setup.ts';
import { Playback } from './playback.ts';

/** The time slice for a seek. Queued commands run between slices. */
const SEEK_SLICE_MS = 150;
/** Of consecutive queued commands with one of these names, only the last runs. Dragging a slider sends dozens. */
const COALESCED_COMMANDS: ReadonlySet<string> = new Set([
  'load',
  'configure',
  'dragBody',
  'setPointer',
  'setPlayback',
  'seek',
]);

/** The page's callbacks. `epoch` identifies the load, so that the page can drop messages about an earlier scene. */
export interface HostListener {
  /** The next frame is sent once the returned promise has settled. */
  onFrame(update: FrameUpdate): Promise<unknown>;
  /** The worker has started to load this scene. */
  onLoading(epoch: number): void;
  /** The scene exceeded a limit, and has stopped. */
  onLimitExceeded(epoch: number, message: string): void;
}

export type Commands = Host['commands'];

/** The live worker's loop: runs the page's commands, then playback, and offers a frame after each. */
export class Host {
  private readonly clock: Clock;
  private readonly page: Remote<HostListener>;
  private readonly userCodeHost: UserCodeHost | undefined;
  private readonly playback: Playback;
  private readonly frames: FrameSender;
  private timeline: Timeline | undefined;
  /** The movement function that the timeline has, or is waiting for. */
  private movement: { code: UserCode | undefined } | undefined;
  private epoch = 0;
  private queue: { name: string; run(): void }[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;

  /** The page's commands. They are queued, and run in order of arrival. */
  readonly commands = {
    /** Starts a scene from tick 0. */
    load: (scene: Scene, epoch: number) => {
      this.frames.view = undefined;
      this.enqueue('load', () => this.load(scene, epoch));
    },
    configure: (settings: LiveSettings) => this.enqueue('configure', () => this.configure(settings)),
    setPlayback: (isPlaying: boolean, speed: number) =>
      this.enqueue('setPlayback', () => this.playback.setState(isPlaying, speed)),
    step: () => this.enqueue('step', () => this.timeline?.play()),
    stepBack: () =>
      this.enqueue('stepBack', () => this.timeline?.seek((this.timeline.seekTarget ?? this.lab!.tick) - 1)),
    seek: (tick: number) => this.enqueue('seek', () => this.timeline?.seek(tick)),
    /** After a rewind, applies the settings of a later tick from the current tick. */
    applySettingsNow: () => this.enqueue('applySettingsNow', () => this.timeline?.applySettingsNow()),
    /** The target `all` also advances one tick. */
    setTraceTarget: (target: TraceTarget) => this.enqueue('setTraceTarget', () => this.setTraceTarget(target)),
    dragBody: (id: number, x: number, y: number) => this.enqueue('dragBody', () => this.timeline?.dragBody(id, x, y)),
    releaseBody: () => this.enqueue('releaseBody', () => this.timeline?.releaseBody()),
    /** Sets the pointer's position, in scene coordinates. */
    setPointer: (x: number, y: number) => this.enqueue('setPointer', () => this.setPointer(x, y)),
    /** Sets the buttons that are held. */
    setButtons: (buttons: number) => this.enqueue('setButtons', () => this.timeline?.setButtons(buttons)),
    /** Sets the view that frames are culled to during playback. It does not affect the run, so it is not queued. */
    setView: (view: FrameView) => this.setView(view),
    getMetrics: (): Promise<LabMetrics | undefined> =>
      new Promise((resolve) => this.enqueue('getMetrics', () => resolve(this.lab && computeMetrics(this.lab)))),
    getRecording: (): Promise<Recording | undefined> =>
      new Promise((resolve) => this.enqueue('getRecording', () => resolve(this.timeline?.recording))),
  };

  /** `factory` starts workers for the code in a scene. The page sends none that the user has not agreed to run. */
  constructor(clock: Clock, page: Remote<HostListener>, factory?: WorkerFactory) {
    this.userCodeHost = factory && { factory, onUpdate: () => this.handleUserCodeUpdate() };
    this.clock = clock;
    this.page = page;
    this.playback = new Playback(clock);
    this.frames = new FrameSender(
      clock,
      (update) => page.onFrame(update),
      () => this.scheduleUpdate(0),
    );
  }

  private enqueue(name: string, run: () => void): void {
    if (COALESCED_COMMANDS.has(name) && this.queue.at(-1)?.name === name) this.queue.pop();
    this.queue.push({ name, run });
    this.scheduleUpdate(0);
  }

  private get lab(): Lab | undefined {
    return this.timeline?.lab;
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  /** During playback, the next tick sends a frame anyway. */
  private handleUserCodeUpdate(): void {
    if (this.playback.isPlaying) return;
    this.frames.isDirty = true;
    this.scheduleUpdate(0);
  }

  private scheduleUpdate(ms: number): void {
    this.stop();
    this.timer = setTimeout(() => this.update(), ms);
  }

  private update(): void {
    try {
      while (this.queue.length > 0) {
        const { name, run } = this.queue.shift()!;
        run();
        this.frames.isDirty = true;
        if (name !== 'dragBody' && name !== 'setPointer') this.frames.invalidateMetrics();
        // The reply is posted only after this task ends, and must not wait for a slow load or tick.
        if (name === 'getRecording') return this.scheduleUpdate(0);
      }
      this.continueSeek();
      // A command's effect is sent before the next tick, which may be slow.
      this.sendFrame();
      this.advance();
      this.sendFrame();
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.lab?.close();
      this.timeline = undefined;
      void this.page.onLimitExceeded(this.epoch, error.message);
    }
    if (this.queue.length > 0 || this.timeline?.seekTarget !== undefined) this.scheduleUpdate(0);
    else if (this.timeline && this.playback.isPlaying) this.scheduleUpdate(this.playback.getDelayMs(this.timeline));
  }

  private load(scene: Scene, epoch: number): void {
    this.epoch = epoch;
    this.frames.startScene(epoch);
    void this.page.onLoading(epoch);
    // Release the old scene first, so that two large scenes are never in memory at once.
    this.lab?.close();
    this.timeline = undefined;
    this.timeline = new Timeline(scene, this.clock, LIVE_BUDGET, this.userCodeHost);
    this.movement = undefined;
    this.requestMovement();
    this.requestLibraries();
    this.playback.resetTiming();
  }

  private configure(settings: LiveSettings): void {
    this.timeline?.configure(settings);
    this.requestMovement();
    this.requestLibraries();
  }

  private setView(view: FrameView): void {
    this.frames.view = view;
    if (!this.frames.isLastFrameCulled) return;
    this.frames.isDirty = true;
    this.scheduleUpdate(0);
  }

  private setPointer(x: number, y: number): void {
    this.lab?.setPointer(x, y);
    if (!this.playback.isPlaying) this.lab?.refresh();
  }

  private setTraceTarget(target: TraceTarget): void {
    // A link to a traced tick sends this command right after its seek, which must complete first.
    if (target === 'all') this.timeline?.continueSeek();
    this.timeline?.setTraceTarget(target);
  }

  /** Loads the user's movement function into this worker. Its lanes are suspended until it is ready. */
  private requestMovement(): void {
    const { timeline } = this;
    if (!timeline || !hasUserMotion(timeline.lab.scene)) return;
    const code = timeline.lab.scene.algorithm;
    if (this.movement && isSameCode(this.movement.code, code)) return;
    const request = (this.movement = { code });
    timeline.setMovement(code === undefined ? NOT_RUNNING_MESSAGE : 'Starting your movement…');
    if (code === undefined) return;
    void loadUserMovement(code, this.clock).then((movement) =>
      this.enqueue('movement', () => this.movement === request && this.timeline?.setMovement(movement)),
    );
  }

  /** Loads the libraries and engines that the lanes need. Once one has loaded, its lanes start and warm-up restarts. */
  private requestLibraries(): void {
    if (!this.lab) return;
    void loadSceneLibraries(this.lab.scene).then((hasLoadedAny) => {
      if (hasLoadedAny) this.enqueue('engines', () => this.startEngines());
      // A queued change reconfigures the lab anyway, and must not be reverted.
      const isChanging = this.queue.some(({ name }) => name === 'configure' || name === 'load');
      if (hasLoadedAny && this.lab && !isChanging) this.commands.configure(this.lab.scene);
    });
  }

  private startEngines(): void {
    const waiting = this.lab?.runs
      .filter(({ world }) => world.status.isWaiting)
      .map(({ segment }) => segment.method.motion);
    this.timeline?.replayLanes(waiting?.filter((motion) => loadedEngines.has(motion)) ?? []);
  }

  /** A long seek runs in time slices, so that its progress is drawn and another seek can replace it. */
  private continueSeek(): void {
    const { timeline, clock } = this;
    if (timeline?.seekTarget === undefined) return;
    const startMs = clock.now();
    timeline.continueSeek(() => clock.now() - startMs < SEEK_SLICE_MS);
    this.frames.isDirty = true;
    this.playback.resetTiming();
  }

  private advance(): void {
    const { timeline } = this;
    if (timeline && timeline.seekTarget === undefined && this.playback.advance(timeline)) this.frames.isDirty = true;
  }

  private sendFrame(): void {
    if (this.timeline) this.frames.sendIfDue(this.timeline, this.playback);
  }
}
