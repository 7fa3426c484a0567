import { useEffect, useMemo, useState } from 'react';
import type { AnimationFrame } from '../../charts/animation/schedule.ts';
import { collectFigureContent, type FigureContent } from '../../charts/viewports/content.ts';
import type { ViewportFigureSource } from '../../charts/viewports/source.ts';
import { replayTicks, type ReplaySource } from '../../store/replay-ticks.ts';
import { getErrorMessage } from '../../support/format.ts';

/** Typing a number changes the range with each digit, and each scan starts a worker. */
const DEBOUNCE_MS = 200;

export interface AnimationScan {
  /** The number of frames scanned so far. */
  frameCount: number;
  result?: { contents: FigureContent[]; lastState: ViewportFigureSource };
  error?: string;
}

/** Replays `frames` and collects each one's text and legend, so that one layout can have room for all of them. */
export function useAnimationScan(
  source: ReplaySource,
  frames: AnimationFrame[] | undefined,
  laneIds: readonly number[],
): AnimationScan {
  const request = useMemo(() => frames && { source, frames, laneIds }, [source, frames, laneIds]);
  const [scan, setScan] = useState<AnimationScan & { request: object }>();

  useEffect(() => {
    if (!request) return;
    const controller = new AbortController();
    const { signal } = controller;
    const reportScan = (next: AnimationScan): void => void (signal.aborted || setScan({ ...next, request }));
    const scanFrames = async (): Promise<void> => {
      const ticks = request.frames.map(({ tick }) => tick);
      const contents: FigureContent[] = [];
      for await (const lastState of replayTicks(request.source, ticks, signal)) {
        const frameCount = contents.push(collectFigureContent(lastState, { laneIds: request.laneIds }));
        reportScan({ frameCount, result: frameCount === ticks.length ? { contents, lastState } : undefined });
      }
    };
    const timer = setTimeout(
      () => scanFrames().catch((error: unknown) => reportScan({ frameCount: 0, error: getErrorMessage(error) })),
      DEBOUNCE_MS,
    );
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [request]);

  return scan && scan.request === request ? scan : { frameCount: 0 };
}
