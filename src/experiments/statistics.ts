/** The properties of a scene's AABBs that determine which broad phase is fastest. */
import { computeMedian } from '../measure/timing.ts';
import { computeTotalBounds } from '../kit/geometry/shapes.ts';
import type { RecordedFrame } from '../measure/recorded-frame.ts';

/** The expected bodies per cell of the crowding grid, for a uniform distribution. */
const BODIES_PER_CELL = 8;

export interface SceneStatistics {
  /** The longer side of the largest AABB, divided by the median of the longer sides. */
  sizeSpread: number;
  /** The number of bodies in a typical body's cell, relative to a uniform random distribution. */
  crowding: number;
  /** The fraction of non-static AABBs that did not move in one tick. No strategy reinserts static ones. */
  atRest: number;
}

export function computeStatistics(previous: RecordedFrame, { boxes, staticCount }: RecordedFrame): SceneStatistics {
  const count = boxes.length / 4;
  if (count < 2) return { sizeSpread: 1, crowding: 1, atRest: 0 };
  const sizes = new Float64Array(count);
  let restingCount = 0;
  for (let i = 0, offset = 0; i < count; i++, offset += 4) {
    sizes[i] = Math.max(boxes[offset + 2] - boxes[offset], boxes[offset + 3] - boxes[offset + 1]);
    const isAtRest = [0, 1, 2, 3].every((side) => boxes[offset + side] === previous.boxes[offset + side]);
    if (i >= staticCount && isAtRest) restingCount++;
  }
  const medianSize = computeMedian(sizes);
  return {
    sizeSpread: medianSize > 0 ? sizes.reduce((a, b) => Math.max(a, b)) / medianSize : 1,
    crowding: computeCrowding(boxes),
    atRest: restingCount / Math.max(1, count - staticCount),
  };
}

/** Morisita's index of dispersion. */
function computeCrowding(boxes: Float64Array): number {
  const count = boxes.length / 4;
  const bounds = computeTotalBounds(boxes);
  const extent = [bounds[2] - bounds[0] || 1, bounds[3] - bounds[1] || 1];
  const cells = Math.ceil(count / BODIES_PER_CELL);
  const columns = Math.max(1, Math.min(cells, Math.round(Math.sqrt((cells * extent[0]) / extent[1]))));
  const gridSize = [columns, Math.ceil(cells / columns)];
  const bodyCounts = new Float64Array(gridSize[0] * gridSize[1]);
  const getCellIndex = (offset: number, axis: number): number => {
    const fraction = ((boxes[offset + axis] + boxes[offset + axis + 2]) / 2 - bounds[axis]) / extent[axis];
    return Math.min(gridSize[axis] - 1, Math.floor(fraction * gridSize[axis]));
  };
  for (let offset = 0; offset < boxes.length; offset += 4)
    bodyCounts[getCellIndex(offset, 1) * columns + getCellIndex(offset, 0)]++;
  return (bodyCounts.length * bodyCounts.reduce((sum, n) => sum + n * (n - 1), 0)) / (count * (count - 1));
}
