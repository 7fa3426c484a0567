/**
 * The first AABB along each ray of a fan. An index with a ray traversal uses it. For any other, the ray is divided into
 * short segments, and each segment's AABB is queried in turn, nearest first.
 */
import type { LabIndex } from '../../catalog/lab-index.ts';
import { Ray } from '../../kit/broadphase/ray.ts';
import type { WorkCounters } from '../../kit/broadphase/strategy.ts';
import { sweepBoxes } from '../../kit/geometry/sweep.ts';
import { FULL_TURN, Rotation } from '../../kit/geometry/trig.ts';
import { IndexList } from '../../kit/buffers.ts';
import type { OptionValues } from '../../support/options.ts';
import { NO_RESULT, type Job, type JobInput } from './job.ts';

/** The length of a segment in body spacings, and the limit on segments per ray. */
const SEGMENT_SPACINGS = 2;
const MAX_SEGMENTS = 64;
/**
 * Relative to the coordinates. A ray that grazes an AABB hits it, but an index query excludes AABBs that only touch.
 */
const MARGIN = 1e-12;

export function createRaysJob(options: OptionValues): Job {
  const rayCount = Number(options.rays);
  const maxDistance = Number(options.reach);
  // A ray is a zero-size AABB that moves by a unit vector, so its times are distances.
  const ray = new Ray();
  const { origin } = ray;
  ray.hitsOnGraze = true;
  const rotation = new Rotation();
  const area = new Float64Array(4);
  const candidates = new IndexList();
  let hitBody = NO_RESULT;

  function resetRay({ pointer }: JobInput, rayIndex: number): void {
    rotation.angle = (FULL_TURN * rayIndex) / rayCount;
    rotation.update();
    origin[0] = origin[2] = pointer[0];
    origin[1] = origin[3] = pointer[1];
    ray.dx = rotation.cos;
    ray.dy = rotation.sin;
    ray.maxTime = maxDistance;
    hitBody = NO_RESULT;
  }

  /** Among hits at the same distance the lowest index wins, so the result is independent of the test order. */
  function testBox(boxes: Float64Array, i: number): void {
    if (!sweepBoxes(origin, 0, boxes, i, ray) || (ray.time === ray.maxTime && i > hitBody)) return;
    ray.maxTime = ray.time;
    hitBody = i;
  }

  /** The first segment with a hit ends the search. */
  function querySegments({ bodies, pointer, spacing }: JobInput, index: LabIndex, work: WorkCounters): void {
    const [x, y] = pointer;
    const segmentLength = Math.max(SEGMENT_SPACINGS * spacing, maxDistance / MAX_SEGMENTS);
    const margin = MARGIN * (1 + Math.abs(x) + Math.abs(y) + maxDistance);
    for (let from = 0; from < ray.maxTime; from += segmentLength) {
      const to = Math.min(from + segmentLength, ray.maxTime);
      area[0] = x + Math.min(from * ray.dx, to * ray.dx) - margin;
      area[1] = y + Math.min(from * ray.dy, to * ray.dy) - margin;
      area[2] = x + Math.max(from * ray.dx, to * ray.dx) + margin;
      area[3] = y + Math.max(from * ray.dy, to * ray.dy) + margin;
      index.query(area, candidates, work);
      work.countBodyTests(candidates.length);
      for (let n = 0; n < candidates.length; n++) testBox(bodies.boxes, candidates.items[n]);
    }
  }

  return {
    resultLabel: 'rays hit',

    run(input, { index }, result, work) {
      const { boxes, count } = input.bodies;
      const visit = (i: number): void => {
        work.countBodyTests(1);
        testBox(boxes, i);
      };
      for (let rayIndex = 0; rayIndex < rayCount; rayIndex++) {
        resetRay(input, rayIndex);
        if (!index) {
          work.countBodyTests(count);
          for (let i = 0; i < count; i++) testBox(boxes, i);
        } else if (!index.castRay(ray, visit, work)) querySegments(input, index, work);
        result.push(hitBody);
      }
    },

    draw(input, result, out) {
      const [x, y] = input.pointer;
      result.forEach((body, rayIndex) => {
        resetRay(input, rayIndex);
        if (body !== NO_RESULT) testBox(input.bodies.boxes, body);
        out.drawLine([x, y, x + ray.dx * ray.maxTime, y + ray.dy * ray.maxTime], 'touching', 0.4, 1);
      });
      return result;
    },
  };
}
