/** A body as plain data, for a space's saved state. */
import { throwArgumentError } from '../argument-error.ts';
import { checkBoolean, checkFields, checkNumber } from '../check-values.ts';
import type { UpVector } from '../character/up-frame.ts';
import { checkPoint, checkShape } from '../geometry/check-shape.ts';
import type { Point, Shape } from '../geometry/shapes.ts';
import { MAX_SIDE, toCellKey } from '../tiles/tile-map.ts';
import { saveMotion, type BodyMotion } from './body-motion.ts';
import type { Body, BodyKind } from './body.ts';
import { parseBodyOptions } from './check.ts';

export interface BodyState {
  id: number;
  /** At position 0, 0. */
  shape: Shape;
  options: {
    kind: BodyKind;
    oneWay: boolean | Point;
    category: number;
    mask: number;
    blocksActors: boolean;
    data: unknown;
  };
  motion: BodyMotion;
}

const MAX_CELL_KEY = toCellKey(MAX_SIDE - 1, MAX_SIDE - 1);
const UNIT_TOLERANCE = 1e-9;

/** Everything is copied but `data`, which belongs to the game. */
export function saveBody(body: Body): BodyState {
  const { id, kind, isOneWay, oneWayNormal, category, mask, blocksActors, data } = body;
  const oneWay: boolean | Point = oneWayNormal ? [oneWayNormal[0], oneWayNormal[1]] : isOneWay;
  return {
    id,
    shape: body.createShape(0, 0),
    options: { kind, oneWay, category, mask, blocksActors, data },
    motion: saveMotion(body),
  };
}

/** The checks use constant names with this prefix, so that a valid state builds no strings. */
const BODY = 'state.bodies[]';
const BODY_FIELDS = ['id', 'shape', 'options', 'motion'];
const MOTION_FIELDS = [
  'x',
  'y',
  'up',
  'groundCosine',
  'stepHeight',
  'actorState',
  'pendingCrossedIds',
  'pendingCellKeys',
];
const ACTOR_FIELDS = ['isDropping', 'isCrushed', 'carrierIds', 'carriedDistance'];

/** Throws a RangeError unless each of `states` is complete, and their ids rise from 1 to at most `maxId`. */
export function checkBodyStates(states: BodyState[], maxId: number): void {
  if (!Array.isArray(states)) throwArgumentError('state.bodies', states, 'an array');
  let index = 0;
  try {
    for (; index < states.length; index++) checkBody(states[index], index === 0 ? 1 : states[index - 1].id + 1, maxId);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new RangeError(error.message.replace(BODY, `state.bodies[${index}]`), { cause: error });
  }
}

function checkBody(state: BodyState, minId: number, maxId: number): void {
  checkFields(state, BODY, BODY_FIELDS);
  checkNumber(state.id, `${BODY}.id`, minId, maxId, true);
  checkLocalShape(state.shape);
  checkOptions(state.options);
  checkMotion(state.motion, maxId);
}

function checkLocalShape(shape: Shape): void {
  checkShape(shape, `${BODY}.shape`);
  if (shape.type !== 'box' && shape.type !== 'circle') return;
  if (shape.x !== 0) throwArgumentError(`${BODY}.shape.x`, shape.x, '0');
  if (shape.y !== 0) throwArgumentError(`${BODY}.shape.y`, shape.y, '0');
}

function checkOptions(options: BodyState['options']): void {
  parseBodyOptions(options, `${BODY}.options`, `${BODY}.options.`);
  // A default would hide a missing field. JSON omits `data` if it is undefined.
  checkDefined(options.kind, `${BODY}.options.kind`);
  checkDefined(options.oneWay, `${BODY}.options.oneWay`);
  checkDefined(options.category, `${BODY}.options.category`);
  checkDefined(options.mask, `${BODY}.options.mask`);
  checkDefined(options.blocksActors, `${BODY}.options.blocksActors`);
  if (typeof options.oneWay !== 'boolean') checkUnitVector(options.oneWay, `${BODY}.options.oneWay`);
}

function checkMotion(motion: BodyMotion, maxId: number): void {
  checkFields(motion, `${BODY}.motion`, MOTION_FIELDS);
  checkFinite(motion.x, `${BODY}.motion.x`);
  checkFinite(motion.y, `${BODY}.motion.y`);
  if (motion.up !== null) checkUnitVector(motion.up, `${BODY}.motion.up`);
  checkNumber(motion.groundCosine, `${BODY}.motion.groundCosine`, -UNIT_TOLERANCE, 1);
  checkNumber(motion.stepHeight, `${BODY}.motion.stepHeight`, 0, 1e9);
  checkIndices(motion.pendingCrossedIds, `${BODY}.motion.pendingCrossedIds`, maxId);
  checkIndices(motion.pendingCellKeys, `${BODY}.motion.pendingCellKeys`, MAX_CELL_KEY);

  const { actorState } = motion;
  checkFields(actorState, `${BODY}.motion.actorState`, ACTOR_FIELDS);
  checkBoolean(actorState.isDropping, `${BODY}.motion.actorState.isDropping`);
  checkBoolean(actorState.isCrushed, `${BODY}.motion.actorState.isCrushed`);
  checkIndices(actorState.carrierIds, `${BODY}.motion.actorState.carrierIds`, maxId);
  checkFinite(actorState.carriedDistance, `${BODY}.motion.actorState.carriedDistance`);
}

function checkDefined(value: unknown, name: string): void {
  if (value === undefined) throwArgumentError(name, value, 'a value');
}

function checkFinite(value: number, name: string): void {
  if (!Number.isFinite(value)) throwArgumentError(name, value, 'a finite number');
}

function checkIndices(values: number[], name: string, max: number): void {
  if (!Array.isArray(values)) throwArgumentError(name, values, 'an array');
  for (let index = 0; index < values.length; index++) checkNumber(values[index], `${name}[${index}]`, 0, max, true);
}

/** A saved direction is not normalized again, which could change its last bit. */
export function checkUnitVector(vector: UpVector, name: string): void {
  checkPoint(vector, name);
  if (Math.abs(vector[0] * vector[0] + vector[1] * vector[1] - 1) > UNIT_TOLERANCE)
    throwArgumentError(name, vector, 'a unit vector');
}
