/** The entry point of an experiment's threads, and of the one that checks a user's module. */
import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { createAuditServices } from '../audit/services.ts';
import { createGameAuditServices, type GameAuditListener } from '../audit/user-game/services.ts';
import { calibrateClock } from '../measure/clock.ts';
import { serveApi } from '../workers/serve.ts';
import { createServices } from '../experiments/services.ts';
import { readProgram } from './read-program.ts';

const clock = calibrateClock(() => performance.now());
const services = { ...createServices(clock, undefined, readProgram), ...createAuditServices(clock, readProgram) };

/** Bound before a user's code can replace them. */
const writeFunctions = [process.stdout, process.stderr].map((stream) => stream.write.bind(stream));

/** What a thread has printed is lost if it is terminated before the main thread has read it. */
async function flushOutput(): Promise<void> {
  for (const write of writeFunctions) await new Promise((resolve) => write('', resolve));
}

serveApi<GameAuditListener>((listener) => {
  const gameServices = createGameAuditServices(clock, listener, (path) =>
    readProgram(path, { skipsTypeImports: true }),
  );
  return {
    ...services,
    ...gameServices,
    advanceGameAudit: (isCancelled: boolean) => gameServices.advanceGameAudit(isCancelled).finally(flushOutput),
  };
}, nodeEndpoint(parentPort!));
