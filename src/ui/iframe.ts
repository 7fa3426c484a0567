import type { LabStore } from '../store/store.ts';
import './iframe.css';

/** Pauses an embedded lab while its iframe is off screen, and lets wheel events scroll the parent page. */
export function installIframeBehavior({ state, actions }: LabStore): void {
  let wasPlaying = false;
  new IntersectionObserver((entries) => {
    const { playing } = state.getState();
    const isOnScreen = entries.at(-1)!.isIntersecting;
    actions.set({ playing: isOnScreen && (playing || wasPlaying) });
    wasPlaying = !isOnScreen && (playing || wasPlaying);
  }).observe(document.documentElement);

  // A touch on an inspector shape must drag it, and `touch-action` has no effect on the children of an SVG.
  document.documentElement.dataset.framed = '';
  window.addEventListener(
    'touchstart',
    (event) => (event.target as Element).closest('.grip') && event.preventDefault(),
    { passive: false },
  );

  // A trackpad pinch arrives as a wheel event with `ctrlKey` set.
  window.addEventListener('wheel', (event) => event.ctrlKey || event.metaKey || event.stopPropagation(), {
    capture: true,
  });
}
