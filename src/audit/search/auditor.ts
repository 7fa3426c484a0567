/** The audit of one game: the search, and then a confirmed, minimized input for each finding. */
import { formatCount } from '../../support/format.ts';
import { GameError, type Goal } from '../game.ts';
import { formatPosition } from '../report/format-findings.ts';
import type { Archive } from './archive.ts';
import {
  collectCandidates,
  createGoalCandidate,
  createUnwinnableCandidate,
  createWinCandidate,
  removeDuplicateSoftlocks,
  type Candidate,
  type FindingCandidate,
} from './candidates.ts';
import { diagnoseDivergence } from './divergence.ts';
import { EMPTY_INPUT, toInputRuns, type InputSequence } from './input-sequence.ts';
import { Layers } from './layers.ts';
import { Minimizer, type Reproduction } from './minimizer.ts';
import { PickupSites } from './pickup-sites.ts';
import type { SearchArea } from './search-area.ts';
import { Search } from './search.ts';
import { StateGraph } from './state-graph.ts';
import { ReplayDivergedError, type AuditTarget } from './target.ts';

/** The step budget for minimizing, as a fraction of the search's. */
const MINIMIZE_FRACTION = 0.25;

const HIDDEN_STATE_NOTE =
  'The code keeps state between moves, so each try was played from the start, and fewer were made.';
const MEMORY_NOTE =
  'The scene has so many moving bodies that some tries were played from the start, and fewer were made.';
const NONDETERMINISTIC_ERROR =
  'the same buttons led to different places, so no finding could be replayed. Does the code use random numbers, the clock, or state outside the function that makes it?';

export interface AuditorOptions {
  steps: number;
  seed: number;
  goals?: readonly Goal[];
  /** If true, `unwinnable` and `softlock` are detected, and a replay that diverges fails the audit. */
  isUserGame?: boolean;
  /** A saved solution, which is played first. */
  solution?: InputSequence;
  /** Runs after a search that used all its steps, before minimizing. It may return a note for the report. */
  analyzeArchive?(archive: Archive): Generator<void, string | undefined>;
}

export class Auditor {
  status: 'searching' | 'confirming' | 'done' | 'stopped' | 'failed' = 'searching';
  error: string | undefined;
  /** The input that led to `error`. */
  errorInput = EMPTY_INPUT;
  search: Search;

  private readonly target: AuditTarget;
  private readonly area: SearchArea;
  private readonly options: AuditorOptions;
  private readonly task: Generator<void>;
  private isCancelled = false;
  private notes: string[] = [];
  /** Undefined until the search has ended. */
  private candidates: FindingCandidate[] | undefined;
  private win: Candidate | undefined;

  constructor(target: AuditTarget, area: SearchArea, options: AuditorOptions) {
    this.target = target;
    this.area = area;
    this.options = options;
    this.search = this.createSearch({ usesCheckpoints: true });
    this.task = this.run();
  }

  /** Does a short slice of work. Returns whether any remains. */
  advance(): boolean {
    return !this.task.next().done;
  }

  /** Ends the search. Later calls of `advance` only confirm the findings so far. */
  cancel(): void {
    this.isCancelled = true;
  }

  /** They are provisional until `advance` has returned false. */
  listFindings(): FindingCandidate[] {
    return this.candidates ?? collectCandidates(this.search, this.target, this.area);
  }

  /** The best winning input. It is provisional until `advance` has returned false. */
  getSolution(): InputSequence | undefined {
    return this.win?.best.input ?? this.search.savedWin ?? this.search.recorder.winningInput;
  }

  /** Sentences on what limited the search. */
  listNotes(): string[] {
    return this.search.recorder.isOverMemoryBudget ? [...this.notes, MEMORY_NOTE] : this.notes;
  }

  private createSearch({ usesCheckpoints }: { usesCheckpoints: boolean }): Search {
    const { steps, seed, goals = [], isUserGame, solution } = this.options;
    const shared = {
      layers: new Layers(),
      sites: new PickupSites(this.area.heroSize),
      graph: isUserGame ? new StateGraph() : undefined,
    };
    return new Search(this.target, this.area, { maxSteps: steps, seed, goals, usesCheckpoints, solution, ...shared });
  }

  private *run(): Generator<void> {
    if (!(yield* this.runAttempt())) {
      // Replaying from tick 0 is slower than restoring checkpoints, but reproduces hidden state.
      this.notes = [HIDDEN_STATE_NOTE];
      this.search = this.createSearch({ usesCheckpoints: false });
      if (!(yield* this.runAttempt())) {
        this.error = NONDETERMINISTIC_ERROR;
        this.candidates = [];
        this.notes = [];
      }
    }
    if (this.error) this.status = 'failed';
    else this.status = this.isCancelled ? 'stopped' : 'done';
  }

  /** Returns false if a replay diverged. If the target cannot have hidden state that is a bug, and is thrown. */
  private *runAttempt(): Generator<void, boolean> {
    const { target } = this;
    this.status = 'searching';
    this.candidates = undefined;
    this.error = undefined;
    try {
      yield* this.catchGameError(this.runUntilCancelled(this.search.run()));
      this.status = 'confirming';
      yield* this.catchGameError(this.finishFindings());
      if (this.options.isUserGame) return true;
      return !target.mayHaveHiddenState || this.error !== undefined || (yield* target.testDeterminism());
    } catch (error) {
      if (!(error instanceof ReplayDivergedError && target.mayHaveHiddenState)) throw error;
      if (!this.options.isUserGame) return false;
      yield* this.catchGameError(this.reportDivergence(error));
      return true;
    }
  }

  private *reportDivergence(error: ReplayDivergedError): Generator<void> {
    this.candidates = [];
    const { message, input } = yield* diagnoseDivergence(this.target, error);
    this.setError(message, input);
  }

  /** Only the first error is kept. */
  private setError(message: string, input: InputSequence): void {
    if (this.error !== undefined) return;
    this.error = message;
    this.errorInput = input;
  }

  private *runUntilCancelled(task: Generator<void>): Generator<void> {
    while (!this.isCancelled && !task.next().done) yield;
  }

  private *catchGameError(task: Generator<void>): Generator<void> {
    try {
      yield* task;
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      const { x, y, tick, input } = this.target;
      const tickText = this.status === 'searching' || this.options.isUserGame ? `in tick ${formatCount(tick)}, ` : '';
      this.setError(`${error.message} (${tickText}with the hero at ${formatPosition([x, y])})`, input);
    }
  }

  private *finishFindings(): Generator<void> {
    const { search, target, options } = this;
    const { stepCount, approaches, archive, winningInput } = search.recorder;
    search.updateTraps();
    // An unreached goal or win is no evidence if the search ended early.
    const isComplete = stepCount >= options.steps && !this.error;
    const candidates = collectCandidates(search, target, this.area);
    if (isComplete) candidates.push(...approaches.map(createGoalCandidate));
    if (isComplete && options.isUserGame && target.hasStatus && !winningInput)
      candidates.unshift(createUnwinnableCandidate(search, target));
    this.candidates = candidates;
    this.win = winningInput && createWinCandidate(search.savedWin ?? winningInput, target);
    const wins = this.win ? [this.win] : [];
    for (const candidate of [...wins, ...candidates]) yield* this.confirmCandidate(candidate);
    for (const candidate of candidates) {
      if (!(yield* this.confirmSolids(candidate)))
        this.candidates = this.candidates.filter((each) => each !== candidate);
    }
    if (!isComplete) return;
    const note = options.analyzeArchive && (yield* options.analyzeArchive(archive));
    if (note) this.notes.push(note);
    // A saved solution stays as it is, so that a baseline does not change with every audit.
    yield* this.minimizeCandidates([...(search.savedWin ? [] : wins), ...this.candidates]);
    this.candidates = removeDuplicateSoftlocks(this.candidates, this.area);
  }

  private reproduce({ matchFinding }: Candidate, input: InputSequence): Generator<void, Reproduction | undefined> {
    return new Minimizer(this.target, this.area, matchFinding).reproduce(toInputRuns(input));
  }

  private *confirmCandidate(candidate: Candidate): Generator<void> {
    const { input } = candidate.best;
    if (input.tick === 0) return;
    const confirmed = yield* this.reproduce(candidate, input);
    if (!confirmed) throw new ReplayDivergedError(input, `expected the result "${candidate.kind}"`);
    candidate.best = confirmed;
  }

  /**
   * The search sees the solids only after each tick, so a door that closes can look like a collision fault. Sets `best`
   * to an input whose fault involves no solid that changed, and returns false if there is none.
   */
  private *confirmSolids(candidate: Candidate): Generator<void, boolean> {
    const { target } = this;
    if (!candidate.collisionInputs) return true;
    target.tracksSolidChanges = true;
    try {
      for (const input of [candidate.best.input, ...candidate.collisionInputs]) {
        const confirmed = yield* this.reproduce(candidate, input);
        if (!confirmed) continue;
        candidate.best = confirmed;
        return true;
      }
      return false;
    } finally {
      target.tracksSolidChanges = false;
    }
  }

  /** The shortest inputs go first, so that their unused budget passes to the longer ones. */
  private *minimizeCandidates(candidates: readonly Candidate[]): Generator<void> {
    const { target } = this;
    const endStep = target.stepCount + MINIMIZE_FRACTION * this.options.steps;
    for (const [index, candidate] of candidates.toSorted((a, b) => a.best.input.tick - b.best.input.tick).entries()) {
      const stepBudget = (endStep - target.stepCount) / (candidates.length - index);
      const minimizer = new Minimizer(target, this.area, candidate.matchFinding);
      yield* this.runUntilCancelled(
        minimizer.minimize(candidate.best.input, stepBudget, (better) => (candidate.best = better)),
      );
      yield* this.confirmSolids(candidate);
    }
  }
}
