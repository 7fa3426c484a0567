/** Converts a scene to a `WorldSetup`, with every default filled in. */
import { parseOneWay } from '../kit/geometry/check-direction.ts';
import { createEmptyBounds, computeShapeBounds, mergeBounds, type Bounds } from '../kit/geometry/shapes.ts';
import { toRadians } from '../kit/geometry/trig.ts';
import { Footage, FOOTAGE_SHAPE, computeFootageBounds, type FootageData } from '../sim/footage.ts';
import { encodeButtons } from '../sim/input.ts';
import { DEFAULT_BODY, type BodySpec } from '../sim/body-spec.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { TileMap } from '../kit/tiles/tile-map.ts';
import { LIMITS } from '../support/limits.ts';
import { generateBodies, computeGeneratedRegion } from './generate.ts';
import { resolveBodyFilter } from './layers.ts';
import type { Scene, SceneBody } from './schema.ts';
import { createEmitters, createGroupBodies, getGroupArea } from './sources.ts';
import { getBodyKind } from './vocabulary.ts';

/** Listed bodies come first, so a listed body's id is its index in `scene.bodies`. */
export function createWorldSetup(scene: Scene): WorldSetup {
  const { seed, tickRate, gravity, damping, response, restitution, friction, generator, tiles, footage } = scene;
  const defaults = { ...DEFAULT_BODY, restitution, friction };
  const listed = scene.bodies.map((body) => toBodySpec(body, defaults, scene.layers));
  const generated = generator ? generateBodies(generator, seed, defaults) : [];
  const placed = listed.concat(generated, createGroupBodies(scene, defaults));
  const emitters = createEmitters(scene, defaults, placed.length);
  const replayed = footage ? createReplayedSpecs(footage, defaults) : [];
  return {
    seed,
    tickRate,
    gravity,
    damping,
    response,
    walls: getWalls(scene),
    region: generator && computeGeneratedRegion(generator),
    tiles: tiles && new TileMap(tiles.size, tiles.rows, tiles.definitions),
    rules: scene.rules,
    input: scene.input.map(({ tick, hold }) => ({ tick, buttons: encodeButtons(hold) })),
    footage: footage && new Footage(footage, placed.length + emitters.bodies.length),
    emitters: emitters.specs.length > 0 ? emitters.specs : undefined,
    bodies: placed.concat(emitters.bodies, replayed),
  };
}

function createReplayedSpecs({ ids, filters }: FootageData, defaults: BodySpec): BodySpec[] {
  return ids.map((name, index) => {
    const { category = defaults.category, mask = defaults.mask, oneWay = defaults.oneWay } = filters?.[index] ?? {};
    return { ...defaults, name, shape: FOOTAGE_SHAPE, category, mask, oneWay };
  });
}

function toBodySpec(body: SceneBody, defaults: BodySpec, layers: Scene['layers']): BodySpec {
  return {
    ...defaults,
    name: body.id,
    tags: body.tags,
    shape: body.shape,
    kind: getBodyKind(body),
    velocity: body.velocity ?? defaults.velocity,
    angle: toRadians(body.angle ?? 0),
    spin: toRadians(body.spin ?? 0),
    rotates: body.rotates ?? Boolean(body.spin),
    restitution: body.restitution ?? defaults.restitution,
    friction: body.friction ?? defaults.friction,
    density: body.density ?? defaults.density,
    ...resolveBodyFilter(layers, body),
    path: body.path,
    control: body.control,
    oneWay: Boolean(body.oneWay ?? defaults.oneWay),
    oneWayNormal: parseOneWay(body.oneWay ?? false, 'oneWay').oneWayNormal,
    isSensor: body.sensor ?? defaults.isSensor,
    appearAt: body.appearAt ?? defaults.appearAt,
    vanishAt: body.vanishAt ?? defaults.vanishAt,
    score: body.score ?? defaults.score,
    trail: body.trail ?? body.control !== undefined,
  };
}

export function getWalls({ walls, generator }: Scene): Bounds | undefined {
  return walls ?? (generator?.walls ? computeGeneratedRegion(generator) : undefined);
}

/** The bounds that the camera shows when it is reset. */
export function computeHomeView(scene: Scene): Bounds {
  const explicitBounds = scene.camera ?? getWalls(scene);
  if (explicitBounds) return explicitBounds;
  let bounds = scene.generator ? computeGeneratedRegion(scene.generator) : createEmptyBounds();
  for (const { shape } of scene.bodies) bounds = mergeBounds(bounds, computeShapeBounds(shape));
  for (const group of scene.groups ?? []) bounds = mergeBounds(bounds, getGroupArea(scene, group));
  for (const { position, speed, lifetime, size } of scene.emitters ?? []) {
    const radius = Math.min(LIMITS.coordinate, speed * lifetime + size);
    bounds = mergeBounds(bounds, computeShapeBounds({ type: 'circle', x: position[0], y: position[1], radius }));
  }
  if (scene.footage) bounds = mergeBounds(bounds, computeFootageBounds(scene.footage.frames));
  if (scene.tiles) {
    const { size, rows } = scene.tiles;
    bounds = mergeBounds(bounds, [0, 0, size * Math.max(0, ...rows.map((row) => row.length)), size * rows.length]);
  }
  if (bounds[0] > bounds[2]) return [-100, -100, 100, 100];
  const margin = 0.1 * Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) || 10;
  return [bounds[0] - margin, bounds[1] - margin, bounds[2] + margin, bounds[3] + margin];
}
