import { useSyncExternalStore } from 'react';

/** The width in px up to which the page is one column. It equals the breakpoint in `styles/layout.css`. */
const MAX_SINGLE_COLUMN_WIDTH = 900;

function subscribeToResize(onResize: () => void): () => void {
  window.addEventListener('resize', onResize);
  return () => window.removeEventListener('resize', onResize);
}

export const isSingleColumnWindow = (): boolean => innerWidth <= MAX_SINGLE_COLUMN_WIDTH;

export const useSingleColumn = (): boolean => useSyncExternalStore(subscribeToResize, isSingleColumnWindow);
