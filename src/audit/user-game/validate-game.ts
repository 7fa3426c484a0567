/** Validates what a user's game returns. Every function throws `GameError`. */
import type { Shape } from '../../kit/geometry/shapes.ts';
import { GameError, type Game, type Observation } from '../game.ts';

/** Buttons are the bits of one mask. */
const MAX_BUTTONS = 16;

export function formatValue(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (value instanceof Promise) return 'a promise';
  if (Array.isArray(value))
    return `[${value
      .slice(0, MAX_BUTTONS + 1)
      .map(formatScalar)
      .join(', ')}]`;
  if (!isObject(value)) return formatScalar(value);
  const fields = Object.entries(value).slice(0, 6);
  return `{ ${fields.map(([key, field]) => `${key}: ${formatScalar(field)}`).join(', ')} }`;
}

function formatScalar(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return isObject(value) || typeof value === 'function' ? '…' : String(value);
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;
const isPoint = (value: unknown): boolean => Array.isArray(value) && Number.isFinite(value[0] + value[1]);

function rejectValue(name: string, expected: string, actual: unknown): never {
  throw new GameError(`${name} must be ${expected}, got ${formatValue(actual)}`);
}

export function validateGame(game: Game): void {
  if (!isObject(game)) rejectValue('The result of createGame()', 'an object with buttons, step and observe', game);
  const { buttons, tickRate } = game;
  const areNames = Array.isArray(buttons) && buttons.every((name) => typeof name === 'string');
  if (!areNames || buttons.length === 0 || buttons.length > MAX_BUTTONS || new Set(buttons).size < buttons.length)
    rejectValue('game.buttons', `an array of 1 to ${MAX_BUTTONS} distinct strings`, buttons);
  for (const name of ['step', 'observe'] as const)
    if (typeof game[name] !== 'function') rejectValue(`game.${name}`, 'a function', game[name]);
  for (const name of ['getSolids', 'saveState', 'restoreState', 'dispose'] as const) {
    if (game[name] !== undefined && typeof game[name] !== 'function')
      rejectValue(`game.${name}`, 'a function or undefined', game[name]);
  }
  if (!game.saveState !== !game.restoreState)
    throw new GameError('A game must have both saveState and restoreState, or neither');
  if (tickRate !== undefined && !(Number.isFinite(tickRate) && tickRate >= 1))
    rejectValue('game.tickRate', 'a number of at least 1', tickRate);
}

export function validateObservation(observation: Observation): void {
  if (!isObject(observation) || observation instanceof Promise)
    rejectValue('The result of observe()', 'an object with a box', observation);
  const { box, status, progress, stateKey, onGround, teleported } = observation;
  if (status !== undefined && status !== 'playing' && status !== 'dead' && status !== 'won')
    rejectValue('observe().status', '"playing", "dead" or "won"', status);
  if (!isObject(box) || !isFiniteBox(box) || box.width <= 0 || box.height <= 0)
    rejectValue('observe().box', 'finite { x, y, width, height } with a positive size', box);
  if (progress !== undefined && !Number.isFinite(progress))
    rejectValue('observe().progress', 'a finite number', progress);
  if (stateKey !== undefined && typeof stateKey !== 'string' && !Number.isFinite(stateKey))
    rejectValue('observe().stateKey', 'a string or a finite number', stateKey);
  if (onGround !== undefined && typeof onGround !== 'boolean') rejectValue('observe().onGround', 'a boolean', onGround);
  if (teleported !== undefined && typeof teleported !== 'boolean')
    rejectValue('observe().teleported', 'a boolean', teleported);
}

export function validateSolids(solids: Shape[]): void {
  if (!Array.isArray(solids)) rejectValue('The result of getSolids()', 'an array of shapes', solids);
  for (const solid of solids) {
    if (!isObject(solid) || !isShape(solid))
      rejectValue('Each result of getSolids()', "a shape, such as { type: 'box', x, y, width, height }", solid);
  }
}

const isFiniteBox = ({ x, y, width, height }: Observation['box']): boolean =>
  Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(width) && Number.isFinite(height);

function isShape(shape: Shape): boolean {
  switch (shape.type) {
    case 'box':
      return isFiniteBox(shape) && shape.width >= 0 && shape.height >= 0;
    case 'circle':
      return Number.isFinite(shape.x) && Number.isFinite(shape.y) && shape.radius >= 0;
    case 'capsule':
      return isPoint(shape.start) && isPoint(shape.end) && shape.radius >= 0;
    case 'polygon':
      return Array.isArray(shape.points) && shape.points.length >= 3 && shape.points.every(isPoint);
    default:
      return false;
  }
}
