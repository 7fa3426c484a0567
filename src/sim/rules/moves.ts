/**
 * Gives a body one displacement from `moves` per tick, and then zero velocity. It replays the counterexamples of
 * `check`.
 */
import { defineRule } from './rule.ts';

export const moves = defineRule({
  id: 'moves',
  fields: ({ z, name, number }) => ({ body: name, moves: z.array(z.tuple([number, number])) }),
  create(game, spec) {
    const ids = game.findIds(spec.body);
    return {
      beforeMove() {
        const [dx, dy] = spec.moves[game.tick] ?? [0, 0];
        for (const i of game.getIndices(ids)) {
          game.bodies.vx[i] = dx * game.setup.tickRate;
          game.bodies.vy[i] = dy * game.setup.tickRate;
        }
      },
    };
  },
});
