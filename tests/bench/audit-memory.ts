/**
 * The CPU time of the default audit of one lane, and whether its memory scales with the cells reached, not the steps.
 */
import { DEFAULT_AUDIT } from '../../src/audit/result.ts';
import { findPreset } from '../../src/scene/presets.ts';
import type { Scene } from '../../src/scene/schema.ts';
import { formatBytes, formatCount, formatNumber, formatRatio } from '../../src/support/format.ts';
import { loadMovement } from '../../src/user-code/movement.ts';
import { auditLane, HALL, createLevel, createMovementCode, overlayRows } from '../helpers/audits.ts';
import { printRow } from './report.ts';

const MAX_SECONDS = 15;
/** The allowed growth in bytes per cell for ten times as many steps. */
const MAX_GROWTH = 2;

function measureRetainedBytes(): number {
  // Array buffers are freed only by the second collection.
  for (let n = 0; n < 2; n++) globalThis.gc!();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** Measures CPU time on all threads, which other processes affect less than wall-clock time. */
function measureAudit(...args: Parameters<typeof auditLane>) {
  const before = measureRetainedBytes();
  const start = process.cpuUsage();
  const audit = auditLane(...args);
  const { user, system } = process.cpuUsage(start);
  const bytes = measureRetainedBytes() - before;
  return { seconds: (user + system) / 1e6, bytes, cells: audit.auditor.report().map.reached.length / 2 };
}

export async function benchAudit(): Promise<void> {
  const createHall = (motion: string): Scene => createLevel(overlayRows(HALL, 39, 3, ['.']), { lanes: [{ motion }] });
  const movement = await loadMovement({ code: createMovementCode() }, () => performance.now());
  const cases: [string, Scene][] = [
    ...['character', 'swept', 'discrete', 'own'].map((motion): [string, Scene] => [
      `a hall of tiles, ${motion}`,
      createHall(motion),
    ]),
    ['obstacle-course, character', findPreset('obstacle-course')!.scene],
  ];
  for (const [name, scene] of cases) {
    const { seconds, bytes, cells } = measureAudit(scene, {}, movement);
    const figure = `${formatNumber(seconds)} s, ${formatBytes(bytes)}, ${formatCount(cells)} cells`;
    printRow(`${formatCount(DEFAULT_AUDIT.steps)} steps, ${name}`, figure, {
      text: `under ${MAX_SECONDS} s`,
      met: seconds < MAX_SECONDS,
    });
  }
  const [shortRun, longRun] = [300_000, 3_000_000].map((steps) => measureAudit(createHall('character'), { steps }));
  const growth = longRun.bytes / longRun.cells / (shortRun.bytes / shortRun.cells);
  printRow('memory a cell, 3,000,000 steps over 300,000', formatRatio(growth), {
    text: `under ${MAX_GROWTH}×`,
    met: growth < MAX_GROWTH,
  });
}
