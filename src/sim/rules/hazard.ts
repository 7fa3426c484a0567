/** Respawns `body` when it touches one of `hazards`. A dynamic or actor hazard is then removed. */
import { BodySubset } from './body-subset.ts';
import { defineRule } from './rule.ts';

export const hazard = defineRule({
  id: 'hazard',
  fields: ({ name }) => ({ body: name, hazards: name }),
  create(game, spec) {
    const [id] = game.findIds(spec.body);
    const hazards = new BodySubset(game.motion, game.findIds(spec.hazards));
    const state = game.createState('livesLost');
    return {
      afterMove() {
        const i = game.getIndex(id);
        const hazardIndex = i < 0 ? undefined : game.findSubsetTouches(i, hazards).at(0)?.other;
        if (hazardIndex === undefined) return;
        if (hazardIndex >= game.bodies.solidCount) game.remove(game.bodies.id[hazardIndex]);
        state.livesLost++;
        game.queuePlacement(id);
      },
      getStatus: () => (state.livesLost > 0 ? `Lives lost: ${state.livesLost}` : ''),
      getValues: () => ({ ...state }),
    };
  },
});
