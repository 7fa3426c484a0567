/**
 * A lab that can seek. The simulation is deterministic, so any tick is reproduced exactly by loading the keyframe
 * before it and replaying the input log. New input at a past tick discards the later history. A new method does not, so
 * the same input can be replayed with it.
 */
import { USER_MOTION } from '../../catalog/motion-options.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import type { LiveSettings, RecordedEvent, Recording, Scene } from '../../scene/schema.ts';
import { LIMITS } from '../../support/limits.ts';
import { encodeButtons, decodeButtons } from '../../sim/input.ts';
import type { OwnMovement } from '../../sim/own-movement.ts';
import { STOPPED_CLOCK, type Clock } from '../../measure/clock.ts';
import type { Budget, TraceTarget } from '../broad-phase-runner.ts';
import { Lab } from '../lab.ts';
import type { UserCodeHost } from '../../user-code/runner.ts';
import { Keyframes } from './keyframes.ts';
import { InputLog } from './input-log.ts';

const KEYFRAME_INTERVAL = 30;
/** The product of bodies and ticks that can be replayed without a noticeable delay. */
const MAX_REPLAYED_BODY_TICKS = 200_000;

export class Timeline {
  readonly lab: Lab;
  readonly keyframes = new Keyframes();
  /** The highest tick reached. */
  end: number;
  /** The target tick of the seek in progress. */
  seekTarget: number | undefined;
  /** The last tick before the input log was full. Playback continues, but later ticks cannot be replayed. */
  logEnd = Infinity;

  private inputLog: InputLog;
  /** The buttons held now, and those pressed at any time since the last tick. */
  private keys: { held: number; tapped: number } | undefined;
  private isDragging = false;
  private hasKeyEvents: boolean;

  /** Without `savesSnapshots`, it needs less memory, and a seek creates each simulation again and replays it. */
  constructor(scene: Scene, clock: Clock, budget?: Budget, userCodeHost?: UserCodeHost, savesSnapshots = true) {
    const { ticks = 0, events = [] } = scene.recording ?? {};
    this.lab = new Lab(scene, clock, budget, userCodeHost, savesSnapshots);
    this.inputLog = new InputLog(events);
    this.hasKeyEvents = events.some((event) => 'hold' in event);
    this.end = Math.max(ticks, events.at(-1)?.tick ?? 0);
    if (this.replayEvents()) this.lab.refresh();
  }

  /** Creates a timeline for a caller that only plays forward, and neither times nor limits its lanes. */
  static createForwardOnly(scene: Scene): Timeline {
    return new Timeline(scene, STOPPED_CLOCK, undefined, undefined, false);
  }

  /** Whether user input has replaced the scene's scripted input. The scene then stops looping. */
  get isDriven(): boolean {
    return this.hasKeyEvents || this.keys !== undefined;
  }

  /** The source of the buttons. Both recorded and scripted input count as `recording`. */
  get driver(): 'user' | 'recording' | null {
    if (this.keys) return 'user';
    return (this.hasKeyEvents ? this.lab.tick < this.end : this.lab.scene.input.length > 0) ? 'recording' : null;
  }

  /** Whether the recording holds keys or drags. */
  get hasInput(): boolean {
    return this.inputLog.events.length > 0;
  }

  /** Runs one tick, or returns to tick 0 if a looping scene has reached its end. */
  play(): void {
    const { lab } = this;
    if (this.isDriven || lab.tick < (lab.scene.playback.loop ?? Infinity)) return this.step();
    // Static bodies stay where they were dragged.
    const staticDrags = this.inputLog.extractFinalDrags((id) => lab.setup.bodies.at(id)?.kind === 'static');
    if (JSON.stringify(staticDrags.events) !== JSON.stringify(this.inputLog.events)) this.truncateAfter(0);
    this.inputLog = staticDrags;
    lab.restartLoop();
    this.replayEvents();
    lab.refresh();
  }

  step(): void {
    this.seekTarget = undefined;
    this.recordUserInput();
    this.lab.step();
    if (this.finishTick()) this.lab.refresh();
  }

  /** Runs measured ticks until `tick` is reached. */
  runTo(tick: number): Lab {
    while (this.lab.tick < tick) this.step();
    return this.lab;
  }

  /** Starts a seek to `tick`. `continueSeek` replays the ticks up to it. */
  seek(tick: number): void {
    const { lab } = this;
    const { worlds } = lab;
    const isPastLog = lab.tick > this.logEnd;
    this.seekTarget = Math.max(0, Math.min(this.end, this.logEnd, tick));
    this.keys = undefined;
    // The previous tick is replayed too, so that its counts and the tiles that it read are available.
    const keyframe = this.keyframes.findLatest(this.seekTarget - 1, worlds.chains);
    if (worlds.areSynchronized && lab.tick <= this.seekTarget && lab.tick >= (keyframe?.tick ?? 0)) return;
    lab.load(keyframe);
    if (isPastLog) this.truncateAfter(this.logEnd);
    this.logEnd = Infinity;
    worlds.buttons = this.inputLog.getButtons(lab.tick);
    this.replayEvents();
  }

  /** Replays ticks until the seek is complete or `shouldContinue` returns false. */
  continueSeek(shouldContinue = (): boolean => true): void {
    const { lab, seekTarget } = this;
    if (seekTarget === undefined) return;
    while (lab.tick < seekTarget) {
      lab.replayTick();
      this.finishTick();
      if (!shouldContinue()) break;
    }
    if (lab.tick >= seekTarget) this.seekTarget = undefined;
    lab.refresh();
  }

  /** Sets the buttons of every lane, from the next tick on. */
  setButtons(buttons: number): void {
    if (this.keys || buttons !== 0) this.keys = { held: buttons, tapped: buttons | (this.keys?.tapped ?? 0) };
  }

  /** Moves body `id` to a point in every simulation, and holds it there. */
  dragBody(id: number, ...to: Point): void {
    this.isDragging = true;
    this.record({ tick: this.lab.tick, drag: id, to });
    this.lab.refresh();
  }

  releaseBody(): void {
    if (this.isDragging) this.record({ tick: this.lab.tick, drop: true });
    this.isDragging = false;
  }

  configure(settings: LiveSettings): void {
    const { lab } = this;
    const { tick } = lab;
    // A looping scene is short and its first ticks matter most, so a new method applies from tick 0.
    const isShort = Boolean(lab.scene.playback.loop) && tick * lab.setup.bodies.length <= MAX_REPLAYED_BODY_TICKS;
    lab.configure(settings, isShort && !this.isDriven ? 0 : tick);
    if (lab.worlds.areSynchronized) return;
    this.seek(isShort ? tick : 0);
    this.continueSeek();
  }

  /** Sets the user's movement function, or the reason why there is none, and replays the lanes that use it. */
  setMovement(movement: OwnMovement | string): void {
    const { lab } = this;
    lab.setup.ownMovement = typeof movement === 'string' ? undefined : movement;
    lab.setup.whyNoMovement = typeof movement === 'string' ? movement : undefined;
    this.replayLanes([USER_MOTION]);
  }

  /** Replays the lanes that use one of `motions` from tick 0 to the current tick. Call when their code has loaded. */
  replayLanes(motions: readonly string[]): void {
    const { lab } = this;
    const chains = lab.worlds.chains.filter(({ method }) => motions.includes(method.motion));
    if (chains.length === 0) return;
    for (const segment of chains) segment.truncateAfter(0);
    const { keys } = this;
    lab.worlds.areSynchronized = false;
    this.seek(this.seekTarget ?? lab.tick);
    this.keys = keys;
    if (this.seekTarget === 0) this.continueSeek();
  }

  /** Sets the trace target. `all` also advances one tick, or two if the first loops back to tick 0. */
  setTraceTarget(target: TraceTarget): void {
    const { lab } = this;
    lab.traceTarget = target;
    if (target !== 'all') return;
    const { tick } = lab;
    this.play();
    if (lab.tick <= tick) this.play();
  }

  /**
   * After a rewind, applies every lane's current settings from this tick, instead of the later one at which they were
   * set.
   */
  applySettingsNow(): void {
    this.lab.worlds.applyPendingSegments();
    this.lab.refresh();
  }

  get recording(): Recording {
    return {
      ticks: Math.min(this.end, this.logEnd),
      events: this.inputLog.events,
      earlier: this.lab.worlds.earlierMethods,
    };
  }

  /** Call before a tick. Logs the user's buttons and the end of a drag, where they differ from the replayed state. */
  private recordUserInput(): void {
    const { lab, keys } = this;
    const { tick } = lab;
    const isAtEnd = tick >= this.end;
    if (keys || this.isDragging) this.truncateAfter(tick);
    let { buttons } = lab.worlds;
    if (keys) buttons = keys.held | keys.tapped;
    else if (isAtEnd && buttons) buttons = 0;
    if (buttons !== undefined && buttons !== lab.worlds.buttons) this.record({ tick, hold: decodeButtons(buttons) });
    const heldId = lab.runs[0].world.dragging?.heldId ?? -1;
    if (isAtEnd && heldId >= 0 && !this.isDragging) this.record({ tick, drop: true });
    if (keys) keys.tapped = 0;
  }

  private record(event: RecordedEvent): void {
    this.seekTarget = undefined;
    this.truncateAfter(event.tick);
    if (this.inputLog.events.length >= LIMITS.recordedEvents) this.logEnd = Math.min(this.logEnd, event.tick - 1);
    else this.inputLog.add(event);
    this.hasKeyEvents ||= 'hold' in event;
    this.applyEvent(event);
  }

  private truncateAfter(tick: number): void {
    if (tick >= this.end) return;
    this.end = tick;
    this.inputLog.truncateAfter(tick);
    this.keyframes.truncateAfter(tick);
    this.lab.worlds.applyPendingSegments();
    for (const lastSegment of this.lab.worlds.chains)
      for (const segment of lastSegment.chain) segment.truncateAfter(tick);
  }

  /** Call after a tick. Saves a keyframe if one is due, and returns whether a logged drag has moved a body. */
  private finishTick(): boolean {
    const { lab, keyframes } = this;
    const { tick } = lab;
    this.end = Math.max(this.end, tick);
    if (lab.worlds.savesSnapshots && tick % KEYFRAME_INTERVAL === 0) {
      const existing = keyframes.findLatest(tick, lab.worlds.chains);
      if (existing?.tick !== tick || lab.hasIndexMissingFrom(existing)) keyframes.add(lab.save());
    }
    return this.replayEvents();
  }

  private replayEvents(): boolean {
    const events = this.inputLog.getEvents(this.lab.tick);
    for (const event of events) this.applyEvent(event);
    return events.some((event) => 'drag' in event);
  }

  private applyEvent(event: RecordedEvent): void {
    if ('hold' in event) this.lab.worlds.buttons = encodeButtons(event.hold);
    else if ('drag' in event) {
      this.lab.prepareForDrag();
      for (const { world } of this.lab.runs) world.dragging?.hold(event.drag, ...event.to);
    } else for (const { world } of this.lab.runs) world.dragging?.release();
  }
}
