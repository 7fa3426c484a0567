/**
 * `loadLevel`, the one export of `collision-lab/levels`. No npm package also derives roles and convex shapes, so it is
 * compared with only decoding and parsing the same file.
 */
import { parseXml } from '@rgrove/parse-xml';
import { loadLevel } from '../../src/levels/index.ts';
import { measureMs } from '../../src/measure/clock.ts';
import { computeMedian } from '../../src/measure/timing.ts';
import { formatCount, formatNumber } from '../../src/support/format.ts';
import { createLdtk, createTmj, createTmx } from './level-inputs.ts';
import { computeRatios, formatSpread, printRow } from './report.ts';

const WARM_UP_ROUNDS = 5;
const ROUNDS = 7;

const FORMATS = [
  { extension: 'tmj', createFile: createTmj, parseText: JSON.parse },
  { extension: 'tmx', createFile: createTmx, parseText: parseXml },
  { extension: 'ldtk', createFile: createLdtk, parseText: JSON.parse },
];
/** The second of each large pair is four times the first, which shows whether the time is linear. */
const SIZES = [
  { side: 32, objectCount: 20, callCount: 20 },
  { side: 64, objectCount: 4000, callCount: 1 },
  { side: 128, objectCount: 16_000, callCount: 1 },
  { side: 500, objectCount: 0, callCount: 1 },
  { side: 1000, objectCount: 0, callCount: 1 },
];

async function benchFile(
  { extension, createFile, parseText }: (typeof FORMATS)[number],
  { side, objectCount, callCount }: (typeof SIZES)[number],
): Promise<void> {
  const bytes = new TextEncoder().encode(createFile(side, objectCount));
  const name = `${extension}, ${side} × ${side} cells, ${formatCount(objectCount)} objects`;
  const loadTimes: number[] = [];
  const parseTimes: number[] = [];
  for (let round = 0; round < WARM_UP_ROUNDS + ROUNDS; round++) {
    const startMs = performance.now();
    for (let call = 0; call < callCount; call++) {
      const { objects, tiles } = await loadLevel(`level.${extension}`, () => bytes);
      if (objects.length !== objectCount || tiles.rows.length === 0)
        throw new Error(`${name}: the level is incomplete`);
    }
    loadTimes.push(performance.now() - startMs);
    parseTimes.push(
      measureMs(performance, () => {
        for (let call = 0; call < callCount; call++) parseText(new TextDecoder().decode(bytes));
      }),
    );
  }
  const ms = computeMedian(loadTimes.slice(WARM_UP_ROUNDS)) / callCount;
  const ratios = computeRatios(loadTimes, parseTimes).slice(WARM_UP_ROUNDS);
  printRow(`${name} (${formatNumber(ms)} ms)`, `${formatSpread(ratios, '×')} the time of parsing`);
}

export async function benchLevels(): Promise<void> {
  for (const format of FORMATS) for (const size of SIZES) await benchFile(format, size);
}
