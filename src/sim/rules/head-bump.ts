/**
 * Blocks that give a coin when hit from below, as in Super Mario Bros. When a ceiling stops `body`, the block above it
 * whose centre is nearest counts as hit.
 */
import { defineRule } from './rule.ts';

const COIN_ANIMATION = { ticks: 24, height: 22, size: 3 };

export const headBump = defineRule({
  id: 'head-bump',
  fields: ({ name }) => ({ body: name, blocks: name }),
  create(game, spec) {
    const [id] = game.findIds(spec.body);
    const blocks = game.findIds(spec.blocks);
    const bumpedAt = game.createStateArray(blocks.length);
    const countBumps = (): number => bumpedAt.filter(Boolean).length;
    return {
      afterMove() {
        const i = game.getIndex(id);
        const { hitCounts, firstNormalY, lastNormalY } = game.motion.plan;
        if (i < 0 || hitCounts[i] === 0 || (firstNormalY[i] !== 1 && lastNormalY[i] !== 1)) return;
        const [minX, minY, maxX] = game.getBounds(i);
        const getCentreDistance = (block: number): number => Math.abs(game.getCentre(block)[0] - (minX + maxX) / 2);
        const isOverHead = (block: number): boolean => {
          const [left, , right, bottom] = game.getBounds(block);
          return left < maxX && right > minX && Math.abs(bottom - minY) < 1;
        };
        const [block] = game
          .getIndices(blocks)
          .filter(isOverHead)
          .sort((a, b) => getCentreDistance(a) - getCentreDistance(b));
        if (block !== undefined) bumpedAt[blocks.indexOf(game.bodies.id[block])] ||= game.tick;
      },
      draw: (out) =>
        blocks.forEach((block, n) => {
          const i = game.getIndex(block);
          if (i < 0 || !bumpedAt[n]) return;
          const progress = (game.tick - bumpedAt[n]) / COIN_ANIMATION.ticks;
          const x = game.getCentre(i)[0];
          const y = game.getBounds(i)[1] - 4 * COIN_ANIMATION.height * progress * (1 - progress);
          out.fillRect(game.getBounds(i), 'stage', 0.6);
          if (progress < 1)
            out.fillRect([x - COIN_ANIMATION.size, y - 2 * COIN_ANIMATION.size, x + COIN_ANIMATION.size, y], 'alarm');
        }),
      getStatus: () => `Blocks: ${countBumps()} of ${blocks.length}`,
      getValues: () => ({ bumps: countBumps() }),
    };
  },
});
