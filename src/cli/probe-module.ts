import { getErrorMessage } from '../support/format.ts';
import { InputError } from '../support/input-error.ts';
import type { CodeKind } from '../user-code/kind.ts';
import type { Source } from '../user-code/module.ts';
import type { UserCodeServices } from '../user-code/services.ts';
import { describeTimeout, LOAD_TIMEOUT_MS, TIMEOUT_MS } from '../user-code/timeout.ts';
import { TimedOut, WorkerClient } from '../workers/client.ts';
import { createThreadFactory } from './thread-factory.ts';

/** Loads `source` in a thread, which can be terminated, and returns what it exports. Any failure is an InputError. */
export async function probeModule(source: Source): Promise<CodeKind> {
  using worker = new WorkerClient<UserCodeServices>(createThreadFactory());
  const timeoutMs = LOAD_TIMEOUT_MS + TIMEOUT_MS;
  try {
    return await worker.call((api) => api.loadCode(source).then(() => api.instantiateCode()), timeoutMs);
  } catch (error) {
    throw new InputError(error instanceof TimedOut ? describeTimeout(timeoutMs) : getErrorMessage(error));
  }
}
