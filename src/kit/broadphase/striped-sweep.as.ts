/**
 * The inner loops of `striped-sweep.ts` in AssemblyScript, which the build compiles to WebAssembly. Read that file
 * first: these functions are its steps, and give bit-identical results.
 *
 * A `v128` is 128 bits that one instruction treats as two doubles, four 32-bit or eight 16-bit integers (SIMD). Arrays
 * are byte addresses in the module's memory, which `striped-sweep-simd.ts` allocates.
 */

/** The largest quantized coordinate, and also the mask that extracts y from a packed corner. */
const LAST = 0x7fff;
const SENTINEL = 0x7fffffff;
/** Sizes and field offsets, in bytes. An entry is a packed min corner, a packed max corner and a box index. */
const BOX = 32;
const MAX = 16;
const CORNERS = 8;
const ENTRY = 12;
const HIGH = 4;
const ITEM = 8;
/** Adding this to a small integer-valued double leaves that integer in its low 32 bits. */
const TWO_TO_52: f64 = 4503599627370496;

function get(array: usize, index: i32): i32 {
  return load<i32>(array + 4 * index);
}

/** Adds `amount` to an element of an i32 array, and returns the sum. */
function add(array: usize, index: i32, amount: i32): i32 {
  const sum = get(array, index) + amount;
  store<i32>(array + 4 * index, sum);
  return sum;
}

/** Writes the bounding box of all boxes to `out`. */
export function measureBounds(boxes: usize, count: i32, out: usize): void {
  let min = f64x2.splat(Infinity);
  let max = f64x2.splat(-Infinity);
  for (let box = boxes; box < boxes + BOX * count; box += BOX) {
    min = f64x2.pmin(min, v128.load(box));
    max = f64x2.pmax(max, v128.load(box, MAX));
  }
  v128.store(out, min);
  v128.store(out, max, MAX);
}

/** Quantizes the x and y of a point together. Each result is in the low 32 bits of its lane. */
function cellsAt(point: v128, origin: v128, scale: v128, last: v128, magic: v128): v128 {
  const position = f64x2.mul(f64x2.sub(point, origin), scale);
  return f64x2.add(f64x2.floor(f64x2.pmin(f64x2.pmax(f64x2.splat(0), position), last)), magic);
}

/** Writes the packed min and max corners of each box to `corners`. */
export function quantizeCorners(
  boxes: usize,
  count: i32,
  corners: usize,
  originX: f64,
  originY: f64,
  scaleX: f64,
  scaleY: f64,
  lastY: f64,
): void {
  const origin = f64x2(originX, originY);
  const scale = f64x2(scaleX, scaleY);
  const last = f64x2(LAST, lastY);
  const magic = f64x2.splat(TWO_TO_52);
  for (let i = 0; i < count; i++) {
    const low = cellsAt(v128.load(boxes + BOX * i), origin, scale, last, magic);
    const high = cellsAt(v128.load(boxes + BOX * i, MAX), origin, scale, last, magic);
    // y before x, which puts x in the upper half of each corner once they are narrowed to 16 bits.
    const cells = v128.shuffle<i32>(low, high, 2, 0, 6, 4);
    v128.store_lane<i64>(corners + CORNERS * i, i16x8.narrow_i32x4_s(cells, cells), 0);
  }
}

/** Counts the boxes by sort key in `keyStarts`, and by strip in `starts`, as a difference array. */
export function countEntries(
  corners: usize,
  count: i32,
  keyStarts: usize,
  keyShift: i32,
  starts: usize,
  strips: i32,
  stripShift: i32,
): void {
  memory.fill(keyStarts, 0, 4 * ((SENTINEL >> keyShift) + 1));
  memory.fill(starts, 0, 4 * (strips + 1));
  for (let at = corners; at < corners + CORNERS * count; at += CORNERS) {
    const low = load<i32>(at);
    add(keyStarts, low >> keyShift, 1);
    add(starts, (low & LAST) >> stripShift, 1);
    add(starts + 4, load<u16>(at, HIGH) >> (<u16>stripShift), -1);
  }
}

function setEntry(entry: usize, bothCorners: i64, item: i32): void {
  store<i64>(entry, bothCorners);
  store<i32>(entry, item, ITEM);
}

/** A single-pass radix sort of the boxes into `sorted`, as entries. */
export function sortOnX(corners: usize, count: i32, keyStarts: usize, keyShift: i32, sorted: usize): void {
  for (let key = 0, total = 0; key <= SENTINEL >> keyShift; key++) total = add(keyStarts, key, total);
  for (let i = 0; i < count; i++) {
    const both = load<i64>(corners + CORNERS * i);
    setEntry(sorted + ENTRY * add(keyStarts, (<i32>both) >> keyShift, -1), both, i);
  }
}

/** Fills each strip backwards from its sentinel, so that starts[s] becomes the start of strip s. */
export function fillStrips(
  sorted: usize,
  count: i32,
  starts: usize,
  strips: i32,
  stripShift: i32,
  entries: usize,
): void {
  for (let n = count - 1; n >= 0; n--) {
    const item = load<i32>(sorted + ENTRY * n, ITEM);
    const both = load<i64>(sorted + ENTRY * n);
    const first = ((<i32>both) & LAST) >> stripShift;
    const last = ((<i32>(both >> 32)) & LAST) >> stripShift;
    // A branch on whether a box covers one strip or two is unpredictable, so it is always written twice.
    const firstSlot = get(starts, first) - 1;
    const lastSlot = get(starts, last) - 1;
    store<i32>(starts + 4 * first, firstSlot);
    store<i32>(starts + 4 * last, lastSlot);
    setEntry(entries + ENTRY * firstSlot, both, item);
    setEntry(entries + ENTRY * lastSlot, both, item);
    for (let strip = first + 1; strip < last; strip++) setEntry(entries + ENTRY * add(starts, strip, -1), both, item);
  }
  // A sentinel's max corner of -1 overlaps nothing, so the sweep can continue across it into the next strip.
  for (let strip = 1; strip <= strips; strip++) {
    const sentinel = entries + ENTRY * (get(starts, strip) - 1);
    store<i32>(sentinel, SENTINEL);
    store<i32>(sentinel, -1, HIGH);
  }
}

/** Loads the corners of two consecutive entries. */
function loadTwo(entry: usize): v128 {
  return v128.load_lane<i64>(entry + ENTRY, v128.load_zero<i64>(entry), 1);
}

/** The number of tests in the last `sweep`. */
export let testCount = 0;
let groupCount = 0;
/**
 * A group is the address of an entry, the address of four consecutive entries, and a bit mask of their possible
 * overlaps.
 */
const GROUP = 12;

/**
 * Tests each entry against four later ones at a time, and writes the groups that have a hit to `groups`. Returns the
 * address of the entry at which it stopped, which is `end` or the first entry after `maxTests` tests.
 */
export function sweep(start: usize, end: usize, unsortedBits: i32, maxTests: i32, groups: usize): usize {
  let group = groups;
  let done = 0;
  let a = start;
  for (; a < end && done < maxTests; a += ENTRY) {
    const low = v128.load_splat<i32>(a);
    const high = v128.load_splat<i32>(a, HIGH);
    const reach = v128.or(high, i32x4.splat(unsortedBits));
    for (let b = a + ENTRY, reached = 4; reached === 4; b += 4 * ENTRY) {
      const firstTwo = loadTwo(b);
      const lastTwo = loadTwo(b + 2 * ENTRY);
      const lows = v128.shuffle<i32>(firstTwo, lastTwo, 0, 2, 4, 6);
      const highs = v128.shuffle<i32>(firstTwo, lastTwo, 1, 3, 5, 7);
      reached = ctz(i32x4.bitmask(i32x4.gt_s(lows, reach)) | 0b10000);
      // With eight 16-bit lanes, one comparison covers both axes of four boxes.
      const apart = v128.or(i16x8.gt_s(lows, high), i16x8.gt_s(low, highs));
      const hits = i32x4.bitmask(i32x4.eq(apart, i32x4.splat(0))) & ((1 << reached) - 1);
      store<usize>(group, a);
      store<usize>(group, b, 4);
      store<i32>(group, hits, 8);
      group += GROUP * i32(hits !== 0);
      done += reached;
    }
  }
  testCount = done;
  groupCount = <i32>(group - groups) / GROUP;
  return a;
}

/**
 * Tests the hits of the last `sweep` on the original boxes. Writes those that overlap to `pairs`, and returns their
 * count.
 */
export function confirmPairs(
  groups: usize,
  boxes: usize,
  entries: usize,
  starts: usize,
  stripShift: i32,
  pairs: usize,
): i32 {
  let count = 0;
  for (let group = groups; group < groups + GROUP * groupCount; group += GROUP) {
    const a = load<usize>(group);
    const i = load<i32>(a, ITEM);
    for (let hits = load<i32>(group, 8); hits !== 0; hits &= hits - 1) {
      const b = load<usize>(group, 4) + ENTRY * ctz(hits);
      const j = load<i32>(b, ITEM);
      const firstShared = max(load<i32>(a) & LAST, load<i32>(b) & LAST) >> stripShift;
      const isFirst = a < entries + ENTRY * get(starts, firstShared + 1);
      const ahead = f64x2.lt(v128.load(boxes + BOX * j), v128.load(boxes + BOX * i, MAX));
      const behind = f64x2.lt(v128.load(boxes + BOX * i), v128.load(boxes + BOX * j, MAX));
      // The lower index goes first, without a branch.
      const swap = (i ^ j) & ((j - i) >> 31);
      store<i32>(pairs + 8 * count, i ^ swap);
      store<i32>(pairs + 8 * count, j ^ swap, 4);
      count += i32(isFirst) & i32(i64x2.bitmask(v128.and(ahead, behind)) === 0b11);
    }
  }
  return count;
}
