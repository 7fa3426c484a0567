import { WorkerClient, type Task } from '../workers/client.ts';
import type { OnProgress } from '../scene/import/csv.ts';
import type { Importer } from './importer.ts';
import { createTrustedWorkerFactory } from './worker-factory.ts';

const factory = createTrustedWorkerFactory(
  () => new Worker(new URL('./import-worker.ts', import.meta.url), { type: 'module' }),
);

/** The page's client for the import worker. */
export interface ImportClient {
  /** Tasks run sequentially. After `close`, none starts and none settles. */
  run<T>(task: Task<Importer, T>): Promise<T>;
  close(): void;
}

export function startImporter(onProgress: OnProgress): ImportClient {
  /** Set when the worker dies. A new worker would not have the files, so every later task rejects with it. */
  let failure: Error | undefined;
  const onDeath = (cause: string) => (failure = new Error(`the importer stopped (${cause}). Reload and try again`));
  const worker = new WorkerClient<Importer>(factory, { listener: { onProgress }, onDeath });
  let isOpen = true;
  let queue: Promise<unknown> = Promise.resolve();
  return {
    run(task) {
      const result = queue
        .then(() => (isOpen && !failure ? worker.call(task) : Promise.reject()))
        .catch((error: unknown) => Promise.reject(failure ?? error));
      queue = result.catch(() => {});
      return result.finally(() => (isOpen ? undefined : new Promise(() => {})));
    },
    close() {
      isOpen = false;
      worker.stop();
    },
  };
}
