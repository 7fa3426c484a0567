/** A body of a scene that the hero must touch. Collision masks are ignored. */
import { overlapsBox, copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import { Convex } from '../../kit/geometry/convex.ts';
import { computeShapeBounds, type Point } from '../../kit/geometry/shapes.ts';
import { Sweep, sweepBoxes } from '../../kit/geometry/sweep.ts';
import { Manifold } from '../../kit/narrowphase/manifold.ts';
import { collideSat } from '../../kit/narrowphase/sat.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Bodies } from '../../sim/bodies.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { Goal } from '../game.ts';

/** In pixels. A solid goal cannot be overlapped, so this distance counts as touching. */
const TOUCH_DISTANCE = 0.01;
/** Shapes that only touch do not overlap, so the hero is tested at these offsets. */
const TOUCH_OFFSETS = [1, -1].flatMap((x) => [1, -1].map((y): Point => [x * TOUCH_DISTANCE, y * TOUCH_DISTANCE]));
const MAX_SAMPLES = 64;

export class SceneGoal implements Goal {
  readonly id: string;
  readonly position: Point;
  isTracked = false;
  isTouched = false;
  /** Between the two bounding boxes. */
  distance = Infinity;

  private readonly bodyId: number;
  private readonly heroId: number;
  /** The hero's index at the start of the tick, or -1, and its box at that time. */
  private heroIndex = -1;
  private readonly previousHeroBox = new Float64Array(4);
  private readonly paddedBox = new Float64Array(4);
  private readonly sweep = new Sweep();
  private readonly manifold = new Manifold();
  private readonly heroShape = new Convex();
  private readonly goalShape = new Convex();

  constructor(id: string, { bodies }: Scene, heroId: number) {
    this.id = id;
    this.heroId = heroId;
    this.bodyId = bodies.findIndex((body) => body.id === id);
    const [minX, minY, maxX, maxY] = computeShapeBounds(bodies[this.bodyId].shape);
    this.position = [(minX + maxX) / 2, (minY + maxY) / 2];
  }

  beginTick({ bodies }: Simulation): void {
    this.isTouched = false;
    this.heroIndex = bodies.indexOf(this.heroId);
    if (this.heroIndex >= 0) copyBox(bodies.boxes, this.heroIndex, this.previousHeroBox, 0);
  }

  /** Sweeps the hero's move against the goal, and sets `isTouched`. */
  testTouch({ bodies, instrumentation }: Simulation): void {
    const { heroIndex, previousHeroBox, paddedBox, sweep } = this;
    const goalIndex = bodies.indexOf(this.bodyId);
    if (goalIndex < 0 || heroIndex < 0) return;
    sweep.dx = bodies.boxes[4 * heroIndex + MIN_X] - previousHeroBox[MIN_X];
    sweep.dy = bodies.boxes[4 * heroIndex + MIN_Y] - previousHeroBox[MIN_Y];
    // A crushed hero is teleported to its start, and touches nothing in between.
    const plan = instrumentation?.motion.plan;
    const requestedLength = plan ? Math.abs(plan.dx[heroIndex]) + Math.abs(plan.dy[heroIndex]) : Infinity;
    if (Math.abs(sweep.dx) + Math.abs(sweep.dy) > requestedLength + 2 * bodies.getThickness(heroIndex))
      sweep.dx = sweep.dy = 0;
    for (let side = 0; side < 4; side++)
      paddedBox[side] = bodies.boxes[4 * goalIndex + side] + (side < 2 ? -TOUCH_DISTANCE : TOUCH_DISTANCE);
    if (!overlapsBox(bodies.boxes, heroIndex, paddedBox, 0) && !sweepBoxes(previousHeroBox, 0, paddedBox, 0, sweep))
      return;
    const areBothBoxes = bodies.isBox[goalIndex] === 1 && bodies.isBox[heroIndex] === 1;
    this.isTouched = areBothBoxes || this.testExactShapes(bodies, goalIndex);
  }

  updateDistance({ bodies }: Simulation): void {
    const heroIndex = bodies.indexOf(this.heroId);
    const goalIndex = bodies.indexOf(this.bodyId);
    this.distance = goalIndex < 0 || heroIndex < 0 ? Infinity : measureBoxDistance(bodies.boxes, heroIndex, goalIndex);
  }

  /** Tests for overlap at sample positions along the move in `sweep`. */
  private testExactShapes(bodies: Bodies, goalIndex: number): boolean {
    const { heroIndex, heroShape, goalShape, sweep } = this;
    const length = Math.abs(sweep.dx) + Math.abs(sweep.dy);
    const sampleCount = Math.min(MAX_SAMPLES, Math.ceil((4 * length) / bodies.getThickness(heroIndex)) || 1);
    const vertices = bodies.vertices.subarray(bodies.vertexStart[heroIndex], bodies.vertexStart[heroIndex + 1]);
    bodies.getConvex(goalIndex, goalShape);
    heroShape.end = vertices.length;
    heroShape.radius = bodies.radius[heroIndex];
    for (let sample = 0; sample < sampleCount; sample++) {
      for (const [offsetX, offsetY] of TOUCH_OFFSETS) {
        const dx = offsetX - (sweep.dx * sample) / sampleCount;
        const dy = offsetY - (sweep.dy * sample) / sampleCount;
        heroShape.xy = vertices.map((coordinate, v) => coordinate + (v % 2 === 0 ? dx : dy));
        if (collideSat(heroShape, goalShape, this.manifold)) return true;
      }
    }
    return false;
  }
}

function measureBoxDistance(boxes: Float64Array, i: number, j: number): number {
  const gapX = Math.max(0, boxes[4 * j + MIN_X] - boxes[4 * i + MAX_X], boxes[4 * i + MIN_X] - boxes[4 * j + MAX_X]);
  const gapY = Math.max(0, boxes[4 * j + MIN_Y] - boxes[4 * i + MAX_Y], boxes[4 * i + MIN_Y] - boxes[4 * j + MAX_Y]);
  return Math.sqrt(gapX * gapX + gapY * gapY);
}
