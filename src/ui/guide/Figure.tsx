import { useEffect, useRef, useState, type ReactNode, type SyntheticEvent } from 'react';
import { findPreset } from '../../scene/presets.ts';

/**
 * A figure is loaded within `LOAD_MARGIN` of the viewport and unloaded beyond `UNLOAD_MARGIN`, because each holds a
 * worker and one of the page's few WebGL contexts. Between the two margins it keeps its state.
 */
const LOAD_MARGIN = '50% 0px';
const UNLOAD_MARGIN = '200% 0px';

interface FigureProps {
  preset: string;
  /** Overrides the preset's inspector view. */
  inspect?: string;
  children: ReactNode;
}

/** Embeds the lab in a fixed-size iframe. It pauses itself while it is off screen: see `framed.ts`. */
export function Figure({ preset, inspect, children }: FigureProps) {
  const container = useRef<HTMLDivElement>(null);
  const link = useRef<HTMLAnchorElement>(null);
  const [isLoaded, setLoaded] = useState(false);
  useEffect(() => {
    const observers = [true, false].map((isNear) => {
      const observer = new IntersectionObserver(
        (entries) => entries.at(-1)!.isIntersecting === isNear && setLoaded(isNear),
        { rootMargin: isNear ? LOAD_MARGIN : UNLOAD_MARGIN },
      );
      observer.observe(container.current!);
      return observer;
    });
    return () => observers.forEach((observer) => observer.disconnect());
  }, []);

  /** A focused iframe captures Space and the arrow keys, so Escape moves the focus back to the page. */
  function releaseFocusOnEscape({ currentTarget }: SyntheticEvent<HTMLIFrameElement>): void {
    currentTarget.contentWindow?.addEventListener('keydown', ({ key, defaultPrevented }) => {
      if (key === 'Escape' && !defaultPrevented) link.current?.focus({ preventScroll: true });
    });
  }

  const { title, lanes } = findPreset(preset)!.scene;
  const url = `?${new URLSearchParams({ preset, ...(inspect && { inspect }) })}`;
  // The caption comes first, so that Tab reaches its link, which scrolls here and loads the frame before the next Tab.
  return (
    <figure className="guide-figure guide-wide" data-preset={preset}>
      <figcaption>
        {children}{' '}
        <a ref={link} href={url}>
          Open “{title}” in the lab
        </a>
      </figcaption>
      <div className="guide-frame card" data-tall={lanes.length > 2} ref={container}>
        {isLoaded && <iframe src={`${url}&embed`} title={`Figure: ${title}`} onLoad={releaseFocusOnEscape} />}
      </div>
    </figure>
  );
}
