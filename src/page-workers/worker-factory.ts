import type { Endpoint } from 'comlink';
import type { WorkerFactory } from '../workers/factory.ts';
import { getBrowserName } from './browser-name.ts';

type StartWorker = (onDeath: (cause: string) => void) => { port: MessagePort | Worker; terminate(): void };

export function createWorkerFactory(startWorker: StartWorker): WorkerFactory {
  return {
    get engine() {
      return getBrowserName();
    },
    start(onDeath) {
      const listeners = new AbortController();
      const { signal } = listeners;
      const { port, terminate } = startWorker((cause) => signal.aborted || onDeath(cause));
      const endpoint: Endpoint = {
        postMessage: port.postMessage.bind(port),
        addEventListener: (type, listener) => port.addEventListener(type, listener, { signal }),
        removeEventListener: port.removeEventListener.bind(port),
      };
      endpoint.addEventListener('messageerror', () => onDeath('its reply could not be read'));
      if (port instanceof MessagePort) port.start();
      return {
        endpoint,
        close() {
          listeners.abort();
          if (port instanceof MessagePort) port.close();
          terminate();
        },
      };
    },
    after(delayMs, callback) {
      const timer = setTimeout(callback, delayMs);
      return () => clearTimeout(timer);
    },
  };
}

/** For a worker that runs no user code: it has the page's origin. */
export function createTrustedWorkerFactory(createWorker: () => Worker): WorkerFactory {
  return createWorkerFactory((onDeath) => {
    const worker = createWorker();
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      onDeath(event.message || 'it could not be loaded');
    });
    return { port: worker, terminate: () => worker.terminate() };
  });
}
