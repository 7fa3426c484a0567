/**
 * A pad that sets a body's x velocity for `ticks` ticks. It is labelled, because the resulting tunnelling looks like a
 * bug.
 */
import { BodySubset } from './body-subset.ts';
import { defineRule } from './rule.ts';

export const boost = defineRule({
  id: 'boost',
  fields: ({ name, number, ticks }) => ({ body: name, pad: name, speed: number, ticks: ticks.min(1) }),
  create(game, spec) {
    const [id] = game.findIds(spec.body);
    const pads = game.findIds(spec.pad);
    const padSubset = new BodySubset(game.motion, pads);
    const state = game.createState('remainingTicks', 'wasOnPad');
    return {
      beforeMove() {
        const i = game.getIndex(id);
        if (i >= 0 && state.remainingTicks > 0) game.bodies.vx[i] = spec.speed;
      },
      afterMove() {
        const i = game.getIndex(id);
        if (i < 0) return;
        if (state.remainingTicks > 0 && --state.remainingTicks === 0) game.bodies.vx[i] = 0;
        const isOnPad = game.findSubsetTouches(i, padSubset).length > 0;
        if (isOnPad && !state.wasOnPad) state.remainingTicks = spec.ticks;
        state.wasOnPad = Number(isOnPad);
      },
      draw(out) {
        for (const pad of game.getIndices(pads)) {
          const [x] = game.getCentre(pad);
          const [, top] = game.getBounds(pad);
          const arrowWidth = 3 * Math.sign(spec.speed);
          for (const dx of [-4, 0, 4]) {
            for (const height of [2, 8])
              out.drawLine([x + dx - arrowWidth / 2, top - height, x + dx + arrowWidth / 2, top - 5], 'alarm');
          }
        }
      },
      getLabels: () =>
        game
          .getIndices(pads)
          .map((pad) => ({ text: 'boost pad', at: [game.getCentre(pad)[0], game.getBounds(pad)[1] - 16] })),
    };
  },
});
