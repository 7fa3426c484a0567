import { useMemo, useState } from 'react';
import {
  DEFAULT_INSPECTOR_FIGURE_SIZE,
  getInspectorTitle,
  renderInspectorFigure,
  type InspectorFigureOptions,
} from '../../charts/inspector-figure.ts';
import { DEFAULT_FIGURE_THEME } from '../../drawing/figure-options.ts';
import type { Inspected } from '../../inspector/inspected.ts';
import { LIMITS } from '../../support/limits.ts';
import { ExportDialog } from './ExportDialog.tsx';
import { createPreview } from './figure-preview.ts';
import { FigureActions } from './FigureActions.tsx';
import { SIZE_PRESETS } from './FigureFields.tsx';
import { LegendCheck } from './LegendCheck.tsx';

const PRESETS = { standard: { label: '4:3', ...DEFAULT_INSPECTOR_FIGURE_SIZE }, ...SIZE_PRESETS };

export function InspectorDialog({ inspected, onClose }: { inspected: Inspected; onClose(): void }) {
  const defaultTitle = getInspectorTitle(inspected).slice(0, LIMITS.figureTitleCharacters);
  const [options, setOptions] = useState<Required<InspectorFigureOptions>>({
    ...DEFAULT_INSPECTOR_FIGURE_SIZE,
    title: defaultTitle,
    theme: DEFAULT_FIGURE_THEME,
    hasLegend: true,
  });
  const changeOptions = (change: InspectorFigureOptions): void => setOptions({ ...options, ...change });
  const preview = useMemo(
    () => createPreview(options, () => renderInspectorFigure(inspected, options)),
    [inspected, options],
  );
  return (
    <ExportDialog
      heading="Export this step"
      options={options}
      sizePresets={PRESETS}
      onChange={changeOptions}
      preview={preview}
      actions={<FigureActions name={options.title || defaultTitle} svg={preview.svg} />}
      onClose={onClose}
    >
      <LegendCheck checked={options.hasLegend} onChange={(hasLegend) => changeOptions({ hasLegend })} />
    </ExportDialog>
  );
}
