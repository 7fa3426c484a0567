import { depenetrateShape } from '../../kit/movement/depenetrate.ts';
import { MoveResult, type MoveOptions, type MoveTrace } from '../../kit/movement/movement.ts';
import type { Contact, SolidQuery } from '../../kit/movement/solid-query.ts';
import { LevelSolids } from '../../kit/movement/level-solids.ts';
import { Delta, MovingShape } from '../../kit/movement/moving-shape.ts';
import type { ContactTest } from '../../kit/narrowphase/manifold.ts';
import { EveryTileLookup } from '../../kit/tiles/every-tile.ts';
import type { OptionValues } from '../../support/options.ts';
import { computeLocalFrame } from '../local-frame.ts';
import type { Bodies } from '../bodies.ts';
import { Impact } from '../response/impact.ts';
import type { WorldSetup } from '../setup.ts';
import { loadBodyShape, setBodyFilter, SolidBodyIndex } from '../solids.ts';
import type { TimeStep } from '../time-step.ts';
import type { ActorStates } from './actor-states.ts';
import { HIT, PROBE, CRUSH, START, WAYPOINT, type MoveLog } from './move-log.ts';
import { Plan } from './plan.ts';
import { Trajectories } from './trajectories.ts';

/** The sine of the smallest angle between two faces that form a V, and not a shaft with parallel sides. */
const MIN_WEDGE_SINE = 1e-6;

/**
 * The adapter between a world's bodies and the kit's movement functions. It loads one body at a time into their
 * arguments (`selectBody`), stores the result (`commitPosition`), and converts each hit into a change of velocity.
 */
export class Motion {
  readonly setup: WorldSetup;
  readonly bodies: Bodies;
  readonly timeStep: TimeStep;
  readonly plan = new Plan();
  readonly impact: Impact;

  readonly solidIndex: SolidBodyIndex;
  readonly solids: SolidQuery;
  readonly shape = new MovingShape();
  readonly delta = new Delta();
  readonly options: MoveOptions & { runDirection: number };
  readonly out = new MoveResult();
  /** A buffer for `keepInsideWalls`. */
  readonly wallBox = new Float64Array(4);

  /** The index of the selected body, and the fraction of the tick that its delta covers. */
  body = 0;
  duration = 1;
  /** Hits in this tick. */
  hitCount = 0;
  /** If set, the moves are written to it. */
  log: MoveLog | undefined;
  /** Recorded only if the scene has rules, which read it. */
  readonly trajectories: Trajectories | undefined;
  /**
   * Lets unlogged moves that hit nothing skip the method. It is off when methods are timed, since only `discrete` has
   * this fast path.
   */
  allowsFastPath = false;
  /** Set by the `character` method. Snapshots include it. */
  actorStates: ActorStates | undefined;
  /** Set by a schedule whose platforms move their riders. */
  carriesRiders = false;
  /** Set once a user's movement function has called `shapesIn`. Its box then collides with the solids' exact shapes. */
  hasQueriedShapes = false;
  /** The reason why the schedule cannot continue, if any. */
  stopped: string | undefined;

  private startRow = 0;
  private readonly trace: MoveTrace = {
    onProbe: (shape) => void this.log?.add(PROBE, this.body, shape),
    onWaypoint: (shape) => {
      this.log?.add(WAYPOINT, this.body, shape);
      this.trajectories?.log.add(WAYPOINT, this.body, shape);
    },
  };

  constructor(
    setup: WorldSetup,
    bodies: Bodies,
    timeStep: TimeStep,
    test: ContactTest | undefined,
    options: OptionValues,
  ) {
    this.setup = setup;
    this.bodies = bodies;
    this.timeStep = timeStep;
    this.impact = new Impact(timeStep, setup.response === 'impulse', options);
    const Lookup = options.tileLookup === 'every-wall' ? EveryTileLookup : undefined;
    this.solidIndex = new SolidBodyIndex(setup, bodies, this.plan);
    this.solids = new LevelSolids({ tiles: setup.tiles, walls: setup.walls, bodies: this.solidIndex, test, Lookup });
    this.trajectories = setup.rules.length > 0 ? new Trajectories(bodies) : undefined;
    this.options = { ...options, runDirection: 0, onHit: (hit) => this.handleHit(hit) };
  }

  /** Resets the counters and the log for a new tick. */
  clear(): void {
    const { solids } = this;
    this.hitCount = solids.testCount = 0;
    this.log?.clear();
    this.solidIndex.work.reset();
    if (solids.tiles) solids.tiles.readCount = 0;
  }

  /** Runs `schedule`, which executes the moves in `plan`. */
  run(schedule: (motion: Motion) => void): void {
    const { tiles } = this.solids;
    this.out.trace = (this.log ?? this.trajectories) && this.trace;
    this.trajectories?.start();
    if (tiles) tiles.visitedCells = this.log?.recordsCells ? this.log.cells : undefined;
    schedule(this);
    this.trajectories?.finish();
    if (tiles) tiles.visitedCells = undefined;
  }

  /** Copies `body` into `shape`, and makes the following queries find what it collides with. */
  loadShape(body: number, shape: MovingShape): void {
    setBodyFilter(this.solids, this.bodies, body);
    loadBodyShape(this.bodies, body, shape);
  }

  /** Loads `body` into `shape`, and its planned move into `delta`. */
  selectBody(body: number): void {
    this.body = body;
    this.loadShape(body, this.shape);
    this.delta.dx = this.plan.dx[body];
    this.delta.dy = this.plan.dy[body];
    this.duration = 1;
    this.updateRunDirection();
  }

  /** Selects `body`, and records the start of its move. */
  beginMove(body: number): void {
    const { log, plan, shape } = this;
    this.selectBody(body);
    plan.startX[body] = shape.x;
    plan.startY[body] = shape.y;
    if (!log) return;
    this.startRow = log.add(START, body, shape);
    log.vectorX[this.startRow] = this.delta.dx;
    log.vectorY[this.startRow] = this.delta.dy;
  }

  /** For a method with its own velocity: logs its requested displacement instead of the plan's. */
  logRequestedDelta(dx: number, dy: number): void {
    if (!this.log) return;
    this.log.vectorX[this.startRow] = dx;
    this.log.vectorY[this.startRow] = dy;
  }

  /** Stores the position of `shape` in the selected body. */
  commitPosition(): void {
    const { bodies, body, shape } = this;
    bodies.remainderX[body] = shape.remainderX;
    bodies.remainderY[body] = shape.remainderY;
    if (bodies.x[body] === shape.x && bodies.y[body] === shape.y) return;
    bodies.x[body] = shape.x;
    bodies.y[body] = shape.y;
    bodies.commitPosition(body);
  }

  /** Depenetrates every body that makes a move, if the scene has kinematic bodies. It changes the selected body. */
  depenetrateFromPlatforms(): void {
    const { bodies, solids, shape, plan, out } = this;
    if (bodies.solidCount === bodies.staticCount) return;
    this.solidIndex.indexKinematic();
    for (let i = bodies.solidCount; i < bodies.count; i++) {
      this.selectBody(i);
      if (i !== plan.draggedBody) depenetrateShape(solids, shape, out);
      this.commitPosition();
    }
  }

  private updateRunDirection(): void {
    const vx = this.bodies.vx[this.body];
    this.options.runDirection = Math.sign(vx) | 0;
  }

  /** Moves the selected body, which `platform` has crushed, to its initial position with zero velocity. */
  respawnCrushedBody(platform: number): void {
    const { bodies, body, shape, log } = this;
    if (log) {
      const row = log.add(CRUSH, body, shape);
      log.solid[row] = bodies.id[platform];
    }
    bodies.vx[body] = bodies.vy[body] = shape.remainderX = shape.remainderY = 0;
    this.actorStates?.resetState(bodies.id[body]);
    shape.moveTo(...computeLocalFrame(bodies.specs[body]).origin);
    this.trajectories?.log.add(START, body, shape);
  }

  /** Whether the platform under `body` carries it. A body that the solver handles is moved by friction instead. */
  isCarried(body: number): boolean {
    return this.carriesRiders && (body >= this.bodies.firstActor || !this.plan.isSolved[body]);
  }

  /** Changes the selected body's velocity as for a collision with `face`, and records `hit`. */
  handleHit(hit: Contact, face = hit): void {
    const { bodies, body, impact, log, plan } = this;
    this.hitCount++;
    impact.isCarried = face.normalY < 0 && this.isCarried(body);
    impact.apply(bodies, body, bodies.indexOf(face.id), face);
    hit.restitution = impact.restitution;
    // On a slope, the rest of each tick's fall would otherwise slide the body further down.
    hit.isHeldByFriction = impact.sticks && face.normalX !== 0 && face.normalY !== 0 && !plan.isSolved[body];
    this.updateRunDirection();
    if (bodies.indexOf(hit.id) < bodies.solidCount) {
      if (plan.hitCounts[body] > 0 && hit.gap === 0 && this.isWedged(hit)) bodies.onGround[body] = 1;
      if (plan.hitCounts[body]++ === 0) {
        plan.firstNormalX[body] = hit.normalX;
        plan.firstNormalY[body] = hit.normalY;
      }
      plan.lastNormalX[body] = hit.normalX;
      plan.lastNormalY[body] = hit.normalY;
    }
    if (!log) return;
    const row = log.add(HIT, body, this.shape);
    log.vectorX[row] = hit.normalX;
    log.vectorY[row] = hit.normalY;
    log.solid[row] = hit.id;
    log.gap[row] = hit.gap;
    log.time[row] = 1 - this.duration * (1 - hit.time);
  }

  /** Whether this face and the previous one that was hit form a V, which supports a body however steep its sides are. */
  private isWedged({ normalX, normalY }: Contact): boolean {
    const lastX = this.plan.lastNormalX[this.body];
    const lastY = this.plan.lastNormalY[this.body];
    return normalX * lastX < 0 && normalY * Math.abs(lastX) + lastY * Math.abs(normalX) < -MIN_WEDGE_SINE;
  }
}
