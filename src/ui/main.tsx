import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { browserStorage } from '../store/storage.ts';
import { createLabStore } from '../store/store.ts';
import { liveWorkerFactory } from '../page-workers/web-workers.ts';
import { App } from './App.tsx';
import { EmbedError } from './EmbedError.tsx';
import { installIframeBehavior } from './iframe.ts';
import { startNavigation } from './navigation.ts';
import { commitWhenTypingEnds } from './typing.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import './styles/lanes.css';
import './styles/pad.css';
import './styles/results.css';
import './styles/time.css';

const params = new URLSearchParams(location.search);
const root = document.getElementById('root')!;

function startLab(): void {
  const store = createLabStore(liveWorkerFactory, browserStorage, {
    preset: params.get('preset'),
    playing: !matchMedia('(prefers-reduced-motion: reduce)').matches,
    isEmbedded: params.has('embed'),
  });

  commitWhenTypingEnds();
  window.addEventListener('beforeunload', (event) => {
    store.flush();
    if (store.hasUnsavedChanges()) event.preventDefault();
  });
  // A hidden tab may be discarded without `beforeunload`, and some mobile browsers never send it.
  document.addEventListener('visibilitychange', () => document.hidden && store.flush());

  if (params.has('file')) root.textContent = `Loading ${params.get('file')}…`;
  void startNavigation(store).then(() => {
    const { isEmbedded, notice, openCount } = store.state.getState();
    if (isEmbedded && notice && openCount === 0) {
      store.close();
      return createRoot(root).render(<EmbedError message={notice} />);
    }
    if (isEmbedded && window !== window.top) installIframeBehavior(store);
    createRoot(root).render(
      <StrictMode>
        <App store={store} />
      </StrictMode>,
    );
  });
}

// No top-level await: a lazily loaded chunk imports this module, and would deadlock on it.
if (params.has('guide'))
  import('./guide/start.tsx').then(
    ({ startGuide }) => startGuide(root, params.get('guide')!),
    () => (root.textContent = 'The guide could not be loaded. Reload the page to try again.'),
  );
else startLab();
