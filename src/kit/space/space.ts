/** The library's stateful API: tiles and bodies, with movement, casts and collision masks. It validates its arguments. */
import { throwArgumentError } from '../argument-error.ts';
import { checkBits, checkWholeNumber } from '../check-values.ts';
import { checkPoint, checkShape } from '../geometry/check-shape.ts';
import type { Point, Shape } from '../geometry/shapes.ts';
import { LevelSolids } from '../movement/level-solids.ts';
import { Delta } from '../movement/moving-shape.ts';
import { collideSat } from '../narrowphase/sat.ts';
import { checkCell, checkTile } from '../tiles/check-tiles.ts';
import { EMPTY_SYMBOL } from '../tiles/tile-definitions.ts';
import { BodyMover } from './body-mover.ts';
import { BodyOverlaps } from './body-overlaps.ts';
import { Body } from './body.ts';
import { Caster } from './caster.ts';
import {
  DEFAULT_BODY_OPTIONS,
  MoveSettings,
  NO_OPTIONS,
  parseBodyOptions,
  parseTileMap,
  parseUpVector,
} from './check.ts';
import { SpaceBodies } from './space-bodies.ts';
import { restoreSpace, saveSpace, type SpaceState } from './space-state.ts';
import { TileOverlaps } from './tile-overlaps.ts';
import type { Hit, Space, SpaceOptions } from './types.ts';

export function createSpace(options: SpaceOptions = NO_OPTIONS): Space {
  const bodies = new SpaceBodies();
  const solids = new LevelSolids({ tiles: parseTileMap(options), bodies, test: collideSat });
  const mover = new BodyMover(solids, bodies);
  const caster = new Caster(solids, bodies);
  const tileOverlaps = new TileOverlaps(solids);

  // Parsed arguments, reused by every call.
  const settings = new MoveSettings();
  if (options.up !== undefined) settings.defaultUp = parseUpVector(options.up);
  const { filter } = settings;
  const parsedDelta = new Delta();
  const queryBody = new Body();
  queryBody.oneWayMode = 'by shape';
  const bodyOverlaps = new BodyOverlaps(solids, bodies, queryBody);

  function getBody(id: number): Body {
    return bodies.byId.get(id) ?? throwArgumentError('id', id, 'the id of something that is in the space');
  }

  function parseDelta(delta: Point): Delta {
    checkPoint(delta, 'delta');
    parsedDelta.dx = delta[0];
    parsedDelta.dy = delta[1];
    return parsedDelta;
  }

  function findFirstHit(shape: Shape, delta: Point, mask: number, isRay: boolean): Hit | null {
    queryBody.oneWayUp = settings.getOneWayUp(null);
    return caster.findFirstHit(queryBody.setShape(shape), parseDelta(delta), checkBits(mask, 'mask'), isRay);
  }

  return {
    add(shape, bodyOptions) {
      filter.checkIdle('add');
      checkShape(shape, 'shape');
      const { kind, blocksActors, data, isOneWay, oneWayNormal, category, mask } =
        bodyOptions === undefined ? DEFAULT_BODY_OPTIONS : parseBodyOptions(bodyOptions);
      const body = bodies.allocateBody().setShape(shape);
      body.id = bodies.nextId;
      body.kind = kind;
      body.blocksActors = blocksActors;
      body.data = data;
      body.isOneWay = isOneWay;
      body.oneWayNormal = oneWayNormal;
      body.category = category;
      body.mask = mask;
      body.up = settings.defaultUp;
      bodies.add(body);
      return bodies.nextId++;
    },

    remove(id) {
      filter.checkIdle('remove');
      bodies.remove(getBody(id));
    },

    getIds: () => bodies.listIds(),

    getData: (id) => getBody(id).data,

    shapeOf: (id) => getBody(id).createShape(),

    place(id, shape) {
      filter.checkIdle('place');
      const body = getBody(id);
      checkShape(shape, 'shape');
      body.setShape(shape).resetActorState();
      bodies.getTree(body).replace(body);
    },

    setTile(column, row, tile) {
      filter.checkIdle('setTile');
      const tiles = solids.tiles?.map;
      if (!tiles) throw new RangeError('The space has no tiles: give createSpace a tile size, with no rows if need be');
      tiles.setTile(checkCell(column, 'column'), checkCell(row, 'row'), checkTile(tiles, tile, 'tile'));
    },

    getTile(column, row) {
      checkWholeNumber(column, 'column');
      checkWholeNumber(row, 'row');
      return solids.tiles?.map.getType(column, row).symbol ?? EMPTY_SYMBOL;
    },

    queryTiles(shape, mask = -1) {
      filter.checkIdle('queryTiles');
      checkShape(shape, 'shape');
      return tileOverlaps.listOverlapping(queryBody.setShape(shape), checkBits(mask, 'mask'));
    },

    query(shape, mask = -1) {
      filter.checkIdle('query');
      checkShape(shape, 'shape');
      return bodyOverlaps.listOverlapping(shape, checkBits(mask, 'mask'));
    },

    castRay(from, delta, mask = -1) {
      filter.checkIdle('castRay');
      checkPoint(from, 'from');
      return findFirstHit({ type: 'circle', x: from[0], y: from[1], radius: 0 }, delta, mask, true);
    },

    castShape(shape, delta, mask = -1) {
      filter.checkIdle('castShape');
      checkShape(shape, 'shape');
      return findFirstHit(shape, delta, mask, false);
    },

    castAll(shape, delta, mask = -1) {
      filter.checkIdle('castAll');
      checkShape(shape, 'shape');
      queryBody.oneWayUp = settings.getOneWayUp(null);
      return caster.findAllHits(queryBody.setShape(shape), parseDelta(delta), checkBits(mask, 'mask'));
    },

    move(id, delta, moveOptions) {
      filter.checkIdle('move');
      return mover.moveBody(getBody(id), parseDelta(delta), settings.parse(moveOptions));
    },

    saveState() {
      filter.checkIdle('saveState');
      return saveSpace({ bodies, solids, settings });
    },

    restoreState(state) {
      filter.checkIdle('restoreState');
      restoreSpace({ bodies, solids, settings }, state as SpaceState);
    },
  };
}
