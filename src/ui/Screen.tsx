import { ScanSearch } from 'lucide-react';
import { getInitialInspected } from '../inspector/inspected.ts';
import { getView } from '../store/state.ts';
import { LazyBoundary } from './controls/LazyBoundary.tsx';
import { Button } from './controls/Button.tsx';
import { Lanes } from './lanes/Lanes.tsx';
import { createLazyComponent } from './lazy-component.tsx';
import { Drawer, DrawerButton } from './results/Drawer.tsx';
import { JobOptions, SceneSliders } from './SceneSliders.tsx';
import { SettingsSheet } from './SettingsSheet.tsx';
import { Timeline } from './time/Timeline.tsx';
import { Transport } from './Transport.tsx';
import { useActions, useLab } from './use-lab.ts';
import { useSingleColumn } from './use-single-column.ts';
import { loadOnRender } from './controls/load-on-render.tsx';

const Stepper = createLazyComponent('The steps', async () => (await import('./time/Stepper.tsx')).Stepper);

const VIEWS = {
  inspector: loadOnRender(() => import('./inspector/Inspector.tsx')),
  code: loadOnRender(() => import('./code/CodeView.tsx')),
  edit: loadOnRender(() => import('./edit/Editor.tsx')),
  experiments: loadOnRender(() => import('./experiments/Experiments.tsx')),
  audit: loadOnRender(() => import('./audit/Audit.tsx')),
  game: loadOnRender(() => import('./game/GameView.tsx')),
};

/** The content of the main area. */
export function Screen() {
  const view = useLab(getView);
  const isEmbedded = useLab((state) => state.isEmbedded);
  const isStepping = useLab((state) => state.stepping !== null);
  const isSingleColumn = useSingleColumn();
  if (view !== 'lanes') return <LazyView key={view} view={view} />;
  return (
    <>
      <div className="live-area">
        <Lanes />
        <Drawer />
      </div>
      {isEmbedded && (
        <div className="embed-sliders">
          <JobOptions />
          <SceneSliders />
        </div>
      )}
      <div className="under-lanes row">
        {!isEmbedded && (
          <div className="playback row">
            <Transport />
            {isSingleColumn && <SettingsSheet />}
          </div>
        )}
        {isStepping ? <Stepper /> : <Timeline />}
        <InspectorButton />
        <DrawerButton />
      </div>
    </>
  );
}

/** Reopens the inspector, for a scene that has an `inspect` field. */
function InspectorButton() {
  const { set } = useActions();
  const scene = useLab((state) => state.scene);
  if (!scene.inspect) return null;
  return (
    <Button
      label="Back to the inspector"
      icon={ScanSearch}
      onClick={() => set({ inspected: getInitialInspected(scene) })}
    />
  );
}

function LazyView({ view }: { view: keyof typeof VIEWS }) {
  const View = VIEWS[view];
  const { set } = useActions();
  const notice = 'That view could not be shown. Reload the page to try again.';
  return (
    <LazyBoundary onError={() => set({ screen: 'lanes', inspected: null, notice })}>
      <View />
    </LazyBoundary>
  );
}
