/** Checks an answer in a worker. The step limit ends endless loops, and the timeout covers code that has no guards. */
import { Cancelled, TimedOut } from '../../workers/client.ts';
import { getErrorMessage } from '../../support/format.ts';
import type { UserCodeClient } from '../check/worker.ts';
import { describeTimeout } from '../timeout.ts';
import type { ExerciseId } from './ids.ts';
import type { Verdict } from './verdict.ts';

/** The timeout for all cases and shrinking together. */
const CHECK_TIMEOUT_MS = 15_000;

/** Resolves to undefined if `worker` is stopped during the check. */
export async function checkAnswer(worker: UserCodeClient, id: ExerciseId, code: string): Promise<Verdict | undefined> {
  try {
    await worker.call((api) => api.loadAnswer(id, code));
    return await worker.call<Verdict>((api) => api.judgeAnswer(), CHECK_TIMEOUT_MS);
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    return {
      kind: 'error',
      message: error instanceof TimedOut ? describeTimeout(CHECK_TIMEOUT_MS) : getErrorMessage(error),
    };
  } finally {
    worker.stop();
  }
}
