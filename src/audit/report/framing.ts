/** The world bounds that an audit's maps show. */
import type { LaneAudit } from '../result.ts';
import { mergeBounds, type Bounds } from '../../kit/geometry/shapes.ts';
import { getLongestSide } from '../../drawing/vectors.ts';
import type { LevelPicture } from './level-paths.ts';

/** In multiples of the hero's size. In a full map of a longer level, the hero would be under two pixels. */
const MAX_FULL_LEVEL_SIZE = 300;
const MIN_MARGIN = 12;
const MARGIN_RATIO = 0.03;

/** The whole level or, for a very large one, the reached cells and the findings, with a margin. */
export function computeMapBounds({ bounds, start }: LevelPicture, lanes: readonly LaneAudit[]): Bounds {
  if (getLongestSide(bounds) <= MAX_FULL_LEVEL_SIZE * getLongestSide(start)) return bounds;
  let box = start;
  for (const { map, findings } of lanes) {
    const { reached, cellSize } = map;
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let n = 0; n < reached.length; n += 2) {
      left = Math.min(left, reached[n]);
      right = Math.max(right, reached[n] + 1);
      top = Math.min(top, reached[n + 1]);
      bottom = Math.max(bottom, reached[n + 1] + 1);
    }
    box = mergeBounds(box, [left * cellSize, top * cellSize, right * cellSize, bottom * cellSize]);
    for (const { at } of findings) box = mergeBounds(box, [...at, ...at]);
  }
  const margin = Math.max(MIN_MARGIN * getLongestSide(start), MARGIN_RATIO * getLongestSide(box));
  return [
    Math.max(bounds[0], box[0] - margin),
    Math.max(bounds[1], box[1] - margin),
    Math.min(bounds[2], box[2] + margin),
    Math.min(bounds[3], box[3] + margin),
  ];
}
