/** The input files of the suite `commands`. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../src/support/random.ts';
import { createTmj } from './level-inputs.ts';

const LARGE_BODY_COUNT = 50_000;

/** Worker threads preload it too, and must not report. */
const USAGE_REPORTER = `if (require('node:worker_threads').isMainThread)
  process.on('exit', () => require('node:fs').writeFileSync('usage.json', JSON.stringify(process.resourceUsage())));`;

const BRUTE_FORCE_MODULE = `export default () => ({
  findPairs(boxes, staticCount = 0) {
    const pairs = [];
    for (let j = 4 * staticCount; j < boxes.length; j += 4)
      for (let i = 0; i < j; i += 4)
        if (boxes[i] < boxes[j + 2] && boxes[j] < boxes[i + 2] && boxes[i + 1] < boxes[j + 3] && boxes[j + 1] < boxes[i + 3])
          pairs.push(i / 4, j / 4);
    return pairs;
  },
});`;

function createBoxes(count: number) {
  const random = new Random(1);
  const getCoordinate = (min: number, max: number): number => Number(random.nextInRange(min, max).toFixed(2));
  const side = 60 * Math.sqrt(count);
  return Array.from({ length: count }, () => ({
    x: getCoordinate(0, side),
    y: getCoordinate(0, side),
    width: getCoordinate(4, 24),
    height: getCoordinate(4, 24),
  }));
}

function createCsv(count: number): string {
  const rows = createBoxes(count).map(({ x, y, width, height }, index) => `b${index},${x},${y},${width},${height}\n`);
  return `id,x,y,width,height\n${rows.join('')}`;
}

const createScene = (fields: object): string => JSON.stringify({ version: 1, ...fields });

export function writeCommandInputs(directory: string): void {
  const files = {
    'report-usage.cjs': USAGE_REPORTER,
    'brute-force.js': BRUTE_FORCE_MODULE,
    'million.json': createScene({ generator: { count: 1_000_000 } }),
    'medium.json': createScene({ generator: { count: 5000 } }),
    'mixed.json': createScene({
      generator: { count: LARGE_BODY_COUNT, shapes: ['circle', 'polygon', 'box'], spin: 30 },
      lanes: [{ broadPhase: 'grid' }, { broadPhase: 'bvh' }, { broadPhase: 'sweep-and-prune' }],
    }),
    'listed.json': createScene({
      bodies: createBoxes(LARGE_BODY_COUNT).map((box) => ({ shape: { type: 'box', ...box }, velocity: [3, 4] })),
    }),
    'small.csv': createCsv(20),
    'medium.csv': createCsv(LARGE_BODY_COUNT / 4),
    'large.csv': createCsv(LARGE_BODY_COUNT),
    'small.tmj': createTmj(24, 0),
    'large.tmj': createTmj(600, 0),
    'objects.tmj': createTmj(600, 16_000),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
}
