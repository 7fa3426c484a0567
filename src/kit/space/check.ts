/** Validation of a space's arguments. */
import { parseDirection, parseOneWay } from '../geometry/check-direction.ts';
import { toUnitVector, toRadians } from '../geometry/trig.ts';
import type { CharacterOptions } from '../character/context.ts';
import { RESPONSES, type MoveResponse } from '../character/responses.ts';
import { DEFAULT_UP, type UpVector } from '../character/up-frame.ts';
import { throwArgumentError } from '../argument-error.ts';
import { checkBits, checkBoolean, checkFields, checkNumber } from '../check-values.ts';
import { parseTiles } from '../tiles/check-tiles.ts';
import type { TileMap } from '../tiles/tile-map.ts';
import { MoveFilter } from './move-filter.ts';
import type { BodyOptions, MoveOptions, SpaceOptions } from './types.ts';

export const NO_OPTIONS = {};
const KINDS = ['solid', 'actor', 'sensor'];
const BODY_FIELDS = ['kind', 'oneWay', 'category', 'mask', 'blocksActors', 'data'];

export function parseTileMap(options: SpaceOptions): TileMap | undefined {
  checkFields(options, 'options', ['tiles', 'up']);
  return options.tiles === undefined ? undefined : parseTiles(options.tiles, 'tiles');
}

/** Errors call the object `name`, and put `prefix` before the name of a field. */
export function parseBodyOptions(options: BodyOptions, name = 'options', prefix = '') {
  checkFields(options, name, BODY_FIELDS);
  const { kind = 'solid', oneWay = false, category = 1, mask = -1, blocksActors = false, data } = options;
  if (!KINDS.includes(kind)) throwArgumentError(`${prefix}kind`, kind, `one of ${KINDS.join(', ')}`);
  const { isOneWay, oneWayNormal } = parseOneWay(oneWay, `${prefix}oneWay`);
  if (isOneWay && kind !== 'solid') throwArgumentError(`${prefix}kind`, kind, 'solid, for a one-way platform');
  if (checkBoolean(blocksActors, `${prefix}blocksActors`) && kind !== 'actor')
    throwArgumentError(`${prefix}kind`, kind, 'actor, for blocksActors');
  return {
    kind,
    blocksActors,
    data,
    isOneWay,
    oneWayNormal,
    category: checkBits(category, `${prefix}category`),
    mask: checkBits(mask, `${prefix}mask`),
  };
}

export const DEFAULT_BODY_OPTIONS = /* @__PURE__ */ parseBodyOptions(NO_OPTIONS);

const MOVE_FIELDS = [
  'up',
  'maxSlope',
  'stepHeight',
  'snapDistance',
  'cornerCorrection',
  'dropThrough',
  'response',
  'filter',
  'dryRun',
];

/** A move's options, validated and converted to `CharacterOptions`. One instance is reused for every move. */
export class MoveSettings implements CharacterOptions {
  /** The `up` of the space. */
  defaultUp: UpVector | null = DEFAULT_UP;
  up: UpVector | null = DEFAULT_UP;
  groundCosine = NaN;
  stepHeight = 0;
  snapDistance = 0;
  cornerCorrection = 0;
  dropThrough = false;
  response: MoveResponse = 'slide';
  dryRun = false;
  readonly filter = new MoveFilter();
  /** Whether the caller specified `up` and `maxSlope`. */
  hasUp = false;
  hasMaxSlope = false;
  private maxSlope = NaN;
  private hasDefaults = false;

  /** A mover with no `up`, such as a bullet, meets one-way platforms as the other bodies of the space do. */
  getOneWayUp(up: UpVector | null): UpVector {
    return up ?? this.defaultUp ?? DEFAULT_UP;
  }

  parse(options: MoveOptions = NO_OPTIONS): this {
    // The defaults are still in place from the last move, but `restoreState` may have changed `defaultUp`.
    if (options === NO_OPTIONS && this.hasDefaults) this.up = this.defaultUp;
    else this.parseFields(options);
    return this;
  }

  private parseFields(options: MoveOptions): void {
    this.hasDefaults = false;
    checkFields(options, 'options', MOVE_FIELDS);
    const { up, maxSlope = 50, stepHeight = 0, snapDistance = 0, dropThrough = false } = options;
    this.hasUp = up !== undefined;
    this.hasMaxSlope = options.maxSlope !== undefined;
    this.up = up === undefined ? this.defaultUp : parseUpVector(up);
    if (maxSlope !== this.maxSlope)
      [this.groundCosine] = toUnitVector(toRadians(checkNumber(maxSlope, 'maxSlope', 0, 90)));
    this.maxSlope = maxSlope;
    this.stepHeight = checkNumber(stepHeight, 'stepHeight', 0, 1e9);
    this.snapDistance = checkNumber(snapDistance, 'snapDistance', 0, 1e9);
    const { cornerCorrection = 0 } = options;
    this.cornerCorrection = checkNumber(cornerCorrection, 'cornerCorrection', 0, 1e9);
    this.dropThrough = checkBoolean(dropThrough, 'dropThrough');
    const { response = 'slide' } = options;
    if (response !== this.response && (typeof response !== 'string' || !Object.hasOwn(RESPONSES, response)))
      throwArgumentError('response', response, `one of ${Object.keys(RESPONSES).join(', ')}`);
    this.response = response;
    const { dryRun = false, filter } = options;
    this.dryRun = checkBoolean(dryRun, 'dryRun');
    if (filter !== undefined && typeof filter !== 'function')
      throwArgumentError('filter', filter, 'a function of an id');
    this.filter.reset(filter);
    this.hasDefaults = options === NO_OPTIONS;
  }
}

export function parseUpVector(up: UpVector | null): UpVector | null {
  return up === null ? null : parseDirection(up, 'up', 'a direction, or null');
}
