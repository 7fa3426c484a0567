import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { ignoreFileTransfers } from '../open/collect-files.ts';
import { Guide } from './Guide.tsx';
import { persistReadingPosition } from './reading-position.ts';
import './guide.css';

/** Each chapter is a page of its own, so links, Back and Forward are the browser's. */
export function startGuide(root: HTMLElement, chapter: string): void {
  ignoreFileTransfers();
  flushSync(() =>
    createRoot(root).render(
      <StrictMode>
        <Guide name={chapter} />
      </StrictMode>,
    ),
  );
  persistReadingPosition();
}
