/** The default broad phase against its fastest peers, after a warm-up of only 12 frames. */
import { spawnSync } from 'node:child_process';
import { loadLibraries } from '../../src/catalog/libraries/load.ts';
import { createBroadPhase } from '../../src/index.ts';
import { formatCount } from '../../src/support/format.ts';
import { COUNTS, findFastest, PEERS } from './broad-phases.ts';
import { measureBroadPhases } from './measure.ts';
import { printSpeedUp } from './report.ts';
import { Workload, WORKLOADS, type WorkloadName } from './workloads.ts';

const SCHEDULE = { rounds: 5, frames: 4, warmUp: 3 };
/** The environment variable that names the one case of a child process, as `WORKLOAD,COUNT`. */
const CASE_VARIABLE = 'COLLISION_LAB_COLD_CASE';

async function benchCase(name: WorkloadName, count: number): Promise<void> {
  await loadLibraries(['npm:flatbush']);
  const workload = new Workload(name, count);
  // These are the fastest in the suite `broad`.
  const peerIds = name === 'at-rest' ? ['rbush, updated', 'planck'] : ['npm:flatbush'];
  const peers = Object.fromEntries(peerIds.map((id) => [id, PEERS[id](workload)]));
  const times = measureBroadPhases({ auto: createBroadPhase(), ...peers }, workload, SCHEDULE);
  const fastest = findFastest(times, peerIds);
  printSpeedUp(`${name}, ${formatCount(count)} boxes, auto over ${fastest}`, times.auto, times[fastest]);
}

/** Each case runs in a new process, so that none finds code that another has compiled. */
export async function benchColdStart(): Promise<void> {
  const [caseName, caseCount] = process.env[CASE_VARIABLE]?.split(',') ?? [];
  if (caseName) return benchCase(caseName as WorkloadName, Number(caseCount));
  for (const name of WORKLOADS) {
    for (const count of COUNTS) {
      const env = { ...process.env, [CASE_VARIABLE]: `${name},${count}` };
      const { status, stdout } = spawnSync(process.execPath, process.argv.slice(1), {
        env,
        encoding: 'utf8',
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      if (status !== 0) throw new Error(`The case ${env[CASE_VARIABLE]} exited with code ${status}`);
      // The lines before it are the suite's heading.
      console.log(stdout.trimEnd().split('\n').at(-1));
    }
  }
}
