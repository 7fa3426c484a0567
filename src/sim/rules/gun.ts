/** Fires bodies from a pool while up is pressed, or always if `automatic`. The shooter is a seeded random choice. */
import { mixBits } from '../../support/hash.ts';
import { BUTTONS } from '../input.ts';
import { defineRule } from './rule.ts';

export const gun = defineRule({
  id: 'gun',
  fields: ({ z, name, number, ticks }) => ({
    from: name,
    shots: name,
    velocity: z.tuple([number, number]),
    reload: ticks,
    /** A shot returns to the pool after this many ticks, or when its velocity is zero. */
    life: ticks.default(120),
    automatic: z.boolean().default(false),
  }),
  create(game, spec) {
    const shooters = game.findIds(spec.from);
    const pool = game.findIds(spec.shots);
    const state = game.createState('readyAt', 'fired');
    const firedAt = game.createStateArray(pool.length);
    for (const id of pool) game.remove(id);

    function fireShot(slot: number, shooter: number): void {
      const { shape } = game.setup.bodies[pool[slot]];
      const [x, y] = game.getCentre(shooter);
      const [width, height] = shape.type === 'box' ? [shape.width, shape.height] : [0, 0];
      game.queuePlacement(pool[slot], [Math.round(x - width / 2), Math.round(y - height / 2)], spec.velocity);
      firedAt[slot] = game.tick;
      state.readyAt = game.tick + spec.reload;
      state.fired++;
    }

    return {
      afterMove() {
        const { vx, vy } = game.bodies;
        const freeSlot = pool.findIndex((id) => game.isRemoved(id));
        pool.forEach((id, slot) => {
          const i = game.getIndex(id);
          if (i >= 0 && (game.tick - firedAt[slot] >= spec.life || (vx[i] === 0 && vy[i] === 0))) game.remove(id);
        });
        const activeShooters = game.getIndices(shooters);
        const canFire = freeSlot >= 0 && activeShooters.length > 0 && game.tick >= state.readyAt;
        const isTriggered = spec.automatic || game.isPressed(BUTTONS.up);
        if (!canFire || !isTriggered) return;
        fireShot(freeSlot, activeShooters[(mixBits(game.setup.seed + game.tick) >>> 0) % activeShooters.length]);
      },
      getValues: (): Record<string, number> => (spec.automatic ? {} : { fired: state.fired }),
    };
  },
});
