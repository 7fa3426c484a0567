import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { isDrawerVisible } from '../../store/state.ts';
import { Button } from '../controls/Button.tsx';
import { createLazyComponent } from '../lazy-component.tsx';
import { useActions, useLab } from '../use-lab.ts';

const Results = createLazyComponent('The table and chart', async () => (await import('./Results.tsx')).Results);

/** The table and chart below the timeline. The selected body's neighbours are listed even while it is closed. */
export function Drawer() {
  const isShown = useLab((state) => isDrawerVisible(state) || state.selected !== null);
  const isOpenedByUser = useLab((state) => state.isDrawerOpen === true);
  // A drawer that is already open when the view mounts must not scroll the page.
  const [isOpenSinceMount, setOpenSinceMount] = useState(isOpenedByUser);
  if (isOpenSinceMount && !isOpenedByUser) setOpenSinceMount(false);
  return isShown && <Results shouldReveal={isOpenedByUser && !isOpenSinceMount} />;
}

export function DrawerButton() {
  const { set } = useActions();
  const isOpen = useLab(isDrawerVisible);
  // Timings are irrelevant to an audit replay.
  const isHidden = useLab((state) => state.isEmbedded || state.replayed !== null);
  const hasMotionLane = useLab(({ scene }) => scene.lanes.some(({ view }) => view === 'motion'));
  if (isHidden) return null;
  return (
    <Button
      label={hasMotionLane ? 'Faults and table' : 'Table and chart'}
      icon={isOpen ? ChevronDown : ChevronUp}
      aria-expanded={isOpen}
      onClick={() => set({ isDrawerOpen: !isOpen })}
    />
  );
}
