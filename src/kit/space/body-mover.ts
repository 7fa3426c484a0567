/** `space.move`: applies the rules of `kit/character` to a space's bodies, and reports what each move hit and crossed. */
import { moveActor } from '../character/actor.ts';
import { CharacterContext } from '../character/context.ts';
import { GROUND_PROBE_LENGTH } from '../character/platform.ts';
import { MAX_X } from '../geometry/boxes.ts';
import { MoveResult } from '../movement/movement.ts';
import { Delta } from '../movement/moving-shape.ts';
import type { Contact, SolidQuery } from '../movement/solid-query.ts';
import { toCell } from '../tiles/tile-map.ts';
import type { Body } from './body.ts';
import type { MoveSettings } from './check.ts';
import { HitFactory } from './hit.ts';
import { MovePath } from './move-path.ts';
import { PlatformMover } from './platform-mover.ts';
import type { SpaceBodies } from './space-bodies.ts';
import type { Hit, Move } from './types.ts';

const NO_BODIES: readonly Body[] = [];

function setExcluded(bodies: readonly Body[], isExcluded: boolean): void {
  for (const body of bodies) body.isExcluded = isExcluded;
}

export class BodyMover {
  private readonly solids: SolidQuery;
  private readonly bodies: SpaceBodies;
  private readonly result = new MoveResult();
  private readonly path: MovePath;
  private readonly hitFactory: HitFactory;
  private readonly characterContext: CharacterContext;
  private readonly platformMover: PlatformMover;
  private readonly displacement = new Delta();

  constructor(solids: SolidQuery, bodies: SpaceBodies) {
    this.solids = solids;
    this.bodies = bodies;
    this.path = new MovePath(solids, bodies);
    this.hitFactory = new HitFactory(solids, bodies);
    this.result.trace = this.path;
    this.characterContext = new CharacterContext(solids, this.result);
    // It has a result of its own, since a blocking actor's move is complete before it moves other actors.
    const pushResult = new MoveResult();
    const pushPath = new MovePath(solids, bodies);
    pushResult.trace = pushPath;
    this.platformMover = new PlatformMover(new CharacterContext(solids, pushResult), bodies, pushPath);
  }

  moveBody(body: Body, delta: Delta, settings: MoveSettings): Move {
    const riders = body.blocksActors ? this.findBlockingRiders(body, settings) : NO_BODIES;
    const lift = riders.length > 0 ? this.liftRiders(body, delta, settings, riders) : undefined;
    if (lift) return lift;
    const mayBeUndone = settings.dryRun || settings.filter.isSet;
    return mayBeUndone
      ? this.applyInTransaction(body, delta, settings, NO_BODIES, () => true)
      : this.applyMove(body, delta, settings, NO_BODIES);
  }

  /** Undoes the move and returns undefined if it would crush a rider against a ceiling. They then stop it instead. */
  private liftRiders(body: Body, delta: Delta, settings: MoveSettings, riders: readonly Body[]): Move | undefined {
    const isAccepted = ({ crushed }: Move): boolean => !crushed.some((id) => this.bodies.byId.get(id)!.blocksActors);
    const move = this.applyInTransaction(body, delta, settings, riders, isAccepted);
    return isAccepted(move) ? move : undefined;
  }

  /** Undoes the move if it is a dry run, if `isAccepted` returns false, or if the game's filter throws. */
  private applyInTransaction(
    body: Body,
    delta: Delta,
    settings: MoveSettings,
    riders: readonly Body[],
    isAccepted: (move: Move) => boolean,
  ): Move {
    const { bodies } = this;
    let isKept = false;
    bodies.beginTransaction(body);
    for (const rider of riders) bodies.recordChange(rider);
    try {
      const move = this.applyMove(body, delta, settings, riders);
      isKept = !settings.dryRun && isAccepted(move);
      return move;
    } finally {
      bodies.endTransaction(isKept);
    }
  }

  /** The blocking actors that touch `actor` from above. */
  private findBlockingRiders(actor: Body, { up }: MoveSettings): readonly Body[] {
    const { bodies, solids, displacement: probe } = this;
    if (!up) return NO_BODIES;
    probe.dx = probe.dy = 0;
    actor.updateTolerances(probe);
    const length = GROUND_PROBE_LENGTH * actor.touchDistance;
    probe.dx = up[0] * length;
    probe.dy = up[1] * length;
    const area = actor.box.map((edge, side) => edge + (side < MAX_X ? -length : length));
    return bodies.nonSolids
      .listOverlapping(area)
      .filter(
        (other) => other !== actor && other.blocksActors && solids.sweepAgainst(actor, probe, bodies.getSolid(other)),
      );
  }

  /** `riders` do not block the move. */
  private applyMove(body: Body, delta: Delta, settings: MoveSettings, riders: readonly Body[]): Move {
    const { result, platformMover } = this;
    const { x, y } = body;
    let hits: Hit[] | undefined;
    let ground: Hit | null = null;
    if (body.kind === 'actor') {
      if (riders.length > 0) setExcluded(riders, true);
      this.moveActorBody(body, delta, settings);
      if (riders.length > 0) setExcluded(riders, false);
      hits = this.createHits(body);
      if (result.onGround) ground = this.createHit(result.groundContact, body);
      if (body.blocksActors) this.moveRidersFrom(body, x, y, settings);
    } else {
      if (body.kind === 'solid') platformMover.moveActors(body, delta, settings);
      this.translateBody(body, delta);
    }
    const crushed = body.kind === 'solid' || body.blocksActors ? platformMover.finish() : [];

    // On an axis where the move is complete, the difference of the two positions could differ from `delta` by rounding.
    const movedX = body.x === x + delta.dx ? delta.dx + 0 : body.x - x;
    const movedY = body.y === y + delta.dy ? delta.dy + 0 : body.y - y;
    let crossed = this.path.findCrossed(body);
    if (body.pendingCrossedIds.length > 0) crossed = this.bodies.mergeIds(body.pendingCrossedIds.splice(0), crossed);
    this.path.addCrossedCells(body);
    const crossedCells = body.pendingCellKeys.length > 0 ? body.pendingCellKeys.splice(0).map(toCell) : [];
    const { onGround, onWall, onCeiling } = result;
    return {
      moved: [movedX, movedY],
      hits: hits ?? [],
      crossed,
      crossedCells,
      crushed,
      onGround,
      ground,
      onWall,
      onCeiling,
    };
  }

  private moveActorBody(actor: Body, delta: Delta, settings: MoveSettings): void {
    const { bodies } = this;
    this.path.begin(actor);
    this.solids.setFilter(actor.category, actor.mask);
    actor.isExcluded = true;
    actor.oneWayUp = settings.getOneWayUp(settings.up);
    bodies.filter = settings.filter;
    moveActor(this.characterContext, actor.actorState, actor, delta, settings);
    bodies.filter = undefined;
    actor.isExcluded = false;
    actor.up = settings.up;
    actor.groundCosine = settings.groundCosine;
    actor.stepHeight = settings.stepHeight;
    bodies.nonSolids.update(actor, delta);
  }

  /** Carries and pushes the actors that a blocking actor has met on its move from `startX, startY`. */
  private moveRidersFrom(actor: Body, startX: number, startY: number, settings: MoveSettings): void {
    const { displacement } = this;
    const { x, y } = actor;
    displacement.dx = x - startX;
    displacement.dy = y - startY;
    actor.moveTo(startX, startY);
    this.platformMover.moveActors(actor, displacement, settings);
    actor.moveTo(x, y);
  }

  private createHits(actor: Body): Hit[] {
    const { result } = this;
    // oxlint-disable-next-line unicorn/no-new-array -- The engine inlines only this form.
    const hits = new Array<Hit>(result.hitCount);
    for (let index = 0; index < result.hitCount; index++) hits[index] = this.createHit(result.hits[index], actor);
    return hits;
  }

  private createHit(contact: Contact, actor: Body): Hit {
    return this.hitFactory.createHit(contact, actor, contact.shapeX, contact.shapeY);
  }

  /** Moves `body` by the whole of `delta`, with no hits. */
  private translateBody(body: Body, delta: Delta): void {
    this.path.begin(body);
    this.result.begin(body, delta);
    body.moveBy(delta);
    this.bodies.getTree(body).update(body, delta);
  }
}
