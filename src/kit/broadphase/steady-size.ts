/** Rounding with hysteresis, so that automatic cell sizes and margins do not change on every tick. */

/** A lower bound on the result, so that the loop also terminates for a `value` of 0. */
const MIN_POWER = 1e-305;

/** Returns the smallest power of two that is at least the positive `value`. */
export function ceilToPowerOfTwo(value: number): number {
  let power = 1;
  while (power < value) power *= 2;
  while (power / 2 >= value && power > MIN_POWER) power /= 2;
  return power;
}

/** Returns `previous` while `ideal` is within a factor of 1.25 of it, and otherwise `ideal` rounded to 3 bits. */
export function stabilizeSize(previous: number, ideal: number): number {
  if (ideal <= 1.25 * previous && ideal >= 0.8 * previous) return previous;
  const step = ceilToPowerOfTwo(ideal / 8);
  return Math.max(1, Math.round(ideal / step)) * step;
}
