/** Moves a solid or a blocking actor, with the actors that it carries or pushes. Those may move further actors in turn. */
import type { CharacterContext } from '../character/context.ts';
import { beginPlatformMove, PlatformContext, pushOrCarryActor } from '../character/platform.ts';
import type { GroundOptions, PushOutcome } from '../character/platform.ts';
import { resolveRoundingOverlap } from '../character/sweep-segment.ts';
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../geometry/boxes.ts';
import { Delta } from '../movement/moving-shape.ts';
import { restoreMotion, saveMotion } from './body-motion.ts';
import type { Body } from './body.ts';
import type { MoveSettings } from './check.ts';
import type { MovePath } from './move-path.ts';
import { loadSolid, type SpaceBodies } from './space-bodies.ts';

/** An actor that has been moved, and the bodies that it crossed on the way. */
interface MovedActor {
  actor: Body;
  crossedIds: number[];
}

/** Twice the coordinate of the centre of `body` along `delta`. */
function projectCentre({ box }: Body, { dx, dy }: Delta): number {
  return (box[MIN_X] + box[MAX_X]) * dx + (box[MIN_Y] + box[MAX_Y]) * dy;
}

export class PlatformMover {
  private readonly character: CharacterContext;
  private readonly bodies: SpaceBodies;
  private readonly path: MovePath;
  /** One for each depth of the recursion. */
  private readonly contexts: PlatformContext[] = [];
  private settings!: MoveSettings;
  private isSolidMove = false;
  private movedActors: MovedActor[] = [];
  private crushedIds: number[] = [];

  constructor(character: CharacterContext, bodies: SpaceBodies, path: MovePath) {
    this.character = character;
    this.bodies = bodies;
    this.path = path;
  }

  /**
   * Moves the actors that `platform` affects on a move by `delta`, and leaves the platform where it is. Call `finish` once
   * it is at its destination.
   */
  moveActors(platform: Body, delta: Delta, settings: MoveSettings): void {
    this.settings = settings;
    this.isSolidMove = platform.kind === 'solid';
    this.movedActors = [];
    this.crushedIds = [];
    if (delta.dx !== 0 || delta.dy !== 0 || this.isSolidMove) this.moveActorsOf(platform, delta, 0);
  }

  /** Returns the ids of the crushed actors. */
  finish(): number[] {
    const { bodies, movedActors } = this;
    const { solids } = this.character;
    const movedIds = new Set(movedActors.map(({ actor }) => actor.id));
    for (const { actor, crossedIds } of movedActors) {
      solids.setFilter(actor.category, actor.mask);
      actor.isExcluded = true;
      resolveRoundingOverlap(solids, actor);
      actor.isExcluded = false;
      bodies.nonSolids.update(actor, this.contexts[0].delta);
      // Actors on the same platform are moved one at a time, but do not cross each other.
      const otherIds = crossedIds.filter((id) => !movedIds.has(id));
      actor.pendingCrossedIds = bodies.mergeIds(actor.pendingCrossedIds, otherIds);
    }
    return [...new Set(this.crushedIds)].sort((a, b) => a - b);
  }

  private moveActorsOf(platform: Body, delta: Delta, depth: number): void {
    const { bodies } = this;
    const context = (this.contexts[depth] ??= new PlatformContext(this.character));
    platform.isExcluded = true;
    loadSolid(platform, context.platform);
    beginPlatformMove(context, platform, delta);
    const actors = bodies.nonSolids
      .listOverlapping(context.searchArea)
      .filter((actor) => actor.kind === 'actor' && !actor.isExcluded && actor.collidesWith(platform));
    // The foremost goes first, so that actors which are carried together do not block each other.
    actors.sort((a, b) => projectCentre(b, delta) - projectCentre(a, delta));
    for (const actor of actors)
      if (depth > 0 || this.settings.filter.accepts(actor.id)) this.moveActor(context, actor, depth);
    platform.isExcluded = false;
  }

  private moveActor(context: PlatformContext, actor: Body, depth: number): void {
    const { bodies } = this;
    const { x: startX, y: startY } = actor;
    bodies.recordChange(actor);
    const outcome = actor.blocksActors ? this.pushBlockingActor(context, actor) : this.pushActor(context, actor);
    if (outcome === 'untouched') return;
    if (outcome === 'crushed') this.crushedIds.push(actor.id);
    // An actor that never moves would otherwise accumulate the ids of removed platforms.
    actor.actorState.carrierIds = actor.actorState.carrierIds.filter((id) => bodies.byId.has(id));
    this.movedActors.push({ actor, crossedIds: this.path.findCrossed(actor) });
    this.path.addCrossedCells(actor);

    if (actor.blocksActors) {
      const { x, y } = actor;
      actor.moveTo(startX, startY);
      this.moveActorsOf(actor, Object.assign(new Delta(), { dx: x - startX, dy: y - startY }), depth + 1);
      actor.moveTo(x, y);
    }
    bodies.nonSolids.update(actor, context.delta);
  }

  /** Other blocking actors stop `actor`, unless that leaves it in the platform's path. It then pushes them. */
  private pushBlockingActor(context: PlatformContext, actor: Body): PushOutcome {
    const { platform, delta } = context;
    const before = saveMotion(actor);
    const outcome = this.pushActor(context, actor);
    // A one-way platform crushes nothing, and passes through what it cannot lift.
    const lag =
      (before.x + delta.dx - actor.x) * context.faceNormalX + (before.y + delta.dy - actor.y) * context.faceNormalY;
    const isLeftBehind = outcome === 'moved' && platform.isOneWay && lag > actor.touchDistance;
    if (outcome !== 'crushed' && !isLeftBehind) return outcome;
    restoreMotion(actor, before);
    return this.pushActor(context, actor, true);
  }

  private pushActor(context: PlatformContext, actor: Body, ignoresActors = false): PushOutcome {
    const { bodies } = this;
    this.character.solids.setFilter(actor.category, actor.mask);
    this.path.begin(actor);
    actor.isExcluded = true;
    bodies.ignoresActors = ignoresActors;
    const options = this.getGroundOptions(actor);
    actor.oneWayUp = this.settings.getOneWayUp(options.up);
    const outcome = pushOrCarryActor(context, actor.actorState, actor, options);
    bodies.ignoresActors = false;
    actor.isExcluded = false;
    return outcome;
  }

  /** The options of a solid's move override those of the actor's last move. */
  private getGroundOptions(actor: Body): GroundOptions {
    const { settings, isSolidMove } = this;
    return {
      up: isSolidMove && settings.hasUp ? settings.up : actor.up,
      groundCosine: isSolidMove && settings.hasMaxSlope ? settings.groundCosine : actor.groundCosine,
      stepHeight: actor.stepHeight,
    };
  }
}
