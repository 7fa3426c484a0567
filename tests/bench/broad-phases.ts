/** Our broad phases against the libraries on npm, with default options, through the public `findPairs`. */
import { loadLibraries } from '../../src/catalog/libraries/load.ts';
import { libraries } from '../../src/catalog/libraries/registry.ts';
import { broadPhases } from '../../src/catalog/broad-phases.ts';
import { createIndex } from '../../src/catalog/create-index.ts';
import { createBroadPhase } from '../../src/index.ts';
import { PairList } from '../../src/kit/broadphase/pair-list.ts';
import { STRATEGIES } from '../../src/kit/broadphase/registry.ts';
import { WorkCounters } from '../../src/kit/broadphase/strategy.ts';
import { formatBytes, formatCount, formatMs } from '../../src/support/format.ts';
import { createLibraryPeer, createPlanckPeer, createQuadtreePeer, createRbushPeer } from './peers.ts';
import { measureBroadPhases, type Candidates } from './measure.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { computeRatios, printRow, printSpeedUp, formatSpread } from './report.ts';
import { ADVERSARIAL_WORKLOADS, Workload, WORKLOADS, type WorkloadName } from './workloads.ts';

type Times = Record<string, number[]>;

const BUILT_IN_IDS = broadPhases.filter((entry) => !entry.quadratic).map(({ id }) => id);
export const COUNTS = [10_000, 100_000];
/** The warm-up lets the trees that keep their structure settle. */
const SMALL_SCHEDULE = { rounds: 7, frames: 20, warmUp: 3 };
const LARGE_SCHEDULE = { rounds: 5, frames: 4, warmUp: 2 };
/** A peer that is this many times slower than the fastest at 10,000 boxes is skipped at 100,000. */
const MAX_PEER_SLOWDOWN = 2.5;

const createBuiltIns = (ids = BUILT_IN_IDS): Candidates =>
  Object.fromEntries(ids.map((id) => [id, createBroadPhase(id)]));
export const findFastest = (times: Times, ids: string[]): string =>
  ids.reduce((a, b) => (computeMedian(times[b]) < computeMedian(times[a]) ? b : a));

export function printTimes(name: string, count: number, times: Times): void {
  printRow(`${name}, ${formatCount(count)} boxes`, '');
  const entries = Object.entries(times).map(([id, rounds]) => `${id} ${formatMs(computeMedian(rounds))}`);
  console.log(`    ${entries.join(', ')}`);
}

export const PEERS: Record<string, (workload: Workload) => Candidates[string]> = {
  ...Object.fromEntries(libraries.map(({ id }) => [id, () => createLibraryPeer(id)])),
  'npm:flatbush, 2 per node': () => createLibraryPeer('npm:flatbush', { nodeSize: 2 }),
  'npm:flatbush, 8 per node': () => createLibraryPeer('npm:flatbush', { nodeSize: 8 }),
  'rbush, updated': createRbushPeer,
  'quadtree-ts': ({ side }) => createQuadtreePeer(side),
  planck: createPlanckPeer,
};

/** The targets apply to the default strategy, not to whichever built-in one is fastest. */
export async function benchBroadPhases(): Promise<void> {
  await loadLibraries(libraries.map(({ id }) => id));
  for (const name of WORKLOADS) {
    let peers = Object.keys(PEERS);
    for (const count of COUNTS) {
      const workload = new Workload(name, count);
      const isSmall = count === COUNTS[0];
      const peerCandidates = Object.fromEntries(peers.map((id) => [id, PEERS[id](workload)]));
      const builtInCandidates = createBuiltIns(
        isSmall ? BUILT_IN_IDS : ['striped-sweep', 'striped-sweep-simd', 'auto'],
      );
      const times = measureBroadPhases(
        { ...builtInCandidates, ...peerCandidates },
        workload,
        isSmall ? SMALL_SCHEDULE : LARGE_SCHEDULE,
      );
      const hasTargets = name !== 'fast';
      const printComparison = (id: string, other: string, target?: number): void =>
        printSpeedUp(`  ${id} over ${other}`, times[id], times[other], hasTargets ? target : undefined);
      const best = findFastest(times, peers);
      printTimes(name, count, times);
      printComparison('auto', best, 12);
      printComparison('striped-sweep-simd', 'striped-sweep');
      if (!isSmall) continue;
      printComparison(
        'bvh',
        findFastest(
          times,
          peers.filter((id) => id.includes('flatbush')),
        ),
        2.5,
      );
      if (name === 'uniform') printComparison('grid', best, 5);
      printComparison('quadtree', 'quadtree-ts', 5);
      printComparison('dynamic-tree', 'planck', 5);
      peers = peers.filter((id) => computeMedian(times[id]) < MAX_PEER_SLOWDOWN * computeMedian(times[best]));
    }
  }
}

/** The strategies that are not quadratic on a workload. The others would take minutes a frame, and cannot be the best. */
function listSubquadraticIds(name: WorkloadName): string[] {
  const [boxes] = new Workload(name, 10_000).record(1);
  return BUILT_IN_IDS.filter((id) => {
    const strategy = STRATEGIES[id].create({});
    const work = new WorkCounters();
    strategy.update(boxes, work);
    strategy.collect(new PairList(), work);
    return id === 'auto' || work.bodyTests < 200 * 10_000;
  });
}

export function benchAwkward(): void {
  for (const name of ADVERSARIAL_WORKLOADS) {
    const ids = listSubquadraticIds(name);
    for (const count of COUNTS) {
      const rounds = count === COUNTS[0] ? SMALL_SCHEDULE : { rounds: 5, frames: 8, warmUp: 6 };
      const times = measureBroadPhases(createBuiltIns(ids), new Workload(name, count), rounds);
      const best = findFastest(
        times,
        ids.filter((id) => id !== 'auto'),
      );
      const slowdown = computeRatios(times.auto, times[best]);
      printTimes(name, count, times);
      printRow(`  auto's time over ${best}'s`, formatSpread(slowdown, '×'), {
        text: 'at most 1.5×',
        met: computeMedian(slowdown) <= 1.5,
      });
    }
  }
}

export function benchScale(): void {
  const small = measureBroadPhases(createBuiltIns(), new Workload('uniform', 10_000), {
    ...LARGE_SCHEDULE,
    frames: 20,
  });
  const large = measureBroadPhases(createBuiltIns(), new Workload('uniform', 100_000), LARGE_SCHEDULE);
  for (const id of BUILT_IN_IDS) {
    const growth = computeRatios(large[id], small[id]);
    const target = id === 'sweep-and-prune' ? undefined : { text: 'at most 25×', met: computeMedian(growth) <= 25 };
    printRow(`${id}, 100,000 boxes over 10,000`, formatSpread(growth, '×'), target);
  }

  const frames = new Workload('uniform', 1_000_000).record(2);
  for (const id of BUILT_IN_IDS) {
    const bytes = Math.max(measurePeakBytes(id, frames), measureIndexBytes(id, frames[0])) + frames[0].byteLength;
    printRow(`${id}, 1,000,000 boxes`, formatBytes(bytes), { text: 'within 500 MB', met: bytes <= 500e6 });
  }
}

/** Uses the index's `measureBytes`, which includes WebAssembly memory. `process.memoryUsage` does not. */
function measureIndexBytes(id: string, boxes: Float64Array): number {
  const index = createIndex(id);
  index.update(boxes, 0, new WorkCounters());
  return index.measureBytes();
}

/** The maximum allocated memory after any of `frames`, garbage included. */
function measurePeakBytes(id: string, frames: Float64Array[]): number {
  const getUsedBytes = (): number => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  // Twice, because buffers are freed one collection late.
  globalThis.gc!();
  globalThis.gc!();
  const before = getUsedBytes();
  const broadPhase = createBroadPhase(id);
  return Math.max(...frames.map((frame) => (broadPhase.findPairs(frame), getUsedBytes() - before)));
}
