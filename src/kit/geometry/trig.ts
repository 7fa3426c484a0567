/**
 * Deterministic sine and cosine, from + - * / alone. `Math.sin` differs between JavaScript engines in the last bit,
 * which would make simulations diverge.
 */
const QUARTER_TURN = Math.PI / 2;
export const FULL_TURN = 2 * Math.PI;

/** An angle in radians with its cosine and sine. It is reused, so that a hot loop allocates nothing. */
export class Rotation {
  angle = 0;
  cos = 1;
  sin = 0;

  /** Computes `cos` and `sin` from `angle`, to about 1e-15 within a few turns of zero. */
  update(): this {
    // Range reduction: whole quarter turns only swap and negate, which leaves at most 45° for the Taylor series.
    const quarterTurns = Math.round(this.angle / QUARTER_TURN);
    const x = this.angle - quarterTurns * QUARTER_TURN;
    let sin = 1;
    let cos = 1;
    for (let n = 16; n >= 2; n -= 2) {
      sin = 1 - (sin * x * x) / (n * (n + 1));
      cos = 1 - (cos * x * x) / (n * (n - 1));
    }
    sin *= x;
    const sign = quarterTurns & 2 ? -1 : 1;
    this.cos = sign * (quarterTurns & 1 ? -sin : cos);
    this.sin = sign * (quarterTurns & 1 ? cos : sin);
    return this;
  }
}

/** The unit vector at an angle in radians, clockwise on screen from +x. */
export function toUnitVector(angle: number): [cos: number, sin: number] {
  const rotation = new Rotation();
  rotation.angle = angle;
  rotation.update();
  return [rotation.cos, rotation.sin];
}

export function toRadians(degrees: number): number {
  return (degrees / 90) * QUARTER_TURN;
}
