/** The adapter from a `Simulation` to the detectors' `Observation` and `BodyMove`. */
import { BodyMove, type Observation } from '../detectors/observation.ts';
import { copyBox, MAX_X, MAX_Y, MIN_X, MIN_Y, readBounds } from '../kit/geometry/boxes.ts';
import { computeShapeBounds, createEmptyBounds, mergeBounds, type Bounds, type Point } from '../kit/geometry/shapes.ts';
import { ensureCapacity } from '../kit/buffers.ts';
import { LevelSolids } from '../kit/movement/level-solids.ts';
import type { SolidQuery } from '../kit/movement/solid-query.ts';
import { collideSat } from '../kit/narrowphase/sat.ts';
import { Bodies, NO_BODY } from '../sim/bodies.ts';
import { BUTTONS } from '../sim/input.ts';
import { NO_ROW, CRUSH, START, WAYPOINT, type MoveLog } from '../sim/motion/move-log.ts';
import { combineFriction, combineRestitution } from '../sim/response/materials.ts';
import type { BodySpec } from '../sim/body-spec.ts';
import type { WorldSetup } from '../sim/setup.ts';
import { listOneWaySides } from '../sim/one-way-sides.ts';
import type { Simulation } from '../sim/simulation.ts';
import { PreviousPoses } from './previous-poses.ts';
import { ObstacleIndex } from './obstacle-index.ts';

/** A `BodyMove`, with the details that only a simulation has. The detectors do not read them. */
export class SimulatedMove extends BodyMove {
  readonly simulation: Simulation;
  /** The body's index in `simulation.bodies`. */
  index = 0;
  /** The buttons held during the tick. */
  buttons = 0;
  /** If the simulation logs its moves: the log, this move's START row, and its CRUSH row if a platform crushed it. */
  log: MoveLog | undefined = undefined;
  startRow = NO_ROW;
  crushRow = NO_ROW;
  private readonly boxVertices = new Float64Array(8);

  constructor(simulation: Simulation) {
    super();
    this.simulation = simulation;
  }

  /** Replaces the outline with its bounding box, which is what a user's movement function moves. */
  useBoundingBox(): void {
    const { extent, outline } = this;
    for (let side = 0; side < 4; side++) extent[side] += side < 2 ? -outline.radius : outline.radius;
    outline.xy = this.boxVertices;
    outline.start = outline.radius = 0;
    outline.setBox(extent, 0);
    this.isBox = true;
  }

  override get friction(): number {
    return combineFriction(this.simulation.bodies, this.index, NO_BODY);
  }

  override get isBouncy(): boolean {
    return combineRestitution(this.simulation.bodies, this.index, NO_BODY) > 0;
  }

  override get rotates(): boolean {
    return this.simulation.bodies.specs[this.index].rotates;
  }

  override get hasAngularResponse(): boolean {
    return this.simulation.bodies.inverseInertia[this.index] > 0;
  }

  override get isDroppingThrough(): boolean {
    return (
      this.simulation.bodies.specs[this.index].control?.style === 'platformer' && (this.buttons & BUTTONS.down) !== 0
    );
  }
}

export class SimulationObservation implements Observation {
  readonly tickRate: number;
  readonly gravity: Point;
  readonly origin: number;
  readonly skin: number;
  readonly levelBounds: Bounds | undefined;
  readonly oneWaySides: number[];
  readonly otherBodies: ObstacleIndex;
  readonly previous: PreviousPoses;
  /** The buttons held during the current tick. */
  buttons = 0;

  private readonly simulation: Simulation;
  private readonly defaultSolids: SolidQuery;
  private readonly exactSolids: SolidQuery;
  /** By body id. */
  private readonly confinements: BodyMove['confinement'][];

  constructor(simulation: Simulation) {
    const { setup, bodies } = simulation;
    this.simulation = simulation;
    this.tickRate = setup.tickRate;
    this.gravity = setup.gravity;
    this.origin = simulation.origin;
    this.skin = simulation.collisionModel?.skin ?? 0;
    this.levelBounds = setup.bodies.some(({ control }) => control) ? computeLevelBounds(setup) : undefined;
    this.confinements = setup.bodies.map((spec) => getConfinement(spec, setup.gravity, this.levelBounds));
    this.previous = new PreviousPoses(bodies, setup.bodies.length);
    this.otherBodies = new ObstacleIndex(simulation, this.previous);
    const level = { tiles: setup.tiles, walls: setup.walls, bodies: this.otherBodies };
    this.exactSolids = new LevelSolids({ ...level, test: collideSat });
    this.defaultSolids = simulation.collisionModel?.collidesAsBoxes ? new LevelSolids(level) : this.exactSolids;
    this.oneWaySides = listOneWaySides(setup);
  }

  get solids(): SolidQuery {
    return this.simulation.instrumentation?.motion.hasQueriedShapes ? this.exactSolids : this.defaultSolids;
  }

  get tick(): number {
    return this.simulation.tick;
  }

  get hasStaticSolids(): boolean {
    const { tiles, walls } = this.simulation.setup;
    return tiles !== undefined || walls !== undefined || this.otherBodies.hasStationaryBodies;
  }

  setQueryScope(scope: number): void {
    const { otherBodies } = this;
    otherBodies.scope = scope;
    // A mask of 0 excludes the tiles and the walls.
    this.solids.mask = scope < 0 ? this.simulation.bodies.mask[otherBodies.bodyIndex] | 0 : 0;
  }

  isStaticSolid(solidId: number): boolean {
    return solidId < 0 || this.simulation.setup.bodies[solidId].kind === 'static';
  }

  /**
   * Writes the last move of the body at `index` to `move`, and makes that body the observed one. Returns false if it made
   * no move, because it is new or is being dragged.
   */
  readMove(index: number, move: SimulatedMove): boolean {
    const { bodies, setup, dragging, instrumentation } = this.simulation;
    const id = bodies.id[index];
    if (!this.previous.has(id) || id === dragging?.heldId) return false;
    move.hasIntent = !setup.footage?.isReplayed(id);
    const log = move.hasIntent ? instrumentation?.motion.log : undefined;
    move.log = log;
    move.startRow = log ? log.findRow(START, log.first[index]) : NO_ROW;
    if (log && move.startRow === NO_ROW) return false;

    move.id = id;
    move.index = this.otherBodies.bodyIndex = index;
    move.buttons = this.buttons;
    this.readPose(move);
    if (instrumentation?.motion.hasQueriedShapes) move.useBoundingBox();
    move.reportsGround = instrumentation?.motion.plan.reportsGround[index] === 1;
    move.confinement = this.confinements[id];
    if (log) readLoggedRequest(log, move);
    else this.inferRequest(move);
    move.isTeleported = move.crushRow !== NO_ROW;
    move.updateDerivedFields();
    return true;
  }

  private readPose(move: SimulatedMove): void {
    const { previous } = this;
    const { bodies } = this.simulation;
    const { index, id } = move;
    move.x = bodies.x[index];
    move.y = bodies.y[index];
    move.vx = bodies.vx[index];
    move.vy = bodies.vy[index];
    move.previousX = previous.x[id];
    move.previousY = previous.y[id];
    move.deferredX = bodies.remainderX[index] - previous.remainderX[id];
    move.deferredY = bodies.remainderY[index] - previous.remainderY[id];
    move.isBox = bodies.isBox[index] === 1;
    bodies.getLocalConvex(index, move.outline);
    copyBox(bodies.extents, index, move.extent, 0);
    copyBox(bodies.boxes, index, move.box, 0);
    copyBox(previous.boxes, id, move.previousBox, 0);
  }

  /** Without a log, the request is the velocity at the start of the move. A recorded body has none. */
  private inferRequest(move: SimulatedMove): void {
    const { previous, tickRate } = this;
    move.startX = move.previousX;
    move.startY = move.previousY;
    move.requestedX = move.hasIntent ? previous.vx[move.id] / tickRate : 0;
    move.requestedY = move.hasIntent ? previous.vy[move.id] / tickRate : 0;
    move.waypointCount = 0;
    move.crushRow = NO_ROW;
  }
}

function readLoggedRequest(log: MoveLog, move: SimulatedMove): void {
  const { startRow } = move;
  move.startX = log.x[startRow];
  move.startY = log.y[startRow];
  move.requestedX = log.vectorX[startRow];
  move.requestedY = log.vectorY[startRow];
  move.crushRow = log.findRow(CRUSH, log.first[move.index]);
  let offset = 0;
  for (let row = startRow; row !== NO_ROW; row = log.findRow(WAYPOINT, log.next[row])) {
    if (offset + 2 > move.waypoints.length) move.waypoints = ensureCapacity(move.waypoints, offset + 2);
    move.waypoints[offset++] = log.x[row];
    move.waypoints[offset++] = log.y[row];
  }
  move.waypointCount = offset / 2;
}

/** The box around the tile map, the walls, and the solid bodies along their paths. Undefined if there are none. */
function computeLevelBounds({ bodies: specs, tiles, walls }: WorldSetup): Bounds | undefined {
  let bounds = walls ?? createEmptyBounds();
  if (tiles?.columns)
    bounds = mergeBounds(bounds, [
      tiles.getEdge(0),
      tiles.getEdge(0),
      tiles.getEdge(tiles.columns),
      tiles.getEdge(tiles.rows),
    ]);
  const solidIds = [...specs.keys()].filter((id) => specs[id].kind === 'static' || specs[id].kind === 'kinematic');
  const solids = new Bodies(specs, solidIds);
  for (const [index, { path }] of solids.specs.entries()) {
    const [minX, minY, maxX, maxY] = readBounds(solids.boxes, index);
    for (const [dx, dy] of [[0, 0], ...(path?.points ?? [])])
      bounds = mergeBounds(bounds, [minX + dx, minY + dy, maxX + dx, maxY + dy]);
  }
  return bounds[MIN_X] <= bounds[MAX_X] ? bounds : undefined;
}

function getConfinement({ control, shape }: BodySpec, gravity: Point, level?: Bounds): BodyMove['confinement'] {
  if (!control || !level) return 'none';
  if (control.style === 'platformer' && gravity.some(Boolean)) return 'falling';
  // A body that starts outside the bounds, among scattered obstacles, has no level to leave.
  const [minX, minY, maxX, maxY] = computeShapeBounds(shape);
  const startsInside = minX < level[MAX_X] && minY < level[MAX_Y] && maxX > level[MIN_X] && maxY > level[MIN_Y];
  return startsInside ? 'floating' : 'none';
}
