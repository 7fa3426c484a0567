/**
 * Feeds the detectors from a game that exposes only one box per tick and `getSolids(area)`. The requested move is
 * unknown, so only `tunnelled` and `embedded` are detected. Every solid is two-sided, and only the hero's core counts.
 */
import { copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y } from '../kit/geometry/boxes.ts';
import { toConvex } from '../kit/geometry/to-convex.ts';
import { computeShapeBounds, type Bounds, type BoxShape, type Point, type Shape } from '../kit/geometry/shapes.ts';
import { LevelSolids } from '../kit/movement/level-solids.ts';
import type { BodySource, SolidCollector } from '../kit/movement/solid-query.ts';
import { collide } from '../kit/narrowphase/queries.ts';
import { collideSat } from '../kit/narrowphase/sat.ts';
import { Detectors, type DetectorsState } from './detectors.ts';
import type { FaultEvent } from './faults.ts';
import { BodyMove, type Observation } from './observation.ts';

export type Box = Omit<BoxShape, 'type'>;
export type GetSolids = (area: Box) => Shape[];

/**
 * The core is the hero's box, inset by this fraction of its shorter side. The corners of the box may be in a solid, as
 * for a round hero or one that stands on a slope with the middle of its base.
 */
const CORE_INSET = 0.26;
/** The detectors' tolerances are in pixels, so the game is scaled until the hero's shorter side is at least this. */
const SCALED_THICKNESS = 32;
/** In multiples of the hero's longer side: a longer move in one tick is a teleport. */
const MAX_MOVE = 16;
/** A side that grows by more than this factor in one tick is a change of size, and not rounding error. */
const MAX_GROWTH = 1.001;
const NO_EVENTS: readonly FaultEvent[] = [];

class CallbackObservation implements Observation, BodySource {
  readonly tick = 0;
  /** Only the detectors that need the requested move read `tickRate` and `gravity`. */
  readonly tickRate = 1;
  readonly gravity: Point = [0, 0];
  readonly origin = 0;
  readonly skin = 0;
  readonly solids = new LevelSolids({ bodies: this, test: collideSat });
  readonly hasStaticSolids = true;
  readonly oneWaySides = [];
  /** The detectors' units per unit of the game. */
  readonly scale: number;
  private readonly getSolids: GetSolids;

  constructor(getSolids: GetSolids, scale: number) {
    this.getSolids = getSolids;
    this.scale = scale;
  }

  /** Every scope is the same, as no solid moves. */
  setQueryScope(): void {}

  isStaticSolid(): boolean {
    return true;
  }

  /** A solid's id is its index in the result of one `getSolids` call. */
  collectBodies(query: SolidCollector): void {
    const { scale } = this;
    const [minX, minY, maxX, maxY] = query.area.map((coordinate) => coordinate / scale);
    const shapes = this.getSolids({ x: minX, y: minY, width: maxX - minX, height: maxY - minY });
    for (const [index, shape] of shapes.entries()) {
      if (!overlapsShapeBounds([minX, minY, maxX, maxY], shape)) continue;
      const solid = query.addSolid();
      solid.id = index;
      solid.isBox = shape.type === 'box';
      solid.box.set(computeShapeBounds(shape).map((coordinate) => coordinate * scale));
      const outline = toConvex(shape);
      Object.assign(solid.outline, outline);
      solid.outline.xy = outline.xy.map((coordinate) => coordinate * scale);
      solid.outline.radius = outline.radius * scale;
    }
  }
}

export interface BoxMonitorState {
  /** Undefined while the hero is clear of all solids, as the detectors then have no history that matters. */
  detectors: DetectorsState | undefined;
  isExempt: boolean;
}

const CLEAR_STATE: BoxMonitorState = { detectors: undefined, isExempt: false };

export class BoxMonitor {
  private readonly getSolids: GetSolids;
  private readonly initialBox: Box;
  private readonly observation: CallbackObservation;
  private readonly detectors: Detectors;
  private readonly move = new BodyMove();
  private readonly box: Box = { x: 0, y: 0, width: 0, height: 0 };
  /** The box around the hero's core before and after the tick, in the game's units. */
  private readonly sweptCore = new Float64Array(4);
  private events: FaultEvent[] = [];
  private tick = 0;
  private hasHistory = false;
  /** Whether the hero is in a solid that it did not move into: the solid appeared or moved, or the hero grew. */
  private isExempt = false;
  /** The result of `recordSolids`, for the next `checkTick`. */
  private recorded: { area: Box; keys: Set<string> } | undefined;

  /** `initialBox` is the box at tick 0. */
  constructor(getSolids: GetSolids, initialBox: Box) {
    this.getSolids = getSolids;
    this.setBox(initialBox);
    this.initialBox = { ...this.box };
    this.observation = new CallbackObservation(getSolids, chooseScale(initialBox));
    this.detectors = new Detectors(this.observation, (event) => {
      const { scale } = this.observation;
      this.events.push({ ...event, tick: this.tick, x: event.x / scale, y: event.y / scale });
    });
  }

  /** Call before a tick, so that `checkTick` ignores the solids that appear or move in it. */
  recordSolids(): void {
    const area = this.getNearbyArea();
    this.recorded = { area, keys: new Set(this.getSolids(area).map(toSolidKey)) };
  }

  hasSolidsNearby(): boolean {
    const area = this.getNearbyArea();
    const bounds: Bounds = [area.x, area.y, area.x + area.width, area.y + area.height];
    return this.getSolids(area).some((solid) => overlapsShapeBounds(bounds, solid));
  }

  /** Call once per tick, with the box after that tick. Returns the faults that began in it. */
  checkTick(box: Box, isTeleported = false): readonly FaultEvent[] {
    this.tick++;
    if (isTeleported || this.isImplicitTeleport(box)) {
      this.clearHistory();
      this.setBox(box);
    }
    const events = this.isSweptCoreClear(box) ? this.clearHistory() : this.runDetectors(box);
    this.recorded = undefined;
    this.setBox(box);
    return events;
  }

  saveState(): BoxMonitorState {
    if (!this.hasHistory) return CLEAR_STATE;
    return { detectors: this.detectors.saveState(), isExempt: this.isExempt };
  }

  /** `box` is the box of the restored game. Afterwards, the `tick` of a fault counts from this call. */
  restoreState({ detectors, isExempt }: BoxMonitorState, box: Box): void {
    if (detectors ?? this.hasHistory) this.detectors.restoreState(detectors);
    this.hasHistory = detectors !== undefined;
    this.isExempt = isExempt;
    this.tick = 0;
    this.setBox(box);
  }

  private clearHistory(): readonly FaultEvent[] {
    if (this.hasHistory) this.detectors.restoreState(undefined);
    this.hasHistory = this.isExempt = false;
    return NO_EVENTS;
  }

  /** Whether the move to `box` is too long for anything but a teleport, or is a jump to the spawn point. */
  private isImplicitTeleport(box: Box): boolean {
    const size = Math.max(box.width, box.height);
    const distance = measureDistance(this.box, box);
    return distance > MAX_MOVE * size || (distance > size && measureDistance(this.initialBox, box) <= size / 2);
  }

  private getNearbyArea(): Box {
    const { x, y, width, height } = this.box;
    const margin = MAX_MOVE * Math.max(width, height);
    return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
  }

  /** The test that most ticks end with. It calls `getSolids` once, and not at all for a hero that stays clear and still. */
  private isSweptCoreClear(box: Box): boolean {
    const { sweptCore, box: previous } = this;
    const isUnchanged =
      box.x === previous.x && box.y === previous.y && box.width === previous.width && box.height === previous.height;
    if (isUnchanged && !this.hasHistory && this.tick > 1) return true;
    const inset = CORE_INSET * Math.min(box.width, box.height, previous.width, previous.height);
    const x = (sweptCore[MIN_X] = Math.min(box.x, previous.x) + inset);
    const y = (sweptCore[MIN_Y] = Math.min(box.y, previous.y) + inset);
    sweptCore[MAX_X] = Math.max(box.x + box.width, previous.x + previous.width) - inset;
    sweptCore[MAX_Y] = Math.max(box.y + box.height, previous.y + previous.height) - inset;
    const solids = this.getSolids({ x, y, width: sweptCore[MAX_X] - x, height: sweptCore[MAX_Y] - y });
    for (const solid of solids) if (overlapsShapeBounds(sweptCore, solid)) return false;
    return true;
  }

  private runDetectors(box: Box): readonly FaultEvent[] {
    const { move, detectors, box: previous } = this;
    const hasGrown = box.width > MAX_GROWTH * previous.width || box.height > MAX_GROWTH * previous.height;
    this.isExempt = hasGrown || this.touchesChangedSolid() || (this.isExempt && this.isInsideSolid(previous));
    // A box of the smaller size fits inside the hero both before and after the tick.
    const width = Math.min(box.width, previous.width);
    const height = Math.min(box.height, previous.height);
    this.setMoveEnd(previous, width, height);
    move.previousX = move.startX = move.x;
    move.previousY = move.startY = move.y;
    copyBox(move.box, 0, move.previousBox, 0);
    this.setMoveEnd(box, width, height);
    move.isTeleported = this.isExempt;
    move.updateDerivedFields();
    this.events = [];
    this.hasHistory = true;
    detectors.beginStep();
    detectors.checkMove(move);
    return this.events;
  }

  private touchesChangedSolid(): boolean {
    const { recorded, sweptCore } = this;
    if (!recorded) return false;
    return this.getSolids(recorded.area).some(
      (solid) => overlapsShapeBounds(sweptCore, solid) && !recorded.keys.has(toSolidKey(solid)),
    );
  }

  private isInsideSolid({ x, y, width, height }: Box): boolean {
    const inset = CORE_INSET * Math.min(width, height);
    const core = { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset };
    return this.getSolids(core).some((solid) => collide({ type: 'box', ...core }, solid));
  }

  private setBox({ x, y, width, height }: Box): void {
    const { box } = this;
    box.x = x;
    box.y = y;
    box.width = width;
    box.height = height;
  }

  /** Ends `move` at the core of a `width` by `height` box with the center of `box`, in the detectors' units. */
  private setMoveEnd(box: Box, width: number, height: number): void {
    const { move } = this;
    const { scale } = this.observation;
    const inset = CORE_INSET * Math.min(width, height);
    move.x = scale * (box.x + box.width / 2);
    move.y = scale * (box.y + box.height / 2);
    move.extent[MAX_X] = scale * (width / 2 - inset);
    move.extent[MAX_Y] = scale * (height / 2 - inset);
    move.extent[MIN_X] = -move.extent[MAX_X];
    move.extent[MIN_Y] = -move.extent[MAX_Y];
    for (let side = 0; side < 4; side++) move.box[side] = move.extent[side] + (side % 2 === 0 ? move.x : move.y);
    move.outline.setBox(move.extent, 0);
  }
}

/** A power of two, so that scaling is exact. */
function chooseScale({ width, height }: Box): number {
  const thickness = Math.min(width, height) || SCALED_THICKNESS;
  let scale = 1;
  while (scale * thickness < SCALED_THICKNESS) scale *= 2;
  while (scale * thickness >= 2 * SCALED_THICKNESS) scale /= 2;
  return scale;
}

/** The Chebyshev distance between the centers. */
const measureDistance = (a: Box, b: Box): number =>
  Math.max(Math.abs(a.x - b.x + (a.width - b.width) / 2), Math.abs(a.y - b.y + (a.height - b.height) / 2));

const toSolidKey = (solid: Shape): string => computeShapeBounds(solid).join();

function overlapsShapeBounds(bounds: ArrayLike<number>, shape: Shape): boolean {
  if (shape.type === 'box') {
    const { x, y, width, height } = shape;
    return x < bounds[MAX_X] && x + width > bounds[MIN_X] && y < bounds[MAX_Y] && y + height > bounds[MIN_Y];
  }
  const [minX, minY, maxX, maxY] = computeShapeBounds(shape);
  return minX < bounds[MAX_X] && maxX > bounds[MIN_X] && minY < bounds[MAX_Y] && maxY > bounds[MIN_Y];
}
