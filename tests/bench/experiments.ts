/** Whether a benchmark distinguishes a real difference from noise, and how long the default experiments take. */
import { execFileSync } from 'node:child_process';
import { parentPort } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { createThreadFactory } from '../../src/cli/thread-factory.ts';
import { calibrateClock } from '../../src/measure/clock.ts';
import { TrialRun, THOROUGH_EFFORT } from '../../src/experiments/trial-run.ts';
import { DEFAULT_BUDGET_MS } from '../../src/experiments/budgets.ts';
import { createEmptyTrial } from '../../src/experiments/result.ts';
import { serveApi } from '../../src/workers/serve.ts';
import { WorkerPool } from '../../src/workers/pool.ts';
import { createCandidateIndex, type IndexFactory } from '../../src/experiments/workloads.ts';
import { createServices, type Services } from '../../src/experiments/services.ts';
import { DEFAULT_PRESET, findPreset } from '../../src/scene/presets.ts';
import { printRow } from './report.ts';

const TRIAL_COUNT = 10;
const factory = createThreadFactory(process.argv[1]);
const { scene } = findPreset(DEFAULT_PRESET)!;

/** The candidate with the key "twice" keeps two indices, and does all work in both. */
const createDoubledIndex: IndexFactory = async (candidate) => {
  const first = await createCandidateIndex(candidate);
  const second = await createCandidateIndex(candidate);
  if (candidate.key !== 'twice') return first;
  return {
    update(...args) {
      first.update(...args);
      second.update(...args);
    },
    collect(...args) {
      first.collect(...args);
      second.collect(...args);
    },
    getSettings: () => first.getSettings(),
  };
};

export function serveDoubledIndex(): void {
  const clock = calibrateClock(() => performance.now());
  serveApi(() => createServices(clock, createDoubledIndex), nodeEndpoint(parentPort!));
}

/** The standing of the second of two candidates for strategy `id`, each in a new worker. */
async function measureStanding(id: string, key: string): Promise<string | undefined> {
  const pool = new WorkerPool<Services>(factory);
  const size = await pool.getWorker('recorder').call((api) => api.openRecorder('main', scene));
  const contestants = ['plain', key].map((name) => ({ key: name, worker: name, id, options: {} }));
  const run = new TrialRun(
    createEmptyTrial([], size.bodies, contestants),
    {
      pool,
      runId: 'main',
      context: { stage: 'broad' },
      budgetMs: DEFAULT_BUDGET_MS,
      ...size,
    },
    THOROUGH_EFFORT,
  );
  await run.warmUp();
  for (let round = 0; round < THOROUGH_EFFORT.rounds; round++) await run.runRound();
  pool.close();
  return run.trial.scores[1].rank?.standing;
}

export async function benchExperiments(): Promise<void> {
  for (const id of ['grid', 'bvh', 'striped-sweep']) {
    for (const [key, expected, min, text] of [
      ['copy', 'tie', 9, 'two copies tie'],
      ['twice', 'slower', 10, 'a copy that works twice loses'],
    ] as const) {
      let count = 0;
      for (let trial = 0; trial < TRIAL_COUNT; trial++) count += Number((await measureStanding(id, key)) === expected);
      printRow(`${id}: ${text}`, `${count} of ${TRIAL_COUNT}`, { text: `at least ${min}`, met: count >= min });
    }
  }
  for (const [name, args, maxSeconds] of [
    ['race', ['compare', DEFAULT_PRESET], 10],
    ['scaling run', ['sweep', DEFAULT_PRESET, '--vary', 'count'], 45],
  ] as const) {
    const start = performance.now();
    execFileSync(process.execPath, ['dist/node/cli.js', ...args]);
    const seconds = (performance.now() - start) / 1000;
    printRow(`A default ${name}`, `${seconds.toFixed(1)} s`, {
      text: `under ${maxSeconds} s`,
      met: seconds < maxSeconds,
    });
  }
}
