/** Draws the frames of an animation, and encodes them as one file. */
import { GifEncoder } from '../../charts/animation/gif-encoder.ts';
import type { AnimationFrame } from '../../charts/animation/schedule.ts';
import { renderViewportFigure } from '../../charts/viewports/figure.ts';
import type { FigurePlan } from '../../charts/viewports/plan.ts';
import { THEME_BACKGROUNDS } from '../../drawing/figure-options.ts';
import { replayTicks, type ReplaySource } from '../../store/replay-ticks.ts';
import { loadSvgImage } from '../files.ts';
import type { CanvasEncoder } from './video-encoder.ts';
import type { ViewportOptions } from './viewport-options.ts';

export type AnimationFormat = 'gif' | 'video';

export interface Animation {
  source: ReplaySource;
  frames: AnimationFrame[];
  options: ViewportOptions;
  plan: FigurePlan;
}

const roundUpToEven = (length: number): number => length + (length % 2);

/** `onProgress` receives the number of encoded frames. When `signal` aborts, the promise rejects with its reason. */
export async function encodeAnimation(
  { source, frames, options, plan }: Animation,
  format: AnimationFormat,
  signal: AbortSignal,
  onProgress: (frameCount: number) => void,
): Promise<{ blob: Blob; extension: string }> {
  const [width, height] = [plan.width, plan.height].map(format === 'video' ? roundUpToEven : Number);
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.fillStyle = THEME_BACKGROUNDS[options.theme];
  context.fillRect(0, 0, width, height);
  const encoder =
    format === 'gif' ? startGifEncoder(context) : await (await import('./video-encoder.ts')).startVideoEncoder(canvas);
  const ticks = frames.map(({ tick }) => tick);
  let frameCount = 0;
  try {
    for await (const state of replayTicks(source, ticks, signal)) {
      context.drawImage(await loadSvgImage(renderViewportFigure(state, options, plan)), 0, 0);
      await encoder.addFrame(frames[frameCount].delayMs, signal);
      onProgress(++frameCount);
    }
  } catch (error) {
    await encoder.cancel();
    throw error;
  }
  const blob = await encoder.finish();
  signal.throwIfAborted();
  return { blob, extension: encoder.extension };
}

function startGifEncoder(context: OffscreenCanvasRenderingContext2D): CanvasEncoder {
  const { width, height } = context.canvas;
  const encoder = new GifEncoder(width, height);
  return {
    extension: '.gif',
    addFrame: async (durationMs) => encoder.addFrame(context.getImageData(0, 0, width, height).data, durationMs),
    finish: async () => new Blob([encoder.finish()], { type: 'image/gif' }),
    async cancel() {},
  };
}
