import { serveApi } from '../../src/workers/serve.ts';
import { createCandidateIndex } from '../../src/experiments/workloads.ts';
import { createServices } from '../../src/experiments/services.ts';
import { Host } from '../../src/page-workers/host.ts';

/**
 * In-thread workers whose messages are structured-cloned. `createApi` receives the client's listener and a signal that
 * aborts on termination. `deliver` wraps the dispatch of each message from a worker.
 */
export function createLocalWorkers(createApi, deliver = (dispatch) => dispatch()) {
  const factory = {
    engine: 'Model 1',
    open: 0,
    started: [],
    start(onCrash) {
      const lifetime = new AbortController();
      const [client, worker] = [new Set(), new Set()];
      const createEndpoint = (listeners, peerListeners, send) => ({
        addEventListener: (_, listener) => listeners.add(listener),
        removeEventListener: (_, listener) => listeners.delete(listener),
        postMessage(message, transfer) {
          const data = structuredClone(message, { transfer });
          if (!lifetime.signal.aborted) send(() => peerListeners.forEach((listener) => listener({ data })));
        },
      });
      serveApi((listener) => createApi(listener, lifetime.signal), createEndpoint(worker, client, deliver));
      factory.open++;
      factory.started.push({ kill: (cause) => deliver(() => onCrash(cause)) });
      return {
        endpoint: createEndpoint(client, worker, (dispatch) => dispatch()),
        close() {
          lifetime.abort();
          factory.open--;
        },
      };
    },
    after(ms, callback) {
      const timer = setTimeout(callback, ms);
      return () => clearTimeout(timer);
    },
  };
  return factory;
}

/** The live lab in this thread. */
export function createLocalHosts(clock, deliver = undefined) {
  return createLocalWorkers((page, signal) => {
    const host = new Host(clock, page);
    signal.addEventListener('abort', () => host.stop());
    return host.commands;
  }, deliver);
}

/** Workers that record each call as `[name, ...values]` and never respond. */
export function createRecordingWorkers(onStart) {
  return createLocalWorkers((page, signal) => {
    const calls = [];
    onStart({ calls, page, signal });
    const createRecorder =
      (name) =>
      (...values) => {
        calls.push([name, ...values]);
        return new Promise(() => {});
      };
    return new Proxy({}, { get: (_, name) => createRecorder(name) });
  });
}

/**
 * In-thread experiment workers with a deterministic clock, which each broad-phase frame advances by `computeCost`.
 * `overrideMethods` may replace a candidate's methods. The other stages have no cost model, so each clock read advances
 * it by `readingMs`.
 */
export function createModelWorkers({
  computeCost = (_candidate, _bodies, tests) => 0.2 + tests / 1e4,
  overrideMethods = undefined,
  readingMs = 0,
} = {}) {
  let time = 0;
  const clock = { stepMs: 0.001, now: () => (time += readingMs) };
  const createIndex = async (candidate) => {
    const index = await createCandidateIndex(candidate);
    let bodies = 0;
    const instrumented = {
      update(boxes, ...rest) {
        bodies = boxes.length / 4;
        return index.update(boxes, ...rest);
      },
      collect(pairs, work) {
        const before = work.bodyTests + work.nodeTests;
        index.collect(pairs, work);
        time += computeCost(candidate, bodies, work.bodyTests + work.nodeTests - before);
      },
      getSettings: () => index.getSettings(),
      query: (...args) => index.query(...args),
      castRay: (...args) => index.castRay(...args),
    };
    return { ...instrumented, ...overrideMethods?.(candidate, instrumented, (ms) => (time += ms)) };
  };
  return createLocalWorkers(() => createServices(clock, createIndex));
}
