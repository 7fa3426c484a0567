import { useEffect, useState, type RefObject } from 'react';
import type { Size } from '../use-size.ts';

const listStages = (element: Element): Element[] => [...(element.closest('.lanes')?.querySelectorAll('.stage') ?? [])];

/** The minimum width and height of the viewports around `element`. Fitting the scene to it gives them one scale. */
export function measureFitSize(element: Element): Size {
  const rects = listStages(element).map((stage) => stage.getBoundingClientRect());
  return {
    width: Math.round(Math.min(...rects.map(({ width }) => width))),
    height: Math.round(Math.min(...rects.map(({ height }) => height))),
  };
}

/** Tracks `measureFitSize` for an element inside a viewport. `size` is that element's own size. */
export function useFitSize(ref: RefObject<Element | null>, size: Size): Size {
  const [fitSize, setFitSize] = useState<Size>();
  useEffect(() => {
    const element = ref.current!;
    const observer = new ResizeObserver(() => element.isConnected && setFitSize(measureFitSize(element)));
    for (const stage of listStages(element)) observer.observe(stage);
    return () => observer.disconnect();
  }, [ref, size]);
  return fitSize ?? size;
}
