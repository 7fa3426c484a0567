import { useState } from 'react';
import { isOverlaid, getLaneLabels } from '../../scene/lanes.ts';
import { useLab } from '../use-lab.ts';
import { LazyBoundary } from '../controls/LazyBoundary.tsx';
import { hasWebGl, RENDERER_ERROR_MESSAGES, type RendererErrorKind } from '../viewport/renderer-errors.ts';
import { createLazyComponent } from '../lazy-component.tsx';
import { useSize } from '../use-size.ts';
import { computeLaneGrid } from './lane-grid.ts';
import { LanePanel } from './LanePanel.tsx';
import { useNotesHeight } from './use-notes-height.ts';
import { loadOnRender } from '../controls/load-on-render.tsx';

// three.js is most of the bundle size, so it loads lazily and the metrics render without it.
let isDrawingLoaded = false;
const Drawing = loadOnRender(async () => {
  const module = await import('../viewport/Drawing.tsx');
  isDrawingLoaded = true;
  return module;
});
const ParentSceneLink = loadOnRender(async () => ({
  default: (await import('../code/ParentSceneLink.tsx')).ParentSceneLink,
}));
const OverlaidPanel = createLazyComponent(
  'The overlaid viewports',
  async () => (await import('./OverlaidPanel.tsx')).OverlaidPanel,
);
const Legend = loadOnRender(() => import('./Legend.tsx'));
const ReplayBar = loadOnRender(() => import('../audit/ReplayBar.tsx'));

export function Lanes() {
  const [ref, size] = useSize();
  const lanes = useLab((state) => state.scene.lanes);
  const overlaid = useLab((state) => isOverlaid(state.scene));
  const hasParent = useLab((state) => state.parent !== null);
  const isReplay = useLab((state) => state.replayed !== null);
  const home = useLab((state) => state.camera.home);
  const maximised = useLab((state) => state.maximised);
  const [rendererError, setRendererError] = useState<RendererErrorKind | null>(() => (hasWebGl() ? null : 'missing'));
  const labels = getLaneLabels(lanes);
  const isShown = (id: number): boolean => !overlaid && (maximised === null || id === maximised);
  const visibleLanes = lanes.filter((lane) => isShown(lane.id));
  const { style, spans } = computeLaneGrid(visibleLanes, size, home);
  const openCount = useLab((state) => state.openCount);
  const isTraced = useLab((state) => state.selected !== null || state.stepping !== null);
  useNotesHeight(
    ref,
    [openCount, size.width, spans, isTraced, ...visibleLanes.map(({ id, view }) => id + view)].join(),
  );
  return (
    <div className="lanes-area">
      {/* The browser's Back button does the same, so a load failure is not reported. */}
      <LazyBoundary onError={() => {}}>{isReplay ? <ReplayBar /> : hasParent && <ParentSceneLink />}</LazyBoundary>
      {rendererError && (
        <p className="notice row" role="alert">
          {RENDERER_ERROR_MESSAGES[rendererError]}
        </p>
      )}
      <div className="lanes" ref={ref} style={style}>
        {rendererError !== 'missing' && (
          <LazyBoundary onError={() => setRendererError(isDrawingLoaded ? 'failed' : 'notLoaded')}>
            <Drawing onError={setRendererError} />
          </LazyBoundary>
        )}
        {overlaid && <OverlaidPanel lanes={lanes} labels={labels} />}
        {visibleLanes.map((lane, index) => (
          <LanePanel key={lane.id} lane={lane} label={labels[lanes.indexOf(lane)]} span={spans[index]} />
        ))}
      </div>
      <div className="viewport-legend faint">
        {/* The legend describes the canvas, so it has no error message of its own. */}
        <LazyBoundary onError={() => {}}>{rendererError === null && <Legend />}</LazyBoundary>
      </div>
    </div>
  );
}
