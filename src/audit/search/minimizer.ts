/** Replays a finding's input from tick 0 to confirm it, and reduces that input by delta debugging. */
import type { FaultEvent } from '../../detectors/faults.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import type { ButtonMasks } from './input-policy.ts';
import { computeInputCost, toInputRuns, toInputSequence, type InputRun, type InputSequence } from './input-sequence.ts';
import { YIELD_INTERVAL } from './rollout.ts';
import type { SearchArea } from './search-area.ts';
import type { AuditTarget, Checkpoint } from './target.ts';

/** In seconds: how much later than the original a modified input may reproduce the finding. */
const SLACK_SECONDS = 0.25;
/** Larger checkpoints are not kept, since an input can have thousands of runs. */
const MAX_CHECKPOINT_BYTES = 32_768;

/** An input whose last tick shows a finding at `position`. */
export interface Reproduction {
  position: Point;
  input: InputSequence;
}

/** Called after every tick with the hero's new faults. Returns the finding's position if it has been reproduced. */
export type FindingMatcher = (faults: readonly FaultEvent[], exitPoint: Point | undefined) => Point | undefined;

/** The state after some runs that have not reproduced the finding. */
interface Prefix {
  checkpoint: Checkpoint;
  exitPoint: Point | undefined;
}

export class Minimizer {
  private readonly target: AuditTarget;
  private readonly area: SearchArea;
  private readonly matchFinding: FindingMatcher;
  /** By run count: the known prefixes of the input that is being minimized. */
  private readonly prefixes: (Prefix | undefined)[] = [];

  constructor(target: AuditTarget, area: SearchArea, matchFinding: FindingMatcher) {
    this.target = target;
    this.area = area;
    this.matchFinding = matchFinding;
  }

  /**
   * Returns the prefix of `runs` that reproduces the finding, or undefined if none does. The first `sharedRunCount` runs
   * are those of the input that is being minimized, and may be restored instead of played.
   */
  *reproduce(runs: readonly InputRun[], sharedRunCount = 0): Generator<void, Reproduction | undefined> {
    const { target, area, prefixes } = this;
    let firstIndex = sharedRunCount;
    while (firstIndex > 0 && !prefixes[firstIndex]) firstIndex--;
    const prefix = prefixes[firstIndex];
    let exitPoint = prefix?.exitPoint;
    if (prefix) {
      target.restoreCheckpoint(prefix.checkpoint);
      // The skipped ticks count against the step budget, so the result does not depend on the checkpoints.
      target.stepCount += target.tick;
    } else yield* target.restart();
    for (let index = firstIndex; index < runs.length; index++) {
      const { buttons, ticks } = runs[index];
      if (index > firstIndex && index <= sharedRunCount) prefixes[index] = this.savePrefix(exitPoint);
      for (let tick = 1; tick <= ticks; tick++) {
        const faults = target.step(buttons);
        exitPoint = area.findExitPoint(target.x, target.y, exitPoint);
        const position = this.matchFinding(faults, exitPoint);
        if (position) return { position, input: toInputSequence([...runs.slice(0, index), { buttons, ticks: tick }]) };
        if (target.isTerminal) return undefined;
        if (target.stepCount % YIELD_INTERVAL === 0) yield;
      }
    }
    return undefined;
  }

  private savePrefix(exitPoint: Point | undefined): Prefix | undefined {
    const { target } = this;
    const checkpoint = target.isPresent && !target.mayHaveHiddenState ? target.saveCheckpoint() : undefined;
    return checkpoint && checkpoint.bytes <= MAX_CHECKPOINT_BYTES ? { checkpoint, exitPoint } : undefined;
  }

  /** Passes each cheaper reproduction to `onImproved`. It stops at a fixed point, or after about `stepBudget` ticks. */
  *minimize(initial: InputSequence, stepBudget: number, onImproved: (better: Reproduction) => void): Generator<void> {
    const { target } = this;
    const endStep = target.stepCount + stepBudget;
    let input = initial;
    let previous: InputSequence | undefined;
    while (input !== previous) {
      previous = input;
      for (let size = input.runCount; size >= 1; size = size > 2 ? Math.ceil(size / 2) : size - 1) {
        // From the end, where a change affects the fewest later ticks.
        for (let end = input.runCount; end > 0; end = Math.min(end - Math.ceil(size / 2), input.runCount)) {
          const better = yield* this.simplifyRange(input, Math.max(0, end - size), end, endStep);
          if (better) {
            input = better.input;
            onImproved(better);
          }
          if (target.stepCount >= endStep) return;
        }
      }
    }
  }

  /** Returns the first replacement of the runs from `start` up to `end` that reproduces the finding at a lower cost. */
  private *simplifyRange(
    input: InputSequence,
    start: number,
    end: number,
    endStep: number,
  ): Generator<void, Reproduction | undefined> {
    const { target } = this;
    const runs = toInputRuns(input);
    const slackTicks = Math.ceil(SLACK_SECONDS * target.tickRate);
    for (const replacement of listReplacements(runs.slice(start, end), target.buttonMasks)) {
      if (target.stepCount >= endStep) break;
      const modified = runs.toSpliced(start, end - start, ...replacement);
      const slackRun = { buttons: modified.at(-1)?.buttons ?? 0, ticks: slackTicks };
      const result = yield* this.reproduce([...modified, slackRun], start);
      if (!result || computeComplexity(result.input) >= computeComplexity(input)) continue;
      // The run before `start` may have merged with the replacement.
      this.prefixes.splice(start);
      return result;
    }
    return undefined;
  }
}

/** The input's cost, plus a half for each button of each run. */
function computeComplexity(input: InputSequence): number {
  const pressCount = toInputRuns(input).reduce((sum, { buttons }) => sum + countSetBits(buttons), 0);
  return computeInputCost(input) + pressCount / 2;
}

const countSetBits = (mask: number): number => mask.toString(2).replaceAll('0', '').length;

/** Simpler candidates for `runs`: nothing, a single run in place of several, or a shorter run with fewer buttons. */
function listReplacements(runs: readonly InputRun[], { left, right, up, all }: ButtonMasks): InputRun[][] {
  const [{ buttons }] = runs;
  const totalTicks = runs.reduce((sum, run) => sum + run.ticks, 0);
  const createRun = (mask: number, ticks = totalTicks): InputRun[] => [{ buttons: mask, ticks }];
  if (runs.length === 1) {
    const halved = totalTicks > 1 ? [createRun(buttons, totalTicks >> 1)] : [];
    const withFewerButtons = all.filter((mask) => buttons & mask).map((mask) => createRun(buttons & ~mask));
    return [[], ...halved, ...withFewerButtons];
  }
  const countTicksHeld = (mask: number): number =>
    runs.reduce((sum, run) => sum + (run.buttons & mask ? run.ticks : 0), 0);
  const netTicksRight = countTicksHeld(right) - countTicksHeld(left);
  const direction = netTicksRight > 0 ? right : left;
  const netTicks = Math.abs(netTicksRight);
  const direct = netTicks === 0 ? [] : [createRun(direction, netTicks), createRun(direction | up, netTicks)];
  return [[], ...direct, createRun(buttons)];
}
