/** The bytes allocated per tick, which should not grow with the body count. */
import { Session } from 'node:inspector/promises';
import type { HeapProfiler } from 'node:inspector';
import { getLaneMethod } from '../../src/scene/lanes.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { createWorldSetup } from '../../src/scene/setup.ts';
import { formatNumber } from '../../src/support/format.ts';
import { motions } from '../../src/catalog/motions.ts';
import { World } from '../../src/sim/world.ts';
import { WORLD_STRATEGY } from '../../src/sim/detection.ts';
import { printRow } from './report.ts';
import { createRunStepper } from './steppers.ts';

const BODIES = 5000;
/** A lab also keeps a few small records a tick, whatever the count. */
const GAS_BODIES = 20_000;
const TICKS = 100;
/** Bytes per body and tick. The smallest allocation is a boxed number, of at least 12 bytes. */
const MAX_BYTES = 2;

const sumAllocatedBytes = (node: HeapProfiler.SamplingHeapProfileNode): number =>
  node.children.reduce((sum, child) => sum + sumAllocatedBytes(child), node.selfSize);

async function printAllocations(session: Session, name: string, bodies: number, step: () => void): Promise<void> {
  for (let tick = 0; tick < 2 * TICKS; tick++) step();
  const sampling = {
    samplingInterval: 256,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  };
  await session.post('HeapProfiler.startSampling', sampling);
  for (let tick = 0; tick < TICKS; tick++) step();
  const { profile } = await session.post('HeapProfiler.stopSampling');
  const bytes = sumAllocatedBytes(profile.head) / TICKS / bodies;
  printRow(`${name}, bytes per body and tick`, formatNumber(bytes), {
    text: `under ${MAX_BYTES}`,
    met: bytes < MAX_BYTES,
  });
}

export async function benchGarbage(): Promise<void> {
  const session = new Session();
  session.connect();
  for (const { id: motion } of motions) {
    const generator = { count: BODIES, density: 0.2, moving: 0.9, shapes: ['box', 'circle', 'polygon'], spin: 90 };
    const scene = parseScene({ version: 1, restitution: 1, friction: 0.1, generator, lanes: [{ motion }] });
    const world = new World(createWorldSetup(scene), getLaneMethod(scene.lanes[0]));
    await printAllocations(session, motion, BODIES, () => world.step());
  }
  const gas = { version: 1, restitution: 1, generator: { count: GAS_BODIES }, lanes: [{ broadPhase: WORLD_STRATEGY }] };
  await printAllocations(session, 'a whole tick of run', GAS_BODIES, createRunStepper(parseScene(gas)).step);
  session.disconnect();
}
