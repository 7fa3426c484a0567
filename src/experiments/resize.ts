/** Makes a scene that has no generator smaller or larger, at the same density. */
import { readBounds, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import { computeTotalBounds, mergeBounds, type Bounds } from '../kit/geometry/shapes.ts';
import type { Bodies } from '../sim/bodies.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { computeMedian } from '../measure/timing.ts';
import { copyBodySpec } from '../sim/body-spec.ts';

/** Returns the `count` AABBs nearest to the median centre, and the smallest square that contains their centres. */
function selectCentralBoxes(boxes: Float64Array, count: number): { members: number[]; square: Bounds } {
  const listCentres = (min: number, max: number): Float64Array =>
    Float64Array.from({ length: boxes.length / 4 }, (_, i) => (boxes[4 * i + min] + boxes[4 * i + max]) / 2);
  const xs = listCentres(MIN_X, MAX_X);
  const ys = listCentres(MIN_Y, MAX_Y);
  const [x, y] = [xs, ys].map(computeMedian);
  const distances = xs.map((_, i) => Math.max(Math.abs(xs[i] - x), Math.abs(ys[i] - y)));
  const members = [...distances.keys()].sort((a, b) => distances[a] - distances[b]).slice(0, count);
  const halfSize = distances[members[members.length - 1]];
  return { members, square: [x - halfSize, y - halfSize, x + halfSize, y + halfSize] };
}

/**
 * Returns a setup with only `count` of the initial bodies, and the same fraction of those that spawn later. Walls
 * preserve the density.
 */
export function shrinkSetup(setup: WorldSetup, initial: Bodies, count: number): WorldSetup {
  const { members, square } = selectCentralBoxes(initial.boxes, count);
  const all = computeTotalBounds(initial.boxes);
  let walls = square.map((edge, side) => (side < MAX_X ? Math.max : Math.min)(edge, all[side])) as Bounds;
  for (const i of members) if (i >= initial.solidCount) walls = mergeBounds(walls, readBounds(initial.boxes, i));
  const present = new Set(initial.id);
  const kept = new Set(members.map((i) => initial.id[i]));
  const keepInterval = Math.round(initial.count / count);
  const appears = (id: number): boolean => (present.has(id) ? kept.has(id) : id % keepInterval === 0);
  const bodies = setup.bodies.map((spec, id) => (appears(id) ? spec : copyBodySpec(spec, { appearAt: Infinity })));
  return { ...setup, walls, bodies, footage: setup.footage?.filterBodies(appears) };
}

/** Returns a function that tiles a frame's AABBs up to `bodies`: whole copies, and the central part of one more. */
export function createEnlarger(initial: Float64Array, bodies: number) {
  const perCopy = Math.max(1, initial.length / 4);
  const bounds = initial.length > 0 ? computeTotalBounds(initial) : [0, 0, 1, 1];
  const wholeCopies = Math.floor(bodies / perCopy);
  const partialCopyMembers = new Set(selectCentralBoxes(initial, bodies % perCopy).members);

  return ({ boxes, staticCount, filter }: Bodies) => {
    const count = boxes.length / 4;
    const columns = Math.ceil(Math.sqrt(wholeCopies + (partialCopyMembers.size > 0 ? 1 : 0)));
    const all = new Float64Array(wholeCopies * boxes.length + 4 * partialCopyMembers.size);
    const shifts = Array.from({ length: wholeCopies + 1 }, (_, copy) => [
      (copy % columns) * (bounds[2] - bounds[0]),
      Math.floor(copy / columns) * (bounds[3] - bounds[1]),
    ]);
    const sourceIndices = new Uint32Array(all.length / 4);
    let offset = 0;
    const copyRange = (from: number, to: number): number => {
      // A body's copies are adjacent in the list, so that spawning or removing a body keeps the others in order.
      for (let i = from; i < to; i++) {
        const copyCount = partialCopyMembers.has(i) ? wholeCopies + 1 : wholeCopies;
        for (let copy = 0; copy < copyCount; copy++) {
          sourceIndices[offset / 4] = i;
          for (let side = 0; side < 4; side++) all[offset++] = boxes[4 * i + side] + shifts[copy][side & 1];
        }
      }
      return offset / 4;
    };
    const totalStaticCount = copyRange(0, staticCount);
    const totalCount = copyRange(staticCount, count);
    const copyColumn = (column: Uint32Array) => sourceIndices.subarray(0, totalCount).map((i) => column[i]);
    return {
      boxes: all.slice(0, 4 * totalCount),
      staticCount: totalStaticCount,
      filter: filter && { categories: copyColumn(filter.categories), masks: copyColumn(filter.masks) },
    };
  };
}
