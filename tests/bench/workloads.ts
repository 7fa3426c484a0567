/** Sequences of moving boxes for the broad-phase benchmarks. The density is the same at every count. */
import type { Bounds } from '../../src/kit/geometry/boxes.ts';
import { Random } from '../../src/support/random.ts';

/** The fraction of the world's area that the boxes cover, ignoring overlap. */
const DENSITY = 0.1;
/** In pixels a tick, on each axis. */
const MAX_SPEED = 1;
/** In pixels a tick, in any direction. */
const FAST_SPEED = 20;
const BOXES_PER_CLUSTER = 500;
/** A cluster's deviation, in pixels. At its middle it is about nine times as dense as the world. */
const CLUSTER_RADIUS = 95;
const FAR = 1e9;

export const WORKLOADS = ['uniform', 'clustered', 'power-law', 'at-rest', 'fast'] as const;
/** Each is a worst case for at least one strategy. */
export const ADVERSARIAL_WORKLOADS = ['far-crowds', 'parked-points', 'long-bars', 'one-giant', 'teleporting'] as const;
export type WorkloadName = (typeof WORKLOADS | typeof ADVERSARIAL_WORKLOADS)[number];

/** Maps box `i` of the uniform workload to its bounds in another. */
type Arrangement = (box: Bounds, i: number, side: number) => Bounds;
const ARRANGEMENTS: Partial<Record<WorkloadName, Arrangement>> = {
  // The four quarters of the world, pulled apart.
  'far-crowds': ([minX, minY, maxX, maxY], _, side) => {
    const dx = minX < side / 2 ? 0 : FAR;
    const dy = minY < side / 2 ? 0 : FAR;
    return [minX + dx, minY + dy, maxX + dx, maxY + dy];
  },
  'parked-points': (box, i) => (i % 2 ? [-50, -50, -50, -50] : box),
  'long-bars': ([minX, , maxX], i, side) => [minX, 2 * i, maxX + side, 2 * i + 1],
  'one-giant': (box, i, side) => (i === 0 ? [0, 0, side, side] : box),
};

export class Workload {
  readonly count: number;
  readonly side: number;
  private readonly name: WorkloadName;
  private readonly random = new Random(1);
  private readonly boxes: Float64Array;
  private readonly velocities: Float64Array;

  constructor(name: WorkloadName, count: number) {
    const { random } = this;
    // 5 to 15 px a side. Under the power law, times a factor of 1 to 50 that is over f for one box in f².
    const sizes = Array.from({ length: count }, () => {
      const factor = name === 'power-law' ? Math.min(50, 1 / Math.sqrt(1 - random.next())) : 1;
      return [factor * random.nextInRange(5, 15), factor * random.nextInRange(5, 15)];
    });
    this.name = name;
    this.count = count;
    this.side = Math.sqrt(sizes.reduce((area, [width, height]) => area + width * height, 0) / DENSITY);
    this.boxes = new Float64Array(4 * count);
    this.velocities = new Float64Array(2 * count);
    const createRandomPoint = (): number[] => [random.nextInRange(0, this.side), random.nextInRange(0, this.side)];
    const centres = Array.from({ length: Math.ceil(count / BOXES_PER_CLUSTER) }, createRandomPoint);
    sizes.forEach(([width, height], i) => {
      const centre = centres[Math.floor(random.next() * centres.length)];
      const [x, y] =
        name === 'clustered'
          ? centre.map((value) => value + random.nextNormal() * CLUSTER_RADIUS)
          : createRandomPoint();
      this.boxes.set([x, y, x + width, y + height], 4 * i);
      const speed = name === 'at-rest' && random.next() < 0.95 ? 0 : MAX_SPEED;
      const vx = random.nextInRange(-speed, speed);
      const vy = random.nextInRange(-speed, speed);
      const factor = name === 'fast' ? FAST_SPEED / Math.hypot(vx, vy) : 1;
      this.velocities.set([factor * vx, factor * vy], 2 * i);
    });
  }

  /** Advances the workload, and returns a new array for each frame. */
  record(frames: number): Float64Array[] {
    const { boxes, side } = this;
    const arrange = ARRANGEMENTS[this.name];
    return Array.from({ length: frames }, () => {
      this.move();
      const frame = boxes.slice();
      for (let offset = 0; arrange && offset < boxes.length; offset += 4) {
        frame.set(
          arrange([boxes[offset], boxes[offset + 1], boxes[offset + 2], boxes[offset + 3]], offset / 4, side),
          offset,
        );
      }
      return frame;
    });
  }

  private move(): void {
    const { boxes, velocities, side, random } = this;
    for (let v = 0; v < velocities.length; v++) {
      const offset = 4 * (v >> 1) + (v & 1);
      if (velocities[v] < 0 ? boxes[offset] < 0 : boxes[offset] > side) velocities[v] *= -1;
      const step = this.name === 'teleporting' ? random.nextInRange(0, side) - boxes[offset] : velocities[v];
      boxes[offset] += step;
      boxes[offset + 2] += step;
    }
  }
}
