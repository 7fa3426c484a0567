/**
 * The k bodies whose centres are nearest to a point.
 *
 * The exact search queries a square around the point, and doubles it until the k-th nearest body lies within its
 * inscribed circle, since nothing outside the square can then be nearer. The approximate search, like
 * locality-sensitive hashing, reads only the point's own bucket, and misses bodies just across its edge.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import { IndexList } from '../../kit/buffers.ts';
import type { OptionValues } from '../../support/options.ts';
import { Random } from '../../support/random.ts';
import { NO_RESULT, type Job, type JobInput } from './job.ts';

/** The number of fixed query points besides the pointer, so that recall does not depend on one position. */
const SAMPLE_QUERIES = 63;

/** The k nearest bodies so far, nearest first. Ties go to the lower index. */
class NearestBodies {
  readonly bodies: Uint32Array;
  readonly squaredDistances: Float64Array;
  x = 0;
  y = 0;

  constructor(k: number) {
    this.bodies = new Uint32Array(k);
    this.squaredDistances = new Float64Array(k);
  }

  clear(): void {
    this.bodies.fill(NO_RESULT);
    this.squaredDistances.fill(Infinity);
  }

  insert(boxes: Float64Array, i: number): void {
    const { bodies, squaredDistances } = this;
    const dx = (boxes[4 * i + MIN_X] + boxes[4 * i + MAX_X]) / 2 - this.x;
    const dy = (boxes[4 * i + MIN_Y] + boxes[4 * i + MAX_Y]) / 2 - this.y;
    const squared = dx * dx + dy * dy;
    let position = bodies.length;
    while (
      position > 0 &&
      (squared < squaredDistances[position - 1] ||
        (squared === squaredDistances[position - 1] && i < bodies[position - 1]))
    )
      position--;
    if (position === bodies.length) return;
    for (let n = bodies.length - 1; n > position; n--) {
      bodies[n] = bodies[n - 1];
      squaredDistances[n] = squaredDistances[n - 1];
    }
    bodies[position] = i;
    squaredDistances[position] = squared;
  }
}

export function createNeighboursJob(options: OptionValues): Job {
  const k = Number(options.neighbours);
  const nearest = new NearestBodies(k);
  const area = new Float64Array(4);
  const candidates = new IndexList();
  const random = new Random(1);
  const samples = Array.from({ length: SAMPLE_QUERIES }, () => [random.next(), random.next()]);

  function listQueryPoints({ pointer, home: [minX, minY, maxX, maxY] }: JobInput): Point[] {
    return [pointer, ...samples.map(([u, v]): Point => [minX + u * (maxX - minX), minY + v * (maxY - minY)])];
  }

  return {
    resultLabel: 'neighbours',
    resultsPerQuery: k,

    run(input, { index, ownBucketOnly }, result, work) {
      const { boxes, count } = input.bodies;
      const initialHalfSize = ownBucketOnly ? 0 : 0.7 * Math.sqrt(k) * input.spacing || 1;
      for (const [x, y] of listQueryPoints(input)) {
        nearest.x = x;
        nearest.y = y;
        for (let halfSize = initialHalfSize; ; halfSize *= 2) {
          area[MIN_X] = x - halfSize;
          area[MIN_Y] = y - halfSize;
          area[MAX_X] = x + halfSize;
          area[MAX_Y] = y + halfSize;
          index?.query(area, candidates, work, ownBucketOnly);
          const candidateCount = index ? candidates.length : count;
          work.countBodyTests(candidateCount);
          nearest.clear();
          for (let n = 0; n < candidateCount; n++) nearest.insert(boxes, index ? candidates.items[n] : n);
          if (
            ownBucketOnly ||
            candidateCount === count ||
            nearest.squaredDistances[k - 1] < 0.999 * halfSize * halfSize
          )
            break;
        }
        for (const body of nearest.bodies) result.push(body);
      }
    },

    draw({ pointer, bodies: { boxes } }, result, out) {
      const pointerNeighbours = result.subarray(0, k);
      for (const i of pointerNeighbours.filter((body) => body !== NO_RESULT)) {
        const x = (boxes[4 * i + MIN_X] + boxes[4 * i + MAX_X]) / 2;
        const y = (boxes[4 * i + MIN_Y] + boxes[4 * i + MAX_Y]) / 2;
        out.drawLine([...pointer, x, y], 'touching', 0.95, 1.5);
      }
      return pointerNeighbours;
    },
  };
}
