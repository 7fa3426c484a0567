/** The page's workers that may run user code. All of them are sandboxed. */
/* oxlint-disable import/default -- Vite makes the default export of a `?worker&url` import. */
import experimentWorkerUrl from './experiment-worker.ts?worker&url';
import liveWorkerUrl from './main.ts?worker&url';
import { FileServer } from './sandbox/file-server.ts';
import { startSandboxedWorker } from './sandbox/frame.ts';
import type { WorkerName } from './sandbox/protocol.ts';
import { createWorkerFactory } from './worker-factory.ts';

const entryUrls = {
  live: new URL(liveWorkerUrl, import.meta.url).href,
  experiment: new URL(experimentWorkerUrl, import.meta.url).href,
};
const files = new FileServer(Object.values(entryUrls));

const createSandboxedFactory = (name: WorkerName) =>
  createWorkerFactory((onDeath) => startSandboxedWorker({ name, entryUrls }, files, onDeath));

export const liveWorkerFactory = createSandboxedFactory('live');
/** For experiments, audits, advice, checks and exercises. */
export const experimentWorkers = createSandboxedFactory('experiment');
