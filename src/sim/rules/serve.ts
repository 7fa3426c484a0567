/**
 * A ball that leaves the court scores for the other side, waits `wait` ticks at its start, and is served towards the
 * side that missed.
 */
import { defineRule } from './rule.ts';

const NET = { dashes: 9, width: 1 };

export const serve = defineRule({
  id: 'serve',
  fields: ({ name, number, ticks }) => ({ ball: name, left: number, right: number, wait: ticks.min(1).default(45) }),
  create(game, spec) {
    const [id] = game.findIds(spec.ball);
    const state = game.createState('leftScore', 'rightScore', 'remainingTicks', 'direction');
    const left = spec.left + game.origin;
    const right = spec.right + game.origin;
    return {
      afterMove() {
        const ball = game.getIndex(id);
        if (ball < 0) return;
        const [x] = game.getCentre(ball);
        const [vx, vy] = game.setup.bodies[id].velocity;
        if (state.remainingTicks > 0 && --state.remainingTicks === 0)
          game.queuePlacement(id, undefined, [state.direction * Math.abs(vx), vy]);
        if (x >= left && x <= right) return;
        state[x < left ? 'rightScore' : 'leftScore']++;
        state.remainingTicks = spec.wait;
        state.direction = x < left ? -1 : 1;
        game.queuePlacement(id);
      },
      draw(out) {
        const [, top, , bottom] = game.setup.walls ?? [0, 0, 0, 0];
        const x = (left + right) / 2;
        const dash = (bottom - top) / (2 * NET.dashes + 1);
        for (let n = 0; n < NET.dashes; n++) {
          out.fillRect(
            [x - NET.width, top + (2 * n + 1) * dash, x + NET.width, top + (2 * n + 2) * dash],
            'touching',
            0.18,
          );
        }
      },
      getStatus: () => `${state.leftScore} : ${state.rightScore}`,
      getValues: () => ({ leftScore: state.leftScore, rightScore: state.rightScore }),
    };
  },
});
