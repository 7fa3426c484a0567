import { useEffect, type RefObject } from 'react';

/**
 * Sets `--notes` to the maximum height so far of the lanes' notes, so that their viewports have one height and do not
 * shift when text rewraps. The maximum resets when `layoutKey` changes.
 */
export function useNotesHeight(lanes: RefObject<HTMLElement | null>, layoutKey: string): void {
  useEffect(() => {
    const container = lanes.current!;
    let maxHeight = 0;
    let frameId = 0;
    const observer = new ResizeObserver((entries) => {
      maxHeight = Math.max(maxHeight, ...entries.map(({ contentRect }) => contentRect.height));
      // Deferred, because a resize inside a ResizeObserver callback is reported as an error.
      cancelAnimationFrame(frameId);
      frameId = requestAnimationFrame(() => container.style.setProperty('--notes', `${maxHeight}px`));
    });
    for (const notes of container.querySelectorAll('.lane-notes > div')) observer.observe(notes);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frameId);
    };
  }, [lanes, layoutKey]);
}
