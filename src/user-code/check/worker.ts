/** Worker error handling and the shrink budget, shared by the broad phase check and the movement check. */
import { Cancelled, TimedOut, type WorkerClient } from '../../workers/client.ts';
import { InputError } from '../../support/input-error.ts';
import { getErrorMessage } from '../../support/format.ts';
import { describeTimeout } from '../timeout.ts';
import type { UserCodeServices } from '../services.ts';

/** Shrinking returns its current result after `attempts` candidates or `ms` milliseconds. */
const SHRINK_BUDGET = { attempts: 5000, ms: 20_000 };

export type UserCodeClient = WorkerClient<UserCodeServices>;

/** Describes the `error` of a failed worker call. Rethrows InputError and Cancelled, which are not code failures. */
export function describeStop(error: unknown, limitMs: number): string {
  if (error instanceof InputError || error instanceof Cancelled) throw error;
  return error instanceof TimedOut ? describeTimeout(limitMs) : getErrorMessage(error);
}

/** Calls `shrink` with a wrapper of `judge` that returns undefined once `SHRINK_BUDGET` is exhausted. */
export function runWithShrinkBudget<Input, Verdict, Result>(
  worker: UserCodeClient,
  judge: (input: Input) => Promise<Verdict>,
  shrink: (judgeCandidate: (input: Input) => Promise<Verdict | undefined>) => Promise<Result>,
): Promise<Result> {
  let remainingAttempts = SHRINK_BUDGET.attempts;
  const cancelTimer = worker.factory.after(SHRINK_BUDGET.ms, () => (remainingAttempts = 0));
  return shrink(async (input) => {
    if (remainingAttempts-- <= 0) return undefined;
    return judge(input).catch((error: unknown) => {
      if (error instanceof Cancelled) throw error;
      // The worker has terminated. End shrinking and keep the current failure.
      remainingAttempts = 0;
      return undefined;
    });
  }).finally(cancelTimer);
}
