/**
 * Go-Explore (Lu, Georgescu and Verwey, arXiv 2209.00570): archive the best state of each cell that the hero has reached,
 * select a rarely explored one, and run a rollout of random input from it. This file schedules the rollouts.
 */
import { Random } from '../../support/random.ts';
import { GameError } from '../game.ts';
import type { ArchiveEntry } from './archive.ts';
import type { InputSequence } from './input-sequence.ts';
import type { RolloutOptions, RolloutRecorder } from './rollout-recorder.ts';
import { RolloutRunner } from './rollout.ts';
import type { SearchArea } from './search-area.ts';
import { SoftlockSearch } from './softlocks.ts';
import { ReplayDivergedError, type AuditTarget } from './target.ts';
import { findTraps, listEscapeEntries, listStandingEntries, type Trap } from './traps.ts';

/** The number of times per search that traps are recomputed. */
const TRAP_UPDATE_COUNT = 25;
/** The fraction of rollouts that start inside a suspected trap, while there is one. */
const ESCAPE_FRACTION = 0.25;
/** If the target may have hidden state: the steps replayed to verify checkpoints, as a fraction of those searched. */
const VERIFICATION_FRACTION = 0.05;
/** The fraction of rollouts that start from the highest `progress`. After a win, coverage matters more. */
const PROGRESS_FRACTION = { beforeWin: 0.8, afterWin: 0.2 };
/** Before a win, progress has stalled after this many steps without a higher priority. */
const STALL_STEPS = 80_000;
/** The number of rollouts ending in a collision fault that are replayed to test whether a solid had changed. */
const MAX_SOLID_CHECKS = 16;

export interface SearchOptions extends RolloutOptions {
  seed: number;
  /** A saved solution, which is played first. */
  solution: InputSequence | undefined;
}

export class Search {
  readonly recorder: RolloutRecorder;
  readonly options: SearchOptions;
  readonly softlockSearch: SoftlockSearch;
  traps: Trap[] = [];
  /** The part of `options.solution` up to its win, if it wins. */
  savedWin: InputSequence | undefined;

  private readonly target: AuditTarget;
  private readonly runner: RolloutRunner;
  private readonly random: Random;
  private readonly maxSteps: number;
  private readonly verifiesCheckpoints: boolean;
  private escapeEntries: ArchiveEntry[] = [];
  private verifiedSteps = 0;
  private solidCheckCount = 0;
  /** The archive's `topPriority`, and the step at which it last changed. */
  private lastAdvance = { priority: NaN, step: 0 };

  constructor(target: AuditTarget, area: SearchArea, options: SearchOptions) {
    this.options = options;
    this.softlockSearch = new SoftlockSearch(target, area, options);
    this.target = target;
    this.random = new Random(options.seed);
    this.maxSteps = options.maxSteps;
    this.verifiesCheckpoints = options.usesCheckpoints && target.mayHaveHiddenState;
    this.runner = new RolloutRunner(target, area, this.random, options);
    this.recorder = this.runner.recorder;
  }

  /** Yields frequently. Throws `ReplayDivergedError` if the game has state that its checkpoints omit. */
  *run(): Generator<void> {
    try {
      yield* this.runRollouts();
      if (this.options.graph && this.recorder.winningInput) yield* this.softlockSearch.run(this.recorder.archive);
    } catch (error) {
      if (!(error instanceof GameError && this.verifiesCheckpoints)) throw error;
      // A restore can invalidate user state, so replay from tick 0. A real error is thrown again.
      const { input } = this.target;
      yield* this.runner.replayInput(input);
      throw new ReplayDivergedError(input, `expected the error "${error.message}"`);
    }
  }

  updateTraps(): void {
    const { archive, startCell } = this.recorder;
    // A hero that is stranded outside the level is reported as `leftLevel` instead.
    this.traps = findTraps(archive, startCell).filter(({ component }) =>
      component.some((cell) => listStandingEntries(cell).some(({ exitPoint }) => !exitPoint)),
    );
    this.escapeEntries = listEscapeEntries(archive, this.traps);
  }

  private *runRollouts(): Generator<void> {
    const { runner, recorder, maxSteps } = this;
    let nextTrapUpdate = 0;
    yield* runner.runIdleRollout();
    if (this.options.solution) {
      yield* runner.runScriptedRollout(this.options.solution);
      if (this.target.status === 'won') this.savedWin = this.target.input;
    }
    while (recorder.stepCount < maxSteps) {
      if (recorder.stepCount >= nextTrapUpdate) {
        nextTrapUpdate += maxSteps / TRAP_UPDATE_COUNT;
        this.updateTraps();
      }
      yield* runner.runRollout(this.selectEntry());
      if (!recorder.winningInput) this.handleStall();
      if (this.shouldCheckSolids) yield* this.checkSolids();
      if (this.verifiesCheckpoints && this.verifiedSteps < VERIFICATION_FRACTION * recorder.stepCount)
        yield* this.verifyLastRollout();
    }
  }

  private handleStall(): void {
    const { archive, stepCount } = this.recorder;
    const isStalled = stepCount - this.lastAdvance.step >= STALL_STEPS;
    if (isStalled) archive.boostMissingSites();
    if (isStalled || archive.topPriority !== this.lastAdvance.priority)
      this.lastAdvance = { priority: archive.topPriority, step: stepCount };
  }

  private get shouldCheckSolids(): boolean {
    const { hasTunnelled, isTunnellingTerminal, game } = this.target;
    return hasTunnelled && isTunnellingTerminal && !game.instrumentation && this.solidCheckCount < MAX_SOLID_CHECKS;
  }

  /** A door that closes behind a fast hero looks like tunnelling. In such a game, rollouts must continue past it. */
  private *checkSolids(): Generator<void> {
    const { target } = this;
    this.solidCheckCount++;
    target.tracksSolidChanges = true;
    yield* this.runner.replayInput(target.input);
    target.tracksSolidChanges = false;
    target.isTunnellingTerminal = target.hasTunnelled;
  }

  private selectEntry(): ArchiveEntry {
    const { random, escapeEntries } = this;
    const isEscape = escapeEntries.length > 0 && random.next() < ESCAPE_FRACTION;
    if (isEscape) return escapeEntries[Math.floor(random.next() * escapeEntries.length)];
    const { archive, winningInput } = this.recorder;
    return archive.selectEntry(random, winningInput ? PROGRESS_FRACTION.afterWin : PROGRESS_FRACTION.beforeWin);
  }

  /** Replays the last rollout's whole input from tick 0, which must end in an equal state. */
  private *verifyLastRollout(): Generator<void> {
    const { input } = this.target;
    const expected = this.target.hashState();
    yield* this.runner.replayInput(input);
    this.verifiedSteps += input.tick;
    const actual = this.target.hashState();
    if (actual !== expected) throw new ReplayDivergedError(input, `expected ${expected}, got ${actual}`);
  }
}
