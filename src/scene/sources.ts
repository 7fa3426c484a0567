/** Converts a scene's groups and emitters to body specs, and counts their bodies. */
import type { Bounds, Point } from '../kit/geometry/shapes.ts';
import { FULL_TURN, toRadians } from '../kit/geometry/trig.ts';
import type { BodySpec } from '../sim/body-spec.ts';
import { computePoolSize, type EmitterSpec } from '../sim/emitter-spec.ts';
import { mixBits } from '../support/hash.ts';
import { Random } from '../support/random.ts';
import { createShape, POLYGON_RADIUS } from './random-shape.ts';
import { computeGeneratedRegion } from './generate.ts';
import { GeneratedBodies, type GeneratedFields } from './generated-bodies.ts';
import { resolveLayer } from './layers.ts';
import type { Group, Scene, ValidatedScene } from './schema.ts';

/** The area of a group in a scene that has neither walls nor a generator. */
export const DEFAULT_GROUP_AREA: Bounds = [0, 0, 1280, 720];
const UNSTRETCHED = { elongation: 1 };

/** The most bodies that `scene` can have at once. Each emitter counts as full. */
export function countBodies({ bodies, generator, groups, emitters, footage, tickRate }: ValidatedScene): number {
  let count = bodies.length + (generator?.count ?? 0) + (footage?.ids.length ?? 0);
  for (const group of groups ?? []) count += group.count;
  for (const emitter of emitters ?? []) count += computePoolSize(emitter, tickRate);
  return count;
}

export const hasSources = ({ groups, emitters }: Scene): boolean => Boolean(groups?.length || emitters?.length);

/** The region in which the bodies of `group` start. */
export function getGroupArea({ walls, generator }: Scene, { area }: Group): Bounds {
  return area ?? walls ?? (generator ? computeGeneratedRegion(generator) : DEFAULT_GROUP_AREA);
}

export function createGroupBodies(scene: Scene, defaults: BodySpec): BodySpec[] {
  return (scene.groups ?? []).flatMap((group, groupIndex) => {
    const { count, size, speed, restitution } = group;
    const [minX, minY, maxX, maxY] = getGroupArea(scene, group);
    const margin = Math.min(POLYGON_RADIUS * size, (maxX - minX) / 2, (maxY - minY) / 2);
    const shared = { ...defaults, ...resolveLayer(scene.layers, group.layer), restitution };
    const shapeOptions = { ...UNSTRETCHED, shapes: [group.shape], getSize: () => size };
    const groupSeed = mixBits(mixBits(scene.seed) - groupIndex - 1);
    function sampleBody(index: number): GeneratedFields {
      // Each body has its own random stream, so a larger count keeps the earlier bodies.
      const random = new Random(groupSeed + index);
      const centre: Point = [
        random.nextInRange(minX + margin, maxX - margin),
        random.nextInRange(minY + margin, maxY - margin),
      ];
      const heading = random.next() * FULL_TURN;
      return { centre, heading, speed, shapeState: random.state };
    }
    return new GeneratedBodies(count, shared, shapeOptions, sampleBody).createSpecs();
  });
}

/** Returns the emitters, and one spec for each id that they reserve, starting at `firstId`. */
export function createEmitters(scene: Scene, defaults: BodySpec, firstId: number) {
  let bodies: BodySpec[] = [];
  const specs = (scene.emitters ?? []).map((emitter): EmitterSpec => {
    const { rate, lifetime, speed, streams, onHit } = emitter;
    const [direction, spread, spin] = [emitter.direction, emitter.spread, emitter.spin].map(toRadians);
    const spec = { firstId: firstId + bodies.length, rate, lifetime, speed, direction, spread, spin, streams, onHit };
    const body: BodySpec = {
      ...defaults,
      ...resolveLayer(scene.layers, emitter.layer),
      shape: createShape(emitter.shape, emitter.position, emitter.size, UNSTRETCHED, new Random(scene.seed)),
      isSensor: true,
      // Only the emitter adds it to the world.
      appearAt: Infinity,
    };
    bodies = bodies.concat(Array.from({ length: computePoolSize(emitter, scene.tickRate) }, () => body));
    return spec;
  });
  return { specs, bodies };
}
