/**
 * Phaser's Arcade physics uses pixels and seconds. Its world needs no DOM, only stubs for a scene, groups and tiles.
 */
import Body from 'phaser/arcade/Body';
import StaticBody from 'phaser/arcade/StaticBody';
import World from 'phaser/arcade/World';
import { readBounds } from '../../kit/geometry/boxes.ts';
import type { TileMap } from '../../kit/tiles/tile-map.ts';
import { getBlockingSide } from '../../kit/movement/one-way.ts';
import { EMPTY, type TileType } from '../../kit/tiles/tile-definitions.ts';
import { Bodies } from '../bodies.ts';
import type { Engine, EngineAdapter } from './engine.ts';
import { copyBodySpec } from '../body-spec.ts';

/** The values of `physicsType`. */
const DYNAMIC = 0;
const STATIC = 1;
/** The default `maxVelocity` on each axis. */
const MAX_SPEED = 10_000;

const adaptBody: EngineAdapter['adaptBody'] = (spec, addRemark) => {
  if (spec.friction > 0) addRemark('It has no friction, except that a platform carries what stands on it.');
  if (spec.kind === 'dynamic' && spec.density !== 1) addRemark('Each body has a mass of 1.');
  if (spec.rotates) addRemark('Its bodies never turn.');
  const unrotated = copyBodySpec(spec, { rotates: false, spin: 0, angle: 0 });
  if (spec.shape.type === 'circle' || (spec.shape.type === 'box' && spec.angle === 0)) return unrotated;
  addRemark('It has only axis-aligned boxes and circles, so other shapes are their bounding boxes.');
  const [x, y, maxX, maxY] = readBounds(new Bodies([spec], [0]).boxes, 0);
  return { ...unrotated, shape: { type: 'box', x, y, width: maxX - x, height: maxY - y } };
};

function createGroup(physicsType: number) {
  const children: { body: Body }[] = [];
  const defaults = { isParent: true, collisionCategory: -1, collisionMask: -1, contains: () => true };
  return { ...defaults, physicsType, children, getChildren: () => children, getLength: () => children.length };
}

/** By `tileFaces`: whether a tile hides the adjacent face of its neighbour. In Phaser, every colliding tile does. */
const FACE_RULES: Record<string, (tile: TileType) => boolean> = {
  default: ({ isSolid }) => isSolid,
  exposed: ({ isBlock }) => isBlock,
};

/** Stubs for the colliding tiles near a body, as a tilemap layer of the categories in `mask` would return them. */
function getNearbyTiles(
  map: TileMap,
  { left, top, right, bottom }: Body,
  mask: number,
  hidesFace: (tile: TileType) => boolean,
): object[] {
  const { size } = map;
  const tilemapLayer = {
    scaleX: 1,
    scaleY: 1,
    tileToWorldXY: (x: number, y: number) => ({ x: x * size, y: y * size }),
  };
  const getTile = (x: number, y: number): TileType =>
    map.getType(x, y).category & mask ? map.getType(x, y) : map.types[EMPTY];
  const tiles: object[] = [];
  for (let y = Math.max(0, map.getFirstCell(top) - 1); y <= Math.min(map.rows - 1, map.getLastCell(bottom)); y++) {
    for (let x = Math.max(0, map.getFirstCell(left) - 1); x <= Math.min(map.columns - 1, map.getLastCell(right)); x++) {
      const tile = getTile(x, y);
      if (!tile.isSolid) continue;
      const [collideLeft, collideUp, collideRight, collideDown] = [0, 1, 2, 3].map(
        (side) => !tile.isOneWay || side === getBlockingSide(tile),
      );
      const [faceLeft, faceRight, faceTop, faceBottom] = [
        getTile(x - 1, y),
        getTile(x + 1, y),
        getTile(x, y - 1),
        getTile(x, y + 1),
      ].map((neighbour) => !hidesFace(neighbour));
      const sides = { collideUp, collideDown, collideLeft, collideRight };
      const faces = { faceLeft, faceRight, faceTop, faceBottom };
      tiles.push({ x, y, width: size, height: size, tilemapLayer, layer: { callbacks: [] }, ...sides, ...faces });
    }
  }
  return tiles;
}

const create: EngineAdapter['create'] = (
  { gravity, damping, tickRate, tiles, walls, response },
  options,
): Engine<Body> => {
  const [x, y, maxX, maxY] = walls ?? [0, 0, 0, 0];
  const world = new World(
    { sys: { scale: { width: 0, height: 0 } } },
    {
      x,
      y,
      width: maxX - x,
      height: maxY - y,
      gravity: {
        x: gravity[0],
        y: gravity[1],
      },
      fps: tickRate * Number(options.updates),
      tileBias: options.tileBias,
      overlapBias: options.overlapBias,
    },
  );
  const dynamicGroup = createGroup(DYNAMIC);
  const staticGroup = createGroup(STATIC);
  const getGroup = (body: Body) => (body.physicsType === STATIC ? staticGroup : dynamicGroup);
  const collidesWithLevel = (body: Body): boolean =>
    !body.immovable && (body.collisionMask & (response === 'none' ? 2 : 1)) !== 0;
  // Two bodies that cannot be moved need no separating.
  const isSeparable = (a: Body, b: Body): boolean => !a.immovable || !b.immovable;
  world.addCollider(dynamicGroup, staticGroup, undefined, isSeparable);
  world.addCollider(dynamicGroup, undefined, undefined, isSeparable);
  const hidesFace = FACE_RULES[String(options.tileFaces)];
  world.on('worldstep', () => {
    for (const { body } of tiles ? dynamicGroup.children : []) {
      const mask = response === 'none' ? Number(collidesWithLevel(body)) : body.collisionMask;
      if (!body.immovable && mask & tiles!.categories)
        world.collideSpriteVsTilesHandler(
          body,
          getNearbyTiles(tiles!, body, mask, hidesFace),
          null,
          null,
          null,
          false,
          true,
        );
    }
  });
  const setPosition = (body: Body, centreX: number, centreY: number): void => {
    world.remove(body);
    body.position.set(centreX - body.width / 2, centreY - body.height / 2);
    body.updateCenter();
    world.add(body);
  };
  let stepCount = 0;
  return {
    maxSpeed: MAX_SPEED,
    limitsSpeedPerAxis: true,
    skin: 0,
    handlesLevel: true,
    add(definition) {
      const { shape, kind } = definition;
      const body = kind === 'static' ? new StaticBody(world) : new Body(world);
      body.position.set(definition.x, definition.y);
      if (shape.type === 'circle') body.setCircle(shape.radius);
      else if (shape.type === 'box') body.setSize(shape.width, shape.height, false);
      Object.assign(body, { collisionCategory: definition.category, collisionMask: definition.mask });
      if (definition.oneWay) Object.assign(body.checkCollision, { down: false, left: false, right: false });
      if (kind !== 'static') {
        body.velocity.set(definition.vx, definition.vy);
        body.bounce.set(definition.restitution, definition.restitution);
        body.immovable = kind === 'kinematic';
        body.allowGravity = !body.immovable;
        body.collideWorldBounds = walls !== undefined && collidesWithLevel(body);
      }
      if (kind === 'dynamic' && damping > 0) {
        // With damping enabled, drag is the fraction of the speed that remains after one second.
        let drag = 1;
        for (let tick = 0; tick < tickRate; tick++) drag /= 1 + damping / tickRate;
        body.setDamping(true).setDrag(drag, drag);
      }
      setPosition(body, definition.x, definition.y);
      getGroup(body).children.push({ body });
      return body;
    },
    remove(body) {
      const { children } = getGroup(body);
      world.remove(body);
      children.splice(
        children.findIndex((child) => child.body === body),
        1,
      );
    },
    setPosition,
    setVelocity: (body, vx, vy) => void body.velocity.set(vx, vy),
    step(seconds) {
      // Phaser resets a body's `blocked` and `touching` flags only in the first step of a frame.
      if (stepCount++ % Number(options.updates) === 0) world.singleStep();
      else world.step(seconds);
    },
    readState(body, out) {
      out.x = body.x + body.width / 2;
      out.y = body.y + body.height / 2;
      out.vx = body.velocity.x;
      out.vy = body.velocity.y;
    },
  };
};

export default (): EngineAdapter => ({
  create,
  adaptBody,
  lacksFriction: true,
  hasTilemap: true,
  mixingRules: { restitution: 'each bounces by its own' },
});
