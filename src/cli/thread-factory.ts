import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import type { WorkerFactory } from '../workers/factory.ts';
import { getErrorMessage } from '../support/format.ts';
import { createInputPort } from './input-files.ts';

/** Starts each thread from `script`. The default is relative to this module's chunk, which the build puts in assets/. */
export function createThreadFactory(
  script: URL | string = new URL(/* @vite-ignore */ '../thread.js', import.meta.url),
): WorkerFactory {
  return {
    engine: `Node ${process.versions.node}`,
    start(onDeath) {
      const inputPort = createInputPort();
      const worker = new Worker(script, { stdout: true, workerData: { inputPort }, transferList: [inputPort] });
      // Standard output is for results, whatever a user's code prints.
      worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
      // `error` can overtake the thread's last messages. `exit` always follows it, once those have been delivered.
      let errorMessage: string | undefined;
      worker.on('error', (error) => (errorMessage = getErrorMessage(error)));
      worker.on('exit', (code) => onDeath(errorMessage ?? `it exited with code ${code}`));
      return {
        endpoint: nodeEndpoint(worker),
        close: () =>
          void worker
            .removeAllListeners()
            .on('error', () => {})
            .terminate(),
      };
    },
    after(ms, callback) {
      const timer = setTimeout(callback, ms);
      return () => clearTimeout(timer);
    },
  };
}
