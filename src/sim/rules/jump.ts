/**
 * A variable-height jump. It starts when up is pressed, and continues while it is held, for at most `holdTicks`. A
 * press up to `coyoteTicks` after leaving the ground still starts a jump.
 */
import { BUTTONS } from '../input.ts';
import { defineRule } from './rule.ts';

export const jump = defineRule({
  id: 'jump',
  fields: ({ name, size, ticks }) => ({
    body: name,
    speed: size,
    holdTicks: ticks.default(0),
    coyoteTicks: ticks.default(0),
  }),
  options: {
    coyoteTicks: {
      label: 'Coyote time',
      help: 'For this long after leaving the ground, a jump still works.',
      limits: [0, 600],
      slider: [0, 20],
      integer: true,
      unit: 'ticks',
      unsetLabel: 'As the scene says',
    },
  },
  create(game, spec, options) {
    const [id] = game.findIds(spec.body);
    const coyoteTicks = Number(options.coyoteTicks ?? spec.coyoteTicks);
    const state = game.createState('graceTicks', 'risingTicks', 'wasHeld', 'jumps', 'lateJumps');
    return {
      beforeMove() {
        const i = game.getIndex(id);
        const isHeld = game.isPressed(BUTTONS.up);
        if (isHeld && !state.wasHeld && state.graceTicks > 0) {
          if (state.graceTicks <= coyoteTicks) state.lateJumps++;
          state.graceTicks = 0;
          state.risingTicks = spec.holdTicks + 1;
          state.jumps++;
        }
        state.wasHeld = Number(isHeld);
        state.risingTicks = isHeld ? state.risingTicks : 0;
        if (state.risingTicks > 0 && i >= 0) game.bodies.vy[i] = -spec.speed;
      },
      afterMove() {
        const i = game.getIndex(id);
        // A ceiling ends the rise.
        state.risingTicks = game.bodies.vy[i] < 0 ? Math.max(0, state.risingTicks - 1) : 0;
        state.graceTicks = game.bodies.onGround[i] ? coyoteTicks + 1 : Math.max(0, state.graceTicks - 1);
      },
      /** Draws a bar under the body whose width shows the remaining coyote time. */
      draw(out) {
        const i = game.getIndex(id);
        if (i < 0 || state.graceTicks === 0) return;
        const [minX, , maxX, maxY] = game.getBounds(i);
        const inset = ((maxX - minX) / 2) * (1 - state.graceTicks / (coyoteTicks + 1));
        out.fillRect([minX + inset, maxY, maxX - inset, maxY + 1.5], 'good');
      },
      getValues: () => ({ jumps: state.jumps, lateJumps: state.lateJumps }),
    };
  },
});
