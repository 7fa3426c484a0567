import { useDeferredValue, useMemo } from 'react';
import { collectFigureContent } from '../../charts/viewports/content.ts';
import { renderViewportFigure } from '../../charts/viewports/figure.ts';
import { DEFAULT_VIEWPORT_FIGURE_WIDTH, planViewportFigure } from '../../charts/viewports/plan.ts';
import { ExportDialog } from './ExportDialog.tsx';
import { createPreview } from './figure-preview.ts';
import { FigureActions } from './FigureActions.tsx';
import { usePausedLab, type PausedLab } from './use-paused-lab.ts';
import { createSizeFields, useViewportOptions } from './viewport-options.ts';
import { ViewportFields } from './ViewportFields.tsx';

/** Sharp on a high-density screen, at the default width. */
const DEFAULT_WIDTH = 2 * DEFAULT_VIEWPORT_FIGURE_WIDTH;

export function ViewportsDialog({ onClose }: { onClose(): void }) {
  const lab = usePausedLab();
  return lab && <ViewportsForm key={lab.openCount} lab={lab} onClose={onClose} />;
}

function ViewportsForm({ lab, onClose }: { lab: PausedLab; onClose(): void }) {
  const [options, changeOptions] = useViewportOptions(lab, DEFAULT_WIDTH);
  // A large scene takes long to draw, which must not delay typing.
  const drawnOptions = useDeferredValue(options);
  const preview = useMemo(
    () => createPreview(drawnOptions, () => renderViewportFigure(lab, drawnOptions)),
    [lab, drawnOptions],
  );
  const { laneIds } = options;
  const contents = useMemo(() => [collectFigureContent(lab, { laneIds })], [lab, laneIds]);
  const svg = drawnOptions === options ? preview.svg : undefined;
  return (
    <ExportDialog
      heading="Export viewports"
      {...createSizeFields(options, changeOptions, (fitted) => planViewportFigure(lab, fitted, contents).height)}
      preview={preview}
      actions={<FigureActions name={`${options.title || lab.scene.title} viewports`} svg={svg} />}
      onClose={onClose}
    >
      <ViewportFields lanes={lab.scene.lanes} options={options} onChange={changeOptions} />
    </ExportDialog>
  );
}
