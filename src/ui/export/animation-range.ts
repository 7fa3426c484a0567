import type { TickRange } from '../../charts/animation/schedule.ts';
import type { PausedLab } from './use-paused-lab.ts';

/** In seconds of playback. */
const DEFAULT_DURATION = 3;
const MAX_DEFAULT_DURATION = 15;

/** The end of what the user has played, or else one loop of the scene, or else a few seconds from the current tick. */
export function chooseDefaultRange({ scene, history, frame, speed }: PausedLab): TickRange {
  const countTicks = (seconds: number): number => Math.ceil(seconds * scene.tickRate * speed);
  const maxTickCount = countTicks(MAX_DEFAULT_DURATION);
  const { loop } = scene.playback;
  if (history?.hasInput && history.end > (loop ?? 0))
    return { startTick: Math.max(0, history.end - maxTickCount), endTick: history.end };
  if (loop) return { startTick: 0, endTick: Math.min(loop, maxTickCount) };
  return { startTick: frame.tick, endTick: frame.tick + countTicks(DEFAULT_DURATION) };
}
