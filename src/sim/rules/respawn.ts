/**
 * Respawns `body` at its start when its bounding box overlaps a tile or a body with the tag `hazard`, or its center enters
 * one with the tag `neighbour`, which is the edge of an adjacent level.
 */
import { MAX_X, MAX_Y, MIN_X, MIN_Y } from '../../kit/geometry/boxes.ts';
import { AreaQuery, createTagFilter } from './area-query.ts';
import type { Game } from './game.ts';
import { defineRule, type BodyStatus } from './rule.ts';

/** The fraction of the body's size that is removed from each side of its box. Flush contact with a hazard is harmless. */
const INSET = { hazard: 1e-6, neighbour: 0.499 };
const MAX_SAMPLES = 64;
const NO_RESPAWN = 0;
const DIED = 1;
const EXITED = 2;
const STATUS_BY_CAUSE: readonly (BodyStatus | undefined)[] = [undefined, 'dead', 'exited'];

export const respawn = defineRule({
  id: 'respawn',
  fields: ({ name }) => ({ body: name }),
  create(game, spec) {
    const [id] = game.findIds(spec.body);
    const hazards = new AreaQuery(game, createTagFilter('hazard'));
    const neighbours = new AreaQuery(game, createTagFilter('neighbour'));
    const state = game.createState('deaths', 'exits', 'cause');
    return {
      afterMove() {
        const index = game.getIndex(id);
        state.cause = NO_RESPAWN;
        if (index < 0 || index === game.motion.plan.draggedBody) return;
        if (overlapsAlongMove(game, index, hazards, INSET.hazard)) {
          state.cause = DIED;
          state.deaths++;
        } else if (overlapsAlongMove(game, index, neighbours, INSET.neighbour)) {
          state.cause = EXITED;
          state.exits++;
        }
        if (state.cause !== NO_RESPAWN) game.queuePlacement(id);
      },
      getBodyStatus: (bodyId) => (bodyId === id ? STATUS_BY_CAUSE[state.cause] : undefined),
      getStatus: () =>
        [state.deaths > 0 && `Deaths: ${state.deaths}`, state.exits > 0 && `Exits to a neighbour: ${state.exits}`]
          .filter(Boolean)
          .join(', '),
      getValues: () => ({ deaths: state.deaths, exits: state.exits }),
    };
  },
});

/** Tests the box of body `index`, less `inset`, at intervals of its thickness along its last move. */
function overlapsAlongMove(
  { bodies, motion: { plan } }: Game,
  index: number,
  areas: AreaQuery,
  inset: number,
): boolean {
  const { boxes } = bodies;
  const offset = 4 * index;
  const insetX = inset * (boxes[offset + MAX_X] - boxes[offset + MIN_X]);
  const insetY = inset * (boxes[offset + MAX_Y] - boxes[offset + MIN_Y]);
  const isStatic = index < bodies.staticCount;
  const dx = isStatic ? 0 : bodies.x[index] - plan.startX[index];
  const dy = isStatic ? 0 : bodies.y[index] - plan.startY[index];
  const thickness = bodies.getThickness(index);
  const length = Math.abs(dx) + Math.abs(dy);
  // A crushed body is teleported to its start, and touches nothing in between.
  const isTeleported = length > Math.abs(plan.dx[index]) + Math.abs(plan.dy[index]) + 2 * thickness;
  const sampleCount = isTeleported ? 1 : Math.min(MAX_SAMPLES, Math.ceil(length / thickness) || 1);
  for (let sample = 0; sample < sampleCount; sample++) {
    const shiftX = (-dx * sample) / sampleCount;
    const shiftY = (-dy * sample) / sampleCount;
    areas.box[MIN_X] = boxes[offset + MIN_X] + shiftX + insetX;
    areas.box[MIN_Y] = boxes[offset + MIN_Y] + shiftY + insetY;
    areas.box[MAX_X] = boxes[offset + MAX_X] + shiftX - insetX;
    areas.box[MAX_Y] = boxes[offset + MAX_Y] + shiftY - insetY;
    if (areas.findOverlaps() > 0) return true;
  }
  return false;
}
