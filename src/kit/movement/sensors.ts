/**
 * Sensors, as in Sonic the Hedgehog: the character is not a box but six short rays. Two at its feet find the floor, two
 * at its head the ceiling, and two push it away from walls. Each reads one column of a height map. On the ground it has
 * one speed, along the ground's angle. When that angle passes a diagonal all six rays rotate by 90°, so a wall or a
 * ceiling acts as a floor. Below a minimum speed there, it slips off.
 *
 * Cost: a few table lookups per tick, on slopes and loops of any shape. But it detects nothing between its rays, and no
 * moving solid. Unlike the other methods it has its own speeds and gravity, so `delta` only gives its initial velocity.
 * The physics is in `sensor-runner.ts`, and the tiles are in `height-map.ts`.
 */
import { axisSeparated } from './axis-separated.ts';
import { depenetrateShape } from './depenetrate.ts';
import type { Movement } from './movement.ts';
import { toFixedPoint, type SensorRunner } from './sensor-runner.ts';

export interface SensorOptions {
  /** The character and its input. Without one, the shape uses axis-separated motion. */
  runner?: SensorRunner;
  /** The duration of the move in the runner's ticks. By default, 1. */
  ticks?: number;
}

export const sensors: Movement<SensorOptions> = (solids, shape, delta, options, out) => {
  const { runner, ticks = 1 } = options;
  if (!runner) return axisSeparated(solids, shape, delta, options, out);
  const { state } = runner;
  const [offsetX, offsetY] = runner.centerOffset;
  out.begin(shape, delta);

  // The runner has just started, or other code has moved the shape.
  if (shape.x + offsetX !== state.x || shape.y + offsetY !== state.y) {
    depenetrateShape(solids, shape, out);
    const [x, y, xSpeed, ySpeed] = [shape.x + offsetX, shape.y + offsetY, delta.dx, delta.dy].map(toFixedPoint);
    Object.assign(state, { x, y, xSpeed, ySpeed, onGround: 0 });
  }
  for (let tick = 0; tick < ticks; tick++) {
    runner.step();
    shape.moveTo(state.x - offsetX, state.y - offsetY);
    out.commitWaypoint(shape);
  }
  out.dx = out.dy = 0;
  return out;
};
