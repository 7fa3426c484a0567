/** `findPairs` on few boxes, `nms` and `iou`, against the loops that a user would write instead. */
import Flatbush from 'flatbush';
import { createBroadPhase, iou, nms, type Bounds } from '../../src/index.ts';
import { Random } from '../../src/support/random.ts';
import { compareCalls } from './compare-calls.ts';
import { Workload } from './workloads.ts';

const NMS_THRESHOLD = 0.5;
const DETECTIONS_PER_OBJECT = 5;

/** Writes the pairs to `pairs`, and returns how many numbers it wrote. It checks nothing. */
function findPairsByLoop(boxes: Float64Array, pairs: Uint32Array): number {
  let length = 0;
  for (let a = 0; a < boxes.length; a += 4) {
    for (let b = a + 4; b < boxes.length; b += 4) {
      if (
        boxes[a] < boxes[b + 2] &&
        boxes[a + 2] > boxes[b] &&
        boxes[a + 1] < boxes[b + 3] &&
        boxes[a + 3] > boxes[b + 1]
      ) {
        pairs[length++] = a / 4;
        pairs[length++] = b / 4;
      }
    }
  }
  return length;
}

function benchFindPairs(count: number, target?: number): void {
  const frames = new Workload('uniform', count).record(Math.ceil(40_000 / count));
  const broadPhase = createBroadPhase();
  const pairs = new Uint32Array(count * count);
  compareCalls(`findPairs, ${count} boxes, over a double loop`, {
    callCount: frames.length,
    target,
    runOurs: () => frames.reduce((total, boxes) => total + broadPhase.findPairs(boxes).length, 0),
    runPeer: () => frames.reduce((total, boxes) => total + findPairsByLoop(boxes, pairs), 0),
  });
}

function benchFindPairsBetween(smallCount: number, largeCount: number): void {
  const frames = new Workload('uniform', smallCount + largeCount)
    .record(Math.ceil(40_000 / largeCount))
    .map((boxes) => [boxes.subarray(0, 4 * smallCount), boxes.subarray(4 * smallCount)]);
  const broadPhase = createBroadPhase();
  function countByFlatbush(few: Float64Array, many: Float64Array): number {
    const index = new Flatbush(smallCount);
    for (let at = 0; at < few.length; at += 4) index.add(few[at], few[at + 1], few[at + 2], few[at + 3]);
    index.finish();
    let pairCount = 0;
    for (let at = 0; at < many.length; at += 4)
      pairCount += index.search(many[at], many[at + 1], many[at + 2], many[at + 3]).length;
    return pairCount;
  }
  compareCalls(`findPairsBetween, ${smallCount} × ${largeCount}, over flatbush`, {
    callCount: frames.length,
    runOurs: () => frames.reduce((total, [few, many]) => total + broadPhase.findPairsBetween(few, many).length / 2, 0),
    runPeer: () => frames.reduce((total, [few, many]) => total + countByFlatbush(few, many), 0),
  });
}

function computePlainIou(a: Bounds, b: Bounds): number {
  const width = Math.min(a[2], b[2]) - Math.max(a[0], b[0]);
  const height = Math.min(a[3], b[3]) - Math.max(a[1], b[1]);
  if (width <= 0 || height <= 0) return 0;
  const intersection = width * height;
  return intersection / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - intersection);
}

function suppressGreedily(boxes: Bounds[], scores: number[]): number[] {
  const kept: number[] = [];
  for (const i of scores.map((_, index) => index).sort((a, b) => scores[b] - scores[a]))
    if (kept.every((j) => computePlainIou(boxes[i], boxes[j]) <= NMS_THRESHOLD)) kept.push(i);
  return kept;
}

/** Each object of 20 to 80 px is detected several times, a little off. */
function createDetections(count: number, random: Random) {
  const side = 64 * Math.sqrt(count);
  const objects = Array.from({ length: Math.ceil(count / DETECTIONS_PER_OBJECT) }, () => [
    random.nextInRange(0, side),
    random.nextInRange(0, side),
    random.nextInRange(20, 80),
  ]);
  const boxes = Array.from({ length: count }, (): Bounds => {
    const [x, y, size] = objects[Math.floor(objects.length * random.next())];
    const jitter = (): number => 0.1 * size * random.nextNormal();
    return [x + jitter(), y + jitter(), x + size + jitter(), y + size + jitter()];
  });
  return { boxes, scores: boxes.map(() => random.next()) };
}

const computeOrderedChecksum = (kept: number[]): number => kept.reduce((sum, index, rank) => sum + index * rank, 0);

function benchNms(count: number, target?: number): void {
  const random = new Random(count);
  const images = Array.from({ length: Math.ceil(10_000 / count) }, () => createDetections(count, random));
  const createRun = (suppress: typeof suppressGreedily) => () =>
    images.reduce((sum, { boxes, scores }) => sum + computeOrderedChecksum(suppress(boxes, scores)), 0);
  compareCalls(`nms, ${count} boxes, over a greedy loop`, {
    callCount: images.length,
    target,
    runOurs: createRun((boxes, scores) => nms(boxes, scores, NMS_THRESHOLD)),
    runPeer: createRun(suppressGreedily),
  });
}

function benchIou(): void {
  const { boxes } = createDetections(10, new Random(1));
  const callCount = 100_000;
  compareCalls('iou, over the bare formula', {
    callCount,
    runOurs() {
      let sum = 0;
      for (let n = 0; n < callCount; n++) sum += iou(boxes[n % 10], boxes[n % 7]);
      return sum;
    },
    runPeer() {
      let sum = 0;
      for (let n = 0; n < callCount; n++) sum += computePlainIou(boxes[n % 10], boxes[n % 7]);
      return sum;
    },
  });
}

export function benchSmallSets(): void {
  benchFindPairs(12, 0.5);
  benchFindPairs(30);
  benchFindPairs(60, 1);
  benchFindPairs(200);
  benchFindPairsBetween(10, 100);
  benchFindPairsBetween(200, 20_000);
  benchNms(20);
  benchNms(100, 1);
  benchNms(500);
  benchNms(5000);
  benchIou();
}
