/** Runs a user's answer on every case of an exercise, and shrinks the first failing case. Runs only in a worker. */
import { InputError } from '../../support/input-error.ts';
import { formatCount } from '../../support/format.ts';
import { loadModule, describeError, type UserModule } from '../module.ts';
import { InvalidResultError } from '../result.ts';
import { axisSeparated } from './axis-separated.ts';
import { aabbOverlap } from './aabb-overlap.ts';
import type { Case } from './cases.ts';
import { grid } from './grid.ts';
import type { ExerciseId } from './ids.ts';
import type { Problem } from './problem.ts';
import { minimumTranslation } from './minimum-translation.ts';
import { shrinkCase } from './shrink.ts';
import { slabSweep } from './slab-sweep.ts';
import { STATEMENTS, WORKLOAD } from './statements.ts';
import { StepCounter, StepLimitError } from './step-counter.ts';
import type { Fault, Verdict } from './verdict.ts';

const PROBLEMS: Record<ExerciseId, Problem<unknown>> = {
  'box-test': aabbOverlap,
  'shortest-push': minimumTranslation,
  'axis-separated': axisSeparated,
  'slab-sweep': slabSweep,
  grid,
};

/** The step limit of one call. It is high enough for brute force to finish a workload, so its steps can be reported. */
const getStepLimit = (boxes: number): number => 500_000 + 5000 * boxes;
/** Shrinking returns its current result after `attempts` candidates or `steps` steps of user code. */
const SHRINK_BUDGET = { attempts: 20_000, steps: 50_000_000 };

/** Runs no user code. Throws an InputError with the line of a syntax error. */
export async function createJudge(id: ExerciseId, code: string): Promise<() => Promise<Verdict>> {
  const { name } = STATEMENTS[id];
  const counter = new StepCounter();
  // Load `code` unmodified first, or a missing brace would be reported on the appended line.
  await loadModule({ code });
  const codeWithExport = `${code}\n;module.exports = typeof ${name} === 'function' ? ${name} : undefined;`;
  const module = await loadModule({ code: codeWithExport }, counter);
  return () => new Judge(id, module, counter).run();
}

class Judge {
  private readonly id: ExerciseId;
  private readonly problem: Problem<unknown>;
  private readonly module: UserModule;
  private readonly counter: StepCounter;

  constructor(id: ExerciseId, module: UserModule, counter: StepCounter) {
    this.id = id;
    this.problem = PROBLEMS[id];
    this.module = module;
    this.counter = counter;
  }

  async run(): Promise<Verdict> {
    const { problem, counter } = this;
    try {
      counter.runWithLimit(getStepLimit(0), () => this.load());
    } catch (error) {
      return { kind: 'error', message: describeError(error, this.module) };
    }
    let cases = 0;
    for (const input of problem.cases()) {
      if (problem.meetsPreconditions?.(input) === false) continue;
      const fault = this.findFault(input);
      if (fault) return this.shrinkFailure(input, fault);
      cases++;
    }
    let steps: number | undefined;
    for (const { layout, input } of problem.workloads?.() ?? []) {
      const fault = this.findFault(input);
      if (fault && fault.kind !== 'endless') return this.shrinkFailure(input, fault);
      if (counter.steps > WORKLOAD.steps) {
        const boxes = input.boxes.length;
        const message = `It is right on the small cases, but does too much work on ${formatCount(boxes)} boxes spread over ${layout}.`;
        return { kind: 'slow', message, boxes, steps: counter.steps, isStopped: fault !== undefined };
      }
      steps = Math.max(steps ?? 0, counter.steps);
      cases++;
    }
    return { kind: 'passed', cases, steps };
  }

  /** Evaluates the top level again, so that no state leaks between cases. */
  private load(): (...values: unknown[]) => unknown {
    const answer = this.module.getExports();
    if (typeof answer === 'function') return answer as () => unknown;
    throw new InputError(`There is no function named ${STATEMENTS[this.id].name}. Keep the name that the starter has.`);
  }

  private findFault(input: Case): Fault | undefined {
    const { problem } = this;
    let result: unknown;
    try {
      // Pass copies of the boxes, since the code may mutate them.
      const values = problem.getArguments({ ...input, boxes: input.boxes.map((box) => ({ ...box })) });
      result = this.counter.runWithLimit(getStepLimit(input.boxes.length), () =>
        problem.read(this.load()(...values), input),
      );
    } catch (error) {
      const kind =
        error instanceof InvalidResultError ? 'result' : error instanceof StepLimitError ? 'endless' : 'throw';
      const words = kind === 'result' ? 'no answer that can be drawn' : 'no answer';
      return { kind, message: describeError(error, this.module), actual: { words, marks: [] } };
    }
    const message = problem.findMistake(result, input);
    return message === undefined ? undefined : { kind: 'wrong', message, actual: problem.show(result, input) };
  }

  private async shrinkFailure(failingCase: Case, firstFault: Fault): Promise<Verdict> {
    const { problem } = this;
    let fault = firstFault;
    let { attempts, steps } = SHRINK_BUDGET;
    const input = await shrinkCase(failingCase, STATEMENTS[this.id].listName !== undefined, (candidate) => {
      if (steps <= 0 || problem.meetsPreconditions?.(candidate) === false || attempts-- <= 0) return false;
      const candidateFault = this.findFault(candidate);
      steps -= this.counter.steps;
      if (candidateFault?.kind !== firstFault.kind) return false;
      fault = candidateFault;
      return true;
    });
    return { ...fault, input, expected: problem.show(problem.solve(input), input) };
  }
}
