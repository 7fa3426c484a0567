/** Converts a scene's bodies to `EngineBody` definitions. */
import { computeAreaMoments, toOutline } from '../../kit/geometry/polygon.ts';
import type { CapsuleShape, Point } from '../../kit/geometry/shapes.ts';
import type { OptionValues } from '../../support/options.ts';
import { computeLocalFrame } from '../local-frame.ts';
import type { Bodies } from '../bodies.ts';
import type { BodySpec } from '../body-spec.ts';
import type { WorldSetup } from '../setup.ts';
import type { EngineAdapter, EngineBody, EngineShape, AddRemark } from './engine.ts';
import { adaptTiles } from './adapt-tiles.ts';
import { LEVEL_CATEGORY } from './level-bodies.ts';
import { reportMaterialDifferences } from './materials.ts';

/** In pixels. No engine supports degenerate shapes. */
const MIN_SIZE = 0.01;
/** With `response: 'none'`, bodies collide only with the level, so each gets a category. */
const BODY_CATEGORY = 1;
/** Engines have no actors, so an actor becomes this kind of body. */
const ACTOR_DYNAMICS = { kind: 'dynamic', rotates: false, restitution: 0, friction: 0 } as const;

/** Returns the closest setup that the engine supports, and reports each difference through `addRemark`. */
export function adaptSetup(
  setup: WorldSetup,
  kind: EngineAdapter,
  options: OptionValues,
  addRemark: AddRemark,
): WorldSetup {
  const { adaptBody } = kind;
  const bodies = adaptBody ? setup.bodies.map((spec) => adaptBody(spec, addRemark)) : setup.bodies;
  reportMaterialDifferences(setup, kind, options, addRemark);
  if (setup.rules.length > 0) addRemark('The scene’s game rules do not run in an engine.');
  return { ...setup, bodies, tiles: adaptTiles(setup, kind, addRemark), rules: [] };
}

/** The offset from a body's position to its centroid, which engines use as the position. */
export function getCentroidOffset(spec: BodySpec): Point {
  const { outline } = computeLocalFrame(spec);
  return spec.rotates || spec.angle || outline.points.length === 1 ? [0, 0] : computeAreaMoments(outline).centroid;
}

function toEngineShape({ shape }: BodySpec, addRemark: AddRemark): EngineShape {
  const clampSize = (size: number): number => {
    if (size < MIN_SIZE) addRemark(`It has no points or lines, so they are ${MIN_SIZE} px thick.`);
    return Math.max(MIN_SIZE, size);
  };
  if (shape.type === 'box') return { type: 'box', width: clampSize(shape.width), height: clampSize(shape.height) };
  if (shape.type === 'circle') return { type: 'circle', radius: clampSize(shape.radius) };
  if (shape.type === 'capsule') return toEngineCapsule({ ...shape, radius: clampSize(shape.radius) });
  const outline = toOutline(shape);
  const [x, y] = computeAreaMoments(outline).centroid;
  if (outline.points.length < 3) return { type: 'circle', radius: clampSize(0) };
  return { type: 'polygon', points: outline.points.map(([px, py]) => [px - x, py - y]) };
}

function toEngineCapsule({ start, end, radius }: CapsuleShape): EngineShape {
  const [x, y] = [(end[0] - start[0]) / 2, (end[1] - start[1]) / 2];
  const halfLength = Math.sqrt(x * x + y * y);
  if (2 * halfLength < MIN_SIZE) return { type: 'circle', radius };
  // oxlint-disable-next-line no-restricted-properties -- Rapier and planck take a collider's direction only as an angle.
  return { type: 'capsule', halfAxis: [x, y], halfLength, angle: Math.atan2(y, x), radius };
}

/** Whether body `i` moves more than half its thickness in a tick, and so needs the bullet flag. */
export const isFastBody = (bodies: Bodies, i: number, tickRate: number): boolean =>
  (Math.abs(bodies.vx[i]) + Math.abs(bodies.vy[i])) / tickRate > bodies.getThickness(i) / 2;

export function createEngineBody(
  bodies: Bodies,
  i: number,
  setup: WorldSetup,
  options: OptionValues,
  addRemark: AddRemark,
): EngineBody {
  const spec = bodies.specs[i];
  const { kind, rotates, restitution, friction, density, category, oneWay } = spec;
  const mask = spec.isSensor ? (spec.mask & ~category) >>> 0 : spec.mask;
  const [offsetX, offsetY] = getCentroidOffset(spec);
  const vx = bodies.vx[i];
  const vy = bodies.vy[i];
  const dynamics = kind === 'actor' ? ACTOR_DYNAMICS : { kind, rotates, restitution, friction };
  const filter =
    setup.response === 'none' ? { category: BODY_CATEGORY, mask: mask & 1 ? LEVEL_CATEGORY : 0 } : { category, mask };
  return {
    x: bodies.x[i] + offsetX,
    y: bodies.y[i] + offsetY,
    angle: bodies.angle[i],
    vx,
    vy,
    spin: bodies.spin[i],
    shape: toEngineShape(spec, addRemark),
    role: kind === 'actor' ? 'actor' : 'body',
    density,
    oneWay: oneWay && i < bodies.solidCount,
    ...dynamics,
    ...filter,
    isBullet: options.bullet === 'on' && i >= bodies.solidCount && isFastBody(bodies, i, setup.tickRate),
  };
}

/** An engine gets a sensor as a body that ignores its own category. Returns whether that changes what any body hits. */
export function hasInexactSensor({ bodies, tiles }: WorldSetup): boolean {
  const sensors = bodies.filter(({ isSensor }) => isSensor);
  const categories = sensors.reduce((bits, { category }) => bits | category, 0);
  const masks = sensors.reduce((bits, { mask }) => bits | mask, 0);
  const isMisjudged = ({ kind, category }: BodySpec): boolean =>
    kind === 'static' || kind === 'kinematic' ? (category & categories) !== 0 : (category & masks & ~categories) !== 0;
  // Walls have category 1.
  const levelCategories = (tiles?.types ?? []).reduce((bits, type) => (type.isSolid ? bits | type.category : bits), 1);
  return (
    (categories & levelCategories) !== 0 ||
    sensors.some(({ category }) => category !== categories >>> 0) ||
    bodies.some(isMisjudged)
  );
}
