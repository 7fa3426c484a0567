/** Answers to the exercises, as a reader might type them. */
const OVERLAPS = `function overlaps(a, b) {
  return a.minX < b.maxX && a.maxX > b.minX && a.minY < b.maxY && a.maxY > b.minY;
}`;

const PUSH = `function shortestPush(a, b) {
  const left = a.maxX - b.minX, right = b.maxX - a.minX, up = a.maxY - b.minY, down = b.maxY - a.minY;
  const least = Math.min(left, right, up, down);
  if (least <= 0) return { x: 0, y: 0 };
  if (least === left) return { x: -left, y: 0 };
  if (least === right) return { x: right, y: 0 };
  return { x: 0, y: least === up ? -up : down };
}`;

const PUSH_BY_CENTERS = `const shortestPush = (a, b) => {
  const dx = (a.minX + a.maxX - b.minX - b.maxX) / 2, dy = (a.minY + a.maxY - b.minY - b.maxY) / 2;
  const x = (a.maxX - a.minX + b.maxX - b.minX) / 2 - Math.abs(dx);
  const y = (a.maxY - a.minY + b.maxY - b.minY) / 2 - Math.abs(dy);
  if (x <= 0 || y <= 0) return { x: 0, y: 0 };
  const sign = (d) => (d < 0 ? -1 : 1);
  return x < y ? { x: (x * sign(dx) * 0.1) / 0.1, y: 0 } : { x: -0, y: y * sign(dy) };
};`;

const MOVE = `function move(box, dx, dy, walls) {
  for (const [min, max, by] of [['minX', 'maxX', dx], ['minY', 'maxY', dy]]) {
    box[min] += by;
    box[max] += by;
    for (const wall of walls) {
      if (!overlaps(box, wall)) continue;
      const back = by > 0 ? wall[min] - box[max] : wall[max] - box[min];
      box[min] += back;
      box[max] += back; // next wall
    }
  }
  return box;
}
${OVERLAPS}`;

const MOVE_BY_SUBSTEPS = `function move(box, dx, dy, walls) {
  const STEP = 0.25;
  const by = (x, y) => ({ minX: box.minX + x, minY: box.minY + y, maxX: box.maxX + x, maxY: box.maxY + y });
  const isFree = (place) => !walls.some((wall) => overlaps(place, wall));
  for (let n = 0; n < Math.abs(dx) && isFree(by(STEP * Math.sign(dx), 0)); n += STEP) box = by(STEP * Math.sign(dx), 0);
  for (let n = 0; n < Math.abs(dy) && isFree(by(0, STEP * Math.sign(dy))); n += STEP) box = by(0, STEP * Math.sign(dy));
  return box;
}
${OVERLAPS}`;

const SWEEP = `function slab(low, high, d) {
  if (d === 0) return low < 0 && high > 0 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  return d > 0 ? [low / d, high / d] : [high / d, low / d];
}
function sweep(box, dx, dy, wall) {
  const [enterX, exitX] = slab(wall.minX - box.maxX, wall.maxX - box.minX, dx);
  const [enterY, exitY] = slab(wall.minY - box.maxY, wall.maxY - box.minY, dy);
  const time = Math.max(enterX, enterY);
  if (time < 0 || time > 1 || time >= Math.min(exitX, exitY)) return null;
  return enterX > enterY ? { time, normalX: -Math.sign(dx), normalY: 0 } : { time, normalX: 0, normalY: -Math.sign(dy) };
}`;

const SWEEP_BY_RECIPROCALS = `export function sweep(box, dx: number, dy: number, wall) {
  let hit = { time: -Infinity, normalX: 0, normalY: 0 };
  let exit = 1;
  for (const [axis, d] of [['X', dx], ['Y', dy]]) {
    const low = wall['min' + axis] - box['max' + axis], high = wall['max' + axis] - box['min' + axis];
    if (d === 0 && (low >= 0 || high <= 0)) return null;
    if (d === 0) continue;
    const times = [low * (1 / d), high * (1 / d)];
    if (Math.min(...times) > hit.time) hit = { time: Math.min(...times), normalX: 0, normalY: 0, ['normal' + axis]: d > 0 ? -1 : 1 };
    exit = Math.min(exit, Math.max(...times));
  }
  return hit.time >= 0 && hit.time < exit ? hit : null;
}`;

const GRID = `function findPairs(boxes, cellSize) {
  const cells = new Map(), seen = new Set(), pairs = [];
  const first = (edge) => Math.floor(edge / cellSize), last = (edge) => Math.ceil(edge / cellSize) - 1;
  boxes.forEach((box, i) => {
    for (let column = first(box.minX); column <= last(box.maxX); column++) {
      for (let row = first(box.minY); row <= last(box.maxY); row++) {
        const key = column + ',' + row;
        if (!cells.has(key)) cells.set(key, []);
        for (const j of cells.get(key)) {
          if (seen.has(i + ',' + j)) continue;
          seen.add(i + ',' + j);
          if (overlaps(box, boxes[j])) pairs.push([i, j]);
        }
        cells.get(key).push(i);
      }
    }
  });
  return pairs;
}
${OVERLAPS}`;

const GRID_OF_ARRAYS = `const pairs = [];
function findPairs(boxes, cellSize) {
  if (boxes.length === 0) return pairs;
  const left = Math.min(...boxes.map((b) => b.minX)), top = Math.min(...boxes.map((b) => b.minY));
  const column = (x) => Math.floor((x - left) / cellSize), row = (y) => Math.floor((y - top) / cellSize);
  const columns = column(Math.max(...boxes.map((b) => b.maxX))) + 1, rows = row(Math.max(...boxes.map((b) => b.maxY))) + 1;
  const cells = Array.from({ length: columns * rows }, () => []);
  for (const [i, b] of boxes.entries())
    for (let y = row(b.minY); y <= row(b.maxY); y++)
      for (let x = column(b.minX); x <= column(b.maxX); x++) cells[y * columns + x].push(i);
  for (const cell of cells)
    for (const i of cell)
      for (const j of cell)
        if (i < j && overlaps(boxes[i], boxes[j]) && !pairs.some((p) => p[0] === i && p[1] === j)) pairs.unshift([i, j]);
  return pairs;
}
${OVERLAPS}`;

export const CORRECT_ANSWERS = {
  'box-test': [
    OVERLAPS,
    `export default function overlaps(a, b) {
      const isApart = (min, max) => Math.abs(a[min] + a[max] - b[min] - b[max]) >= a[max] - a[min] + b[max] - b[min];
      return !isApart('minX', 'maxX') && !isApart('minY', 'maxY');
    } // The last line is a comment.`,
  ],
  'shortest-push': [PUSH, PUSH_BY_CENTERS],
  'axis-separated': [MOVE, MOVE_BY_SUBSTEPS],
  'slab-sweep': [SWEEP, SWEEP_BY_RECIPROCALS],
  grid: [GRID, GRID_OF_ARRAYS],
};

export function replaceInCode(code, from, to) {
  if (!code.includes(from)) throw new Error(`The code has no "${from}".`);
  return code.replaceAll(from, to);
}

const countTouchingAsOverlap = (code) => replaceInCode(replaceInCode(code, 'X < b', 'X <= b'), 'Y < b', 'Y <= b');

/** Each entry is an exercise id, the bug, the code, and a pattern for the expected feedback. */
export const INCORRECT_ANSWERS = [
  ['box-test', 'touching counts', countTouchingAsOverlap(OVERLAPS), /only touch/],
  ['box-test', 'touching counts on one side', replaceInCode(OVERLAPS, 'maxY >', 'maxY >='), /only touch/],
  ['box-test', 'y is forgotten', replaceInCode(OVERLAPS, ' && a.minY < b.maxY && a.maxY > b.minY', ''), /touch|gap/],
  [
    'box-test',
    'only corners are tested',
    `const holds = (a, b) => [b.minX, b.maxX].some((x) => x > a.minX && x < a.maxX) && [b.minY, b.maxY].some((y) => y > a.minY && y < a.maxY);
    const overlaps = (a, b) => holds(a, b) || holds(b, a);`,
    /boxes overlap/,
  ],
  [
    'shortest-push',
    'the shared length is taken for the depth',
    replaceInCode(
      replaceInCode(
        PUSH_BY_CENTERS,
        '(a.maxX - a.minX + b.maxX - b.minX) / 2 - Math.abs(dx)',
        'Math.min(a.maxX, b.maxX) - Math.max(a.minX, b.minX)',
      ),
      '(a.maxY - a.minY + b.maxY - b.minY) / 2 - Math.abs(dy)',
      'Math.min(a.maxY, b.maxY) - Math.max(a.minY, b.minY)',
    ),
    /still overlap/,
  ],
  [
    'shortest-push',
    'equal centres have no sign',
    replaceInCode(PUSH_BY_CENTERS, '(d < 0 ? -1 : 1)', 'Math.sign(d)'),
    /still overlap/,
  ],
  ['shortest-push', 'the longer axis is taken', replaceInCode(PUSH_BY_CENTERS, 'x < y', 'x > y'), /is enough/],
  ['shortest-push', 'boxes that are apart are pulled', replaceInCode(PUSH, 'least <= 0', 'false'), /the MTV is zero/],
  ['shortest-push', 'a gap is left', replaceInCode(PUSH, 'x: -left', 'x: -left - 0.001'), /1\.001 long/],
  [
    'axis-separated',
    'y goes first',
    replaceInCode(MOVE, "[['minX', 'maxX', dx], ['minY', 'maxY', dy]]", "[['minY', 'maxY', dy], ['minX', 'maxX', dx]]"),
    /on [xy]/,
  ],
  ['axis-separated', 'touching counts', countTouchingAsOverlap(MOVE), /on [xy]/],
  ['axis-separated', 'only the first wall stops it', replaceInCode(MOVE, '// next wall', 'break;'), /inside a wall/],
  [
    'axis-separated',
    'a blocked step is dropped',
    replaceInCode(MOVE, 'by > 0 ? wall[min] - box[max] : wall[max] - box[min]', '-by'),
    /on [xy]/,
  ],
  ['axis-separated', 'one edge is moved back', replaceInCode(MOVE, 'box[min] += back;', ''), /size/],
  ['slab-sweep', '0 / 0', replaceInCode(SWEEP, 'if (d === 0)', 'if (false)').replace('d > 0', 'd >= 0'), /NaN/],
  ['slab-sweep', 'a brushed corner hits', replaceInCode(SWEEP, 'time >= Math', 'time > Math'), /grazes/],
  ['slab-sweep', 'sliding hits', replaceInCode(SWEEP, 'low < 0 && high > 0', 'low <= 0 && high >= 0'), /grazes/],
  ['slab-sweep', 'a hit at time 0 is missed', replaceInCode(SWEEP, 'time < 0', 'time <= 0'), /at time 0\./],
  ['slab-sweep', 'the move has no end', replaceInCode(SWEEP, 'time > 1', 'time === Infinity'), /does not run into/],
  ['slab-sweep', 'the normal points inwards', replaceInCode(SWEEP, '-Math.sign', 'Math.sign'), /normal/],
  ['grid', 'pairs are repeated', replaceInCode(GRID, "seen.add(i + ',' + j);", ''), /more than once/],
  ['grid', 'touching counts', countTouchingAsOverlap(GRID), /only touch/],
  ['grid', 'cell mates are not tested', replaceInCode(GRID, 'overlaps(box, boxes[j])', 'true'), /but they/],
  [
    'grid',
    'a box is in one cell only',
    replaceInCode(replaceInCode(GRID, 'last(box.maxX)', 'first(box.minX)'), 'last(box.maxY)', 'first(box.minY)'),
    /not in your list/,
  ],
  ['grid', 'negative coordinates are truncated', replaceInCode(GRID, 'Math.floor', 'Math.trunc'), /not in your list/],
];
