/** A rollout restores an archive entry and plays random input from it. This file chooses the input and its duration. */
import type { Random } from '../../support/random.ts';
import type { ArchiveEntry } from './archive.ts';
import { InputPolicy } from './input-policy.ts';
import { toInputRuns, type InputSequence } from './input-sequence.ts';
import { PHASE_MULTIPLIER, RolloutRecorder, type RolloutOptions } from './rollout-recorder.ts';
import type { SearchArea } from './search-area.ts';
import { ReplayDivergedError, type AuditTarget } from './target.ts';

/** In seconds: the length of a rollout, and its maximum extension while the hero is airborne or leaving the level. */
const ROLLOUT_SECONDS = 1.5;
const MAX_EXTENSION_SECONDS = 10;
/** The probability that a rollout near a moving platform begins by waiting or riding. */
const WAIT_PROBABILITY = 0.5;
/** For a game whose timers are unknown: the probability of a rollout that begins by waiting, and of a long rollout. */
const UNKNOWN_TIMERS = { waitProbability: 0.05, longProbability: 0.01, longSeconds: 20 };
/** The maximum number of ticks between two yields. */
export const YIELD_INTERVAL = 64;

export class RolloutRunner {
  readonly recorder: RolloutRecorder;

  private readonly target: AuditTarget;
  private readonly area: SearchArea;
  private readonly random: Random;
  private readonly policy: InputPolicy;
  private readonly options: RolloutOptions;

  constructor(target: AuditTarget, area: SearchArea, random: Random, options: RolloutOptions) {
    this.target = target;
    this.area = area;
    this.random = random;
    this.options = options;
    this.recorder = new RolloutRecorder(target, area, options);
    this.policy = new InputPolicy(random, target.buttonMasks, area.hasGround, target.tickRate);
  }

  /** Plays `input` on a new game as a rollout, whatever steps remain. */
  *runScriptedRollout(input: InputSequence): Generator<void> {
    yield* this.target.restart();
    this.recorder.resumeFrom(undefined);
    for (const { buttons, ticks } of toInputRuns(input)) {
      for (let tick = 0; tick < ticks; tick++) {
        if (!this.recorder.playTick(buttons)) return;
        if (this.recorder.stepCount % YIELD_INTERVAL === 0) yield;
      }
    }
  }

  /** The first rollout presses nothing, until the hero has landed and every timed event has happened. */
  *runIdleRollout(): Generator<void> {
    const { target, recorder } = this;
    const maxTicks = this.options.maxSteps / 4;
    yield* target.restart();
    recorder.recordInitialState();
    const lastEventTick = Math.min(target.game.instrumentation?.lastTimedEventTick ?? 0, maxTicks);
    const landingTimeout = Math.max(lastEventTick, Math.min(MAX_EXTENSION_SECONDS * target.tickRate, maxTicks));
    while (target.tick < (recorder.startCell ? lastEventTick : landingTimeout) && recorder.playTick(0))
      if (recorder.stepCount % YIELD_INTERVAL === 0) yield;
  }

  /** Throws `ReplayDivergedError` if replaying `entry.input` does not end in `entry.cell`. */
  *runRollout(entry: ArchiveEntry): Generator<void> {
    const { target, random } = this;
    let duration = ROLLOUT_SECONDS * target.tickRate;
    const hasUnknownTimers = !target.game.instrumentation;
    if (hasUnknownTimers && random.next() < UNKNOWN_TIMERS.longProbability)
      duration = UNKNOWN_TIMERS.longSeconds * target.tickRate;
    entry.rolloutCount++;
    if (entry.checkpoint) target.restoreCheckpoint(entry.checkpoint);
    else {
      // Replaying then takes at most half of the steps.
      duration = Math.max(duration, entry.input.tick);
      yield* this.replayEntry(entry);
    }
    this.recorder.resumeFrom(entry);
    this.policy.beginRollout();
    const shouldWait = hasUnknownTimers
      ? random.next() < UNKNOWN_TIMERS.waitProbability
      : entry.variant >= PHASE_MULTIPLIER && random.next() < WAIT_PROBABILITY;
    yield* this.playRandomInput(duration, shouldWait);
  }

  /** Restarts the target and plays `input`, recording nothing. */
  *replayInput(input: InputSequence): Generator<void> {
    const { target } = this;
    yield* target.restart();
    for (const { buttons, ticks } of toInputRuns(input)) {
      for (let tick = 0; tick < ticks; tick++) {
        target.step(buttons);
        if (target.stepCount % YIELD_INTERVAL === 0) yield;
      }
    }
  }

  private *replayEntry({ input, cell }: ArchiveEntry): Generator<void> {
    const { target, area } = this;
    this.recorder.stepCount = Math.min(this.options.maxSteps, this.recorder.stepCount + input.tick);
    this.recorder.replayedStepCount += input.tick;
    yield* this.replayInput(input);
    const column = area.toCellIndex(target.x);
    const row = area.toCellIndex(target.y);
    if (target.isPresent && (column !== cell.column || row !== cell.row)) {
      throw new ReplayDivergedError(input, `expected cell (${cell.column}, ${cell.row}), got (${column}, ${row})`);
    }
  }

  /** Plays for `duration` ticks, and then keeps the last buttons held while `isInTransit` is true. */
  private *playRandomInput(duration: number, beginsByWaiting: boolean): Generator<void> {
    const { target, random } = this;
    const endTick = target.tick + duration;
    const maxTick = endTick + MAX_EXTENSION_SECONDS * target.tickRate;
    const jumpMask = this.area.hasGround ? target.buttonMasks.up : 0;
    let { buttons } = this.target.input;
    let shouldWait = beginsByWaiting;
    for (;;) {
      const run = shouldWait
        ? { buttons: 0, ticks: Math.ceil(random.next() * 2 * duration) }
        : this.policy.chooseRun(buttons);
      shouldWait = false;
      const isExtension = target.tick >= endTick;
      if (isExtension && (!this.isInTransit || target.tick >= maxTick)) return;
      buttons = isExtension ? buttons & ~jumpMask : run.buttons;
      for (let tick = 1; tick <= run.ticks; tick++) {
        if (this.recorder.stepCount >= this.options.maxSteps || !this.recorder.playTick(buttons)) return yield;
        if (isExtension && !this.isInTransit) break;
        if (tick % YIELD_INTERVAL === 0) yield;
      }
      yield;
    }
  }

  /** Whether the hero is moving, and is airborne or outside the level. */
  private get isInTransit(): boolean {
    const { isPresent, velocityX, velocityY } = this.target;
    return isPresent && !this.recorder.isStanding && (velocityX !== 0 || velocityY !== 0);
  }
}
