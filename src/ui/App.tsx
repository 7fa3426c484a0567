import { Tooltip } from 'radix-ui';
import { areLanesVisible, getView } from '../store/state.ts';
import type { LabStore } from '../store/store.ts';
import { Lesson } from './Lesson.tsx';
import { Notice, Toasts } from './Notice.tsx';
import { Pad } from './Pad.tsx';
import { Screen } from './Screen.tsx';
import { Settings } from './Settings.tsx';
import { useShortcuts } from './shortcuts.ts';
import './styles/embed.css';
import { Toolbar } from './Toolbar.tsx';
import { LabContext, useLab } from './use-lab.ts';
import { useSingleColumn } from './use-single-column.ts';

export function App({ store }: { store: LabStore }) {
  useShortcuts(store);
  const { isEmbedded } = store.state.getState();
  return (
    <LabContext value={store}>
      <Tooltip.Provider delayDuration={250}>
        <div className="app" data-embedded={isEmbedded}>
          <Toolbar />
          {!isEmbedded && <Sidebar />}
          <main className="main">
            <Notice />
            <Screen />
            {isEmbedded && <Pad />}
            <Toasts />
          </main>
        </div>
      </Tooltip.Provider>
    </LabContext>
  );
}

function Sidebar() {
  const isLive = useLab(areLanesVisible);
  const view = useLab(getView);
  const isSingleColumn = useSingleColumn();
  const hasSettingsSheet = isLive && isSingleColumn;
  // Experiments gives the whole width to its charts, and has the scene's controls in its own header.
  if (view === 'experiments') return null;
  return (
    <aside className="side" aria-label="Scene">
      <Lesson />
      {!hasSettingsSheet && <Settings />}
    </aside>
  );
}
