/**
 * `npm run bench` runs every suite but the long ones; `npm run bench -- page` runs one. Exits 1 if a target is missed.
 */
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { isMainThread } from 'node:worker_threads';
import { benchAudit } from './audit-memory.ts';
import { benchGameAudit, benchLevelAudit } from './audit.ts';
import { benchAwkward, benchBroadPhases, benchScale } from './broad-phases.ts';
import { benchColdStart } from './cold-start.ts';
import { benchCommands } from './commands.ts';
import { benchContacts } from './contacts.ts';
import { benchEngines } from './engines.ts';
import { benchExperiments, serveDoubledIndex } from './experiments.ts';
import { benchGarbage } from './garbage.ts';
import { benchLevels } from './levels.ts';
import { benchMotion } from './motion.ts';
import { benchPage } from './page.ts';
import { benchPresets } from './presets.ts';
import { benchQueries } from './queries.ts';
import { benchShooter } from './shooter.ts';
import { benchSmallSets } from './small-sets.ts';
import { benchSoak } from './soak.ts';
import { benchSpace } from './space.ts';
import { benchTracing } from './tracing.ts';
import { benchViews } from './views.ts';
import { benchTick } from './whole-tick.ts';

const SUITES: Record<string, () => void | Promise<void>> = {
  broad: benchBroadPhases,
  cold: benchColdStart,
  awkward: benchAwkward,
  shooter: benchShooter,
  small: benchSmallSets,
  contacts: benchContacts,
  scale: benchScale,
  tick: benchTick,
  presets: benchPresets,
  garbage: benchGarbage,
  motion: benchMotion,
  space: benchSpace,
  queries: benchQueries,
  audit: benchAudit,
  'audit-level': benchLevelAudit,
  'audit-game': benchGameAudit,
  engines: benchEngines,
  tracing: benchTracing,
  experiments: benchExperiments,
  commands: benchCommands,
  levels: benchLevels,
  page: benchPage,
  views: benchViews,
  soak: benchSoak,
};
/** Run only when named. */
const LONG_SUITES = new Set(['soak']);

const requested = process.argv.slice(2);
const unknown = requested.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) {
  console.error(`Unknown suite "${unknown}": expected one of ${Object.keys(SUITES).join(', ')}`);
  process.exit(2);
}
if (!isMainThread) serveDoubledIndex();
else if (requested.length === 1) {
  console.log(`\n${requested[0]} (Node ${process.version}, ${cpus().length} × ${cpus()[0].model})`);
  await SUITES[requested[0]]();
} else {
  // Each suite runs in its own process, so that it does not inherit the JIT state of the previous one.
  for (const name of requested.length > 0
    ? requested
    : Object.keys(SUITES).filter((suite) => !LONG_SUITES.has(suite))) {
    const { status } = spawnSync(process.execPath, [...process.execArgv, process.argv[1], name], { stdio: 'inherit' });
    if (status !== 0) process.exitCode = 1;
  }
}
