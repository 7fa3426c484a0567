import type { NumberOption } from '../../support/options.ts';

/** The stops of a log slider: these mantissas in each decade, and common powers of two. */
const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8];
const POWERS_OF_TWO = [16, 32, 64, 128, 256, 512];
const MAX_LINEAR_STOPS = 100;

/** Returns a slider's values in ascending order, including `current`. One key press moves to the adjacent value. */
export function computeSliderStops(
  { slider: [low, high], scale, integer, unit }: NumberOption,
  current: number,
): number[] {
  const stops = [low, high, current];
  if (scale === 'log') {
    for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
      stops.push(...ROUND_NUMBERS.map((digits) => Number(`${digits}e${power}`)));
    }
    if (unit !== '×' && high <= 1024) stops.push(...POWERS_OF_TWO);
  } else {
    const step = Math.max(integer ? 1 : 0, 10 ** Math.ceil(Math.log10((high - low) / MAX_LINEAR_STOPS)));
    for (let n = Math.ceil(low / step); n * step <= high; n++) stops.push(Number((n * step).toPrecision(12)));
  }
  const allowed = stops.filter(
    (stop) => stop === current || (stop >= low && stop <= high && (!integer || Number.isInteger(stop))),
  );
  return [...new Set(allowed)].sort((a, b) => a - b);
}
