/**
 * Paddles, as in Pong: one AABB test and no impulses. The exit angle depends on where the ball hits the paddle,
 * horizontal at the centre and steepest at the ends, so a player can aim. With plain reflection the ball keeps its
 * serve angle, and a ball that hits the end of a paddle passes it.
 */
import { toUnitVector, toRadians } from '../../kit/geometry/trig.ts';
import { collideAabbs } from '../../kit/narrowphase/aabb.ts';
import { Manifold } from '../../kit/narrowphase/manifold.ts';
import { defineRule } from './rule.ts';

const AIM_GUIDES = { offsets: [-0.8, -0.4, 0, 0.4, 0.8], length: 16 };

export const paddles = defineRule({
  id: 'paddles',
  fields: ({ name, size }) => ({ ball: name, paddles: name, steepest: size.max(85).default(60) }),
  options: {
    paddleBounce: {
      label: 'Off a paddle',
      help: 'Aimed, the angle is set by where the ball meets the paddle. Reflected, it is the angle that it came in at.',
      choices: { aimed: 'Aimed', reflected: 'Reflected' },
      default: 'aimed',
    },
  },
  create(game, spec, { paddleBounce }) {
    const balls = game.findIds(spec.ball);
    const ids = game.findIds(spec.paddles);
    const state = game.createState('returns');
    const manifold = new Manifold();
    const courtCentreX = ids.reduce((sum, id) => sum + game.getStartPosition(id)[0] / ids.length, 0);
    /** A paddle faces the middle of the court, and a lone one faces right. */
    const getFacing = (paddle: number): number => (game.bodies.x[paddle] > courtCentreX ? -1 : 1);

    /** `offset` runs from -1 at the paddle's top end to 1 at its bottom. */
    function getExitDirection(paddle: number, offset: number): [number, number] {
      const [cos, sin] = toUnitVector(offset * toRadians(spec.steepest));
      return [getFacing(paddle) * cos, sin];
    }

    function aimBall(ball: number, paddle: number): void {
      const { vx, vy } = game.bodies;
      if (vx[ball] * getFacing(paddle) >= 0) return;
      const ballBounds = game.getBounds(ball);
      const paddleBounds = game.getBounds(paddle);
      const maxOffset = (ballBounds[3] - ballBounds[1] + paddleBounds[3] - paddleBounds[1]) / 2;
      const speed = Math.sqrt(vx[ball] * vx[ball] + vy[ball] * vy[ball]);
      [vx[ball], vy[ball]] = getExitDirection(
        paddle,
        (game.getCentre(ball)[1] - game.getCentre(paddle)[1]) / maxOffset,
      ).map((component) => component * speed);
      state.returns++;
    }

    function reflectBall(ball: number): void {
      const velocity = manifold.normalX === 0 ? game.bodies.vy : game.bodies.vx;
      if (velocity[ball] * (manifold.normalX + manifold.normalY) >= 0) return;
      velocity[ball] *= -1;
      if (manifold.normalX !== 0) state.returns++;
    }

    return {
      afterMove() {
        const { boxes } = game.bodies;
        for (const ball of game.getIndices(balls)) {
          for (const { other: paddle, passThrough } of game.findTouches(ball, game.getIndices(ids))) {
            // A ball that tunnelled is moved back to its point of impact.
            if (passThrough) {
              game.bodies.moveTo(ball, ...passThrough.position);
              [manifold.normalX, manifold.normalY] = passThrough.normal;
            } else collideAabbs(boxes, paddle, boxes, ball, manifold);
            game.motion.hitCount++;
            if (paddleBounce === 'aimed') aimBall(ball, paddle);
            else reflectBall(ball);
            if (passThrough) break;
          }
        }
      },
      draw: (out) =>
        game.getIndices(ids).forEach((paddle) => {
          const [minX, minY, maxX, maxY] = game.getBounds(paddle);
          const x = getFacing(paddle) > 0 ? maxX : minX;
          AIM_GUIDES.offsets.forEach((offset) => {
            const y = (minY + maxY + offset * (maxY - minY)) / 2;
            const [dx, dy] = getExitDirection(paddle, paddleBounce === 'aimed' ? offset : 0);
            out.drawLine([x, y, x + AIM_GUIDES.length * dx, y + AIM_GUIDES.length * dy], 'lane', 0.8);
          });
        }),
      getValues: () => ({ ...state }),
    };
  },
});
