/** `saveState` and `restoreState`. The state has no spatial index, since no result depends on the structure of one. */
import { throwArgumentError } from '../argument-error.ts';
import { checkFields, checkNumber } from '../check-values.ts';
import type { UpVector } from '../character/up-frame.ts';
import type { LevelSolids } from '../movement/level-solids.ts';
import { restoreTileMap, saveTileMap, type TileMapState } from '../tiles/tile-state.ts';
import { restoreMotion } from './body-motion.ts';
import { checkBodyStates, checkUnitVector, saveBody, type BodyState } from './body-state.ts';
import type { Body } from './body.ts';
import type { MoveSettings } from './check.ts';
import type { SpaceBodies } from './space-bodies.ts';

const STATE_VERSION = 1;

export interface SpaceState {
  version: number;
  up: UpVector | null;
  nextId: number;
  tiles: TileMapState | null;
  /** By rising id. */
  bodies: BodyState[];
}

/** The objects of a space that hold its state. */
export interface SpaceParts {
  bodies: SpaceBodies;
  solids: LevelSolids;
  settings: MoveSettings;
}

export function saveSpace({ bodies, solids, settings: { defaultUp } }: SpaceParts): SpaceState {
  return {
    version: STATE_VERSION,
    up: defaultUp && [defaultUp[0], defaultUp[1]],
    nextId: bodies.nextId,
    tiles: solids.tiles ? saveTileMap(solids.tiles.map) : null,
    bodies: bodies.listIds().map((id) => saveBody(bodies.byId.get(id)!)),
  };
}

/** A damaged `state` throws a RangeError before anything changes. */
export function restoreSpace({ bodies, solids, settings }: SpaceParts, state: SpaceState): void {
  checkSpaceState(state);
  const currentMap = solids.tiles?.map;
  const map = state.tiles === null ? undefined : restoreTileMap(state.tiles, 'state.tiles', currentMap);

  if (map !== currentMap) solids.setTileMap(map);
  settings.defaultUp = state.up && [state.up[0], state.up[1]];
  bodies.nextId = state.nextId;
  const restored = state.bodies.map((saved) => restoreBody(bodies, saved));
  if (bodies.byId.size === restored.length) return;
  const kept = new Set(restored);
  for (const body of bodies.byId.values()) if (!kept.has(body)) bodies.remove(body);
}

function checkSpaceState(state: SpaceState): void {
  checkFields(state, 'state', ['version', 'up', 'nextId', 'tiles', 'bodies']);
  if (state.version !== STATE_VERSION)
    throwArgumentError('state.version', state.version, `${STATE_VERSION}, as in a result of saveState`);
  if (state.up !== null) checkUnitVector(state.up, 'state.up');
  checkNumber(state.nextId, 'state.nextId', 1, Number.MAX_SAFE_INTEGER, true);
  checkBodyStates(state.bodies, state.nextId - 1);
}

/** A rollback changes few shapes, so a body that still has its own keeps its leaf in the tree. */
function restoreBody(bodies: SpaceBodies, { id, shape, options, motion }: BodyState): Body {
  const { kind, oneWay, blocksActors } = options;
  const existing = bodies.byId.get(id);
  const isReusable = existing?.kind === kind && existing.blocksActors === blocksActors && existing.hasShape(shape);
  if (existing && !isReusable) bodies.remove(existing);
  const body = isReusable ? existing : bodies.allocateBody().setShape(shape);

  body.id = id;
  body.kind = kind;
  body.blocksActors = blocksActors;
  body.data = options.data;
  body.category = options.category | 0;
  body.mask = options.mask | 0;
  body.isOneWay = oneWay !== false;
  body.oneWayNormal = typeof oneWay === 'boolean' ? null : [oneWay[0], oneWay[1]];
  if (isReusable) bodies.setMotion(body, motion);
  else {
    restoreMotion(body, motion);
    bodies.add(body);
  }
  return body;
}
