import { useEffect, useRef, type ReactNode } from 'react';
import type { Lane } from '../../scene/schema.ts';
import { useLabStore } from '../use-lab.ts';
import { listenForGestures } from './gestures.ts';

/** A transparent element over the shared canvas, which receives one viewport's pointer events. */
export function Stage({ lane: { id }, label, children }: { lane: Lane; label: string; children?: ReactNode }) {
  const store = useLabStore();
  const ref = useRef<HTMLElement>(null);
  useEffect(() => listenForGestures(ref.current!, id, store), [id, store]);
  useEffect(() => {
    // The canvas redraws on a state change, but a viewport can move or resize without one.
    const observer = new ResizeObserver(() => store.actions.set({}));
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, [store]);
  return (
    <figure className="stage" ref={ref} data-lane={id} aria-label={`Viewport: ${label}`}>
      {children}
    </figure>
  );
}
