/** Whether switching a lane between engines leaks heap or WebAssembly memory. */
import { setTimeout } from 'node:timers/promises';
import { engines } from '../../src/catalog/engines.ts';
import { Timeline } from '../../src/live/time/timeline.ts';
import { STOPPED_CLOCK } from '../../src/measure/clock.ts';
import { parseScene } from '../../src/scene/parse.ts';
import { loadEngines } from '../../src/sim/engines/load.ts';
import { formatBytes } from '../../src/support/format.ts';
import { printRow } from './report.ts';

const SWITCHES = 200;
/** The engines' code is compiled, and their memories grow to size, in this many switches first. */
const WARM_UP = 100;
/** As a fraction of the memory used after the warm-up. */
const MAX_GROWTH = 0.05;

/** The bindings free some objects in finalizers, which run only after yielding to the event loop. */
async function measureUsedBytes(): Promise<number> {
  globalThis.gc!();
  await setTimeout(50);
  globalThis.gc!();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

export async function benchEngines(): Promise<void> {
  await loadEngines(engines.map(({ id }) => id));
  const generator = { count: 300, density: 0.2, shapes: ['box', 'circle', 'polygon'] };
  const timeline = new Timeline(parseScene({ version: 1, generator, lanes: [{ view: 'motion' }] }), STOPPED_CLOCK);
  const { lab } = timeline;
  const switchLanes = async (count: number): Promise<number> => {
    for (let n = 0; n < count; n++) {
      timeline.configure({ ...lab.scene, lanes: [{ ...lab.scene.lanes[0], motion: engines[n % engines.length].id }] });
      timeline.continueSeek();
      timeline.runTo(5);
      if (lab.runs[0].world.status.stopped) throw new Error(lab.runs[0].world.status.stopped);
    }
    return measureUsedBytes();
  };
  const before = await switchLanes(WARM_UP);
  const after = await switchLanes(SWITCHES);
  printRow(
    `Memory after ${SWITCHES} switches of engine, ${generator.count} bodies`,
    `${formatBytes(before)} → ${formatBytes(after)}`,
    {
      text: `at most ${100 * MAX_GROWTH}% more`,
      met: after <= (1 + MAX_GROWTH) * before,
    },
  );
}
