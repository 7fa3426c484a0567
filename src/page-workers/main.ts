/** The entry point of the live lab's worker, and of the worker that replays its scene for an animation. */
import { calibrateClock } from '../measure/clock.ts';
import { serveApi } from '../workers/serve.ts';
import { Host, type HostListener } from './host.ts';
import { createReplayServices } from './replay-services.ts';
import { sandbox } from './sandbox/worker-scope.ts';
import { createWorkerFactory } from './worker-factory.ts';

const clock = calibrateClock(() => performance.now());
const userCodeWorkers = createWorkerFactory((onDeath) => sandbox.startChildWorker(onDeath));

serveApi<HostListener>(
  (page) => ({ ...new Host(clock, page, userCodeWorkers).commands, ...createReplayServices(clock, userCodeWorkers) }),
  sandbox.apiPort,
);
