/** Translates a scene, to show the loss of floating-point precision far from the origin. */
import { translateShape, type Bounds } from '../kit/geometry/shapes.ts';
import type { Method, WorldSetup } from './setup.ts';
import { copyBodySpec } from './body-spec.ts';

export function getOrigin({ options }: Method): number {
  return Number(options.origin ?? 0);
}

export function translateSetup(setup: WorldSetup, offset: number): WorldSetup {
  if (offset === 0) return setup;
  const translateBounds = (bounds: Bounds | undefined) => bounds?.map((edge) => edge + offset) as Bounds | undefined;
  return {
    ...setup,
    walls: translateBounds(setup.walls),
    region: translateBounds(setup.region),
    tiles: setup.tiles?.withOrigin(offset),
    bodies: setup.bodies.map((spec) =>
      copyBodySpec(spec, {
        shape: translateShape(spec.shape, offset, offset),
        tether: spec.tether && { ...spec.tether, x: spec.tether.x + offset, y: spec.tether.y + offset },
      }),
    ),
  };
}
