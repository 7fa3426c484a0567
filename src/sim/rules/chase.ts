/** Moves a body towards the y of `target`, at up to `speed`. */
import { defineRule } from './rule.ts';

export const chase = defineRule({
  id: 'chase',
  fields: ({ name, size }) => ({ body: name, target: name, speed: size }),
  create(game, spec) {
    const ids = game.findIds(spec.body);
    const [targetId] = game.findIds(spec.target);
    return {
      beforeMove() {
        const target = game.getIndex(targetId);
        for (const i of game.getIndices(ids)) {
          const gap = target < 0 ? 0 : game.getCentre(target)[1] - game.getCentre(i)[1];
          game.bodies.vy[i] = Math.max(-spec.speed, Math.min(spec.speed, gap * game.motion.timeStep.rate));
        }
      },
    };
  },
});
