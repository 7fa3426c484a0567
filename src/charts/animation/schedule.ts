/** Which ticks an animation shows, and for how long. GIF and video share it. */
import type { Scene } from '../../scene/schema.ts';
import { formatCount } from '../../support/format.ts';
import { InputError } from '../../support/input-error.ts';
import { LimitError, LIMITS } from '../../support/limits.ts';

/** A GIF stores delays in hundredths of a second. */
const DELAY_STEP_MS = 10;
/** 30 frames a second. Browsers also replace a GIF's delay of under 20 ms with 100 ms. */
const MIN_FRAME_MS = 1000 / 30;
/** The last frame lasts this much longer, so that the outcome can be read before the animation repeats. */
const FINAL_HOLD_MS = 2000;

export interface AnimationFrame {
  tick: number;
  /** A multiple of 10, and at least 30. */
  delayMs: number;
}

export interface TickRange {
  startTick: number;
  /** Inclusive. */
  endTick: number;
}

/**
 * Plays the range at `speed` times real time, by default the scene's own, and skips ticks above 30 frames a second.
 * Throws an InputError for an invalid range, and a LimitError if it needs too many frames.
 */
export function scheduleFrames(
  { tickRate, playback }: Pick<Scene, 'tickRate' | 'playback'>,
  { startTick, endTick }: TickRange,
  speed = playback.speed,
): AnimationFrame[] {
  if (!Number.isInteger(startTick) || !Number.isInteger(endTick) || startTick < 0 || endTick < startTick)
    throw new InputError(`expected whole ticks with 0 ≤ start ≤ end, found ${startTick} to ${endTick}`);
  const tickMs = 1000 / (tickRate * speed);
  const stride = Math.ceil(MIN_FRAME_MS / tickMs - 1e-9);
  const frameCount = Math.ceil((endTick - startTick) / stride) + 1;
  if (frameCount > LIMITS.animationFrames)
    throw new LimitError(
      `the limit is ${formatCount(LIMITS.animationFrames)} frames in an animation, which is ${formatCount((LIMITS.animationFrames - 1) * stride)} ticks at this speed, but the range has ${formatCount(endTick - startTick)}`,
    );
  // Start times are rounded instead of delays, so that the rounding errors do not accumulate.
  const getStartMs = (index: number): number => DELAY_STEP_MS * Math.round((index * stride * tickMs) / DELAY_STEP_MS);
  return Array.from({ length: frameCount }, (_, index) => ({
    tick: Math.min(endTick, startTick + index * stride),
    delayMs: getStartMs(index + 1) - getStartMs(index) + (index === frameCount - 1 ? FINAL_HOLD_MS : 0),
  }));
}
