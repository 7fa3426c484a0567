/** The part of a level that the viewports show at zoom 1. */
import { createEmptyBounds, computeShapeBounds, mergeBounds, type Bounds } from '../kit/geometry/shapes.ts';
import type { Scene } from '../scene/schema.ts';
import { computeHomeView } from '../scene/setup.ts';

/** A level whose long side exceeds its short side by this ratio would be drawn as a thin strip. */
const STRIP_RATIO = 6;
/** The ratio of the long side to the short side of the part that is shown instead. */
const CROPPED_RATIO = 2.5;
/** The minimum short side of that part, in sizes of the hero. */
const MIN_HERO_SIZES = 10;

export function computeLevelBounds({ tiles, bodies }: Scene): Bounds {
  const bodyBounds = bodies.reduce(
    (bounds, { shape }) => mergeBounds(bounds, computeShapeBounds(shape)),
    createEmptyBounds(),
  );
  if (!tiles) return bodyBounds;
  const { size, rows } = tiles;
  return mergeBounds(bodyBounds, [0, 0, size * Math.max(0, ...rows.map((row) => row.length)), size * rows.length]);
}

/** The scene's home view. In a very long level that has a hero and no `camera`, it is the part around the hero. */
export function computeCameraHome(scene: Scene): Bounds {
  return cropAroundHero(scene) ?? computeHomeView(scene);
}

/** Undefined if the scene is not cropped. */
export function cropAroundHero(scene: Scene): Bounds | undefined {
  const hero = scene.bodies.find((body) => body.control);
  if (scene.camera || scene.generator || !hero) return undefined;
  const level = scene.walls ?? computeLevelBounds(scene);
  const heroBounds = computeShapeBounds(hero.shape);
  const getSize = (bounds: Bounds, axis: number): number => bounds[axis + 2] - bounds[axis];
  const longAxis = getSize(level, 0) > getSize(level, 1) ? 0 : 1;
  const heroSize = Math.max(getSize(heroBounds, 0), getSize(heroBounds, 1));
  const shortSize = Math.max(getSize(level, 1 - longAxis), MIN_HERO_SIZES * heroSize);
  if (shortSize === 0 || getSize(level, longAxis) <= STRIP_RATIO * shortSize) return undefined;
  const [[minX, maxX], [minY, maxY]] = [0, 1].map((axis) => {
    const size = axis === longAxis ? CROPPED_RATIO * shortSize : shortSize;
    const min = Math.min(level[axis + 2] - size, Math.max(level[axis], heroBounds[axis] - size / 2));
    return [min, min + size];
  });
  return [minX, minY, maxX, maxY];
}
