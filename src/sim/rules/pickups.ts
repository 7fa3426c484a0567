/**
 * Items that are removed and counted when the box of `body` touches theirs. Give them a mask of 0, so that they do not
 * block it.
 */
import { BodySubset } from './body-subset.ts';
import { defineRule } from './rule.ts';

export const pickups = defineRule({
  id: 'pickups',
  fields: ({ z, name }) => ({ body: name, items: name, label: z.string().max(40).default('Coins') }),
  create(game, spec) {
    const [id] = game.findIds(spec.body);
    const items = game.findIds(spec.items);
    const itemSubset = new BodySubset(game.motion, items);
    const countTaken = (): number => items.filter((item) => game.isRemoved(item)).length;
    return {
      afterMove() {
        const i = game.getIndex(id);
        if (i >= 0) for (const { other } of game.findSubsetTouches(i, itemSubset)) game.remove(game.bodies.id[other]);
      },
      getStatus: () => `${spec.label}: ${countTaken()} of ${items.length}`,
      getValues: () => ({ taken: countTaken() }),
    };
  },
});
