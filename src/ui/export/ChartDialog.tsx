import { useMemo, useState } from 'react';
import type { ChartControls, ChartOptions, Panel, Series } from '../../charts/chart-options.ts';
import { readFigureMetadata, type FigureMetadata } from '../../charts/figure-metadata.ts';
import { MAX_DEFAULT_TITLE_LENGTH } from '../../charts/figure.ts';
import { truncateText } from '../../charts/svg-page.ts';
import { DEFAULT_FIGURE_THEME } from '../../drawing/figure-options.ts';
import { toXml } from '../files.ts';
import { ChartFields, type ChartFieldValues } from './ChartFields.tsx';
import { ExportDialog } from './ExportDialog.tsx';
import { createPreview, type FigurePreview } from './figure-preview.ts';
import { FigureActions } from './FigureActions.tsx';
import { SIZE_PRESETS } from './FigureFields.tsx';

/** A chart that can be exported. Keep its identity stable while the dialog is open. */
export interface ChartSubject {
  /** The file name, without an extension. */
  name: string;
  title: string;
  controls: ChartControls;
  series: Series[];
  /** The algorithms that are selected at first. The default is all. */
  initialIds?: string[];
  /** The panel that is selected at first. The default is the first of `controls.panels`. */
  initialPanel?: Panel;
  render(options: ChartOptions): Element;
}

function createInitialValues({ title, controls, series, initialIds, initialPanel }: ChartSubject): ChartFieldValues {
  const { width, height } = SIZE_PRESETS.blog;
  const { chart, scale, panels } = controls;
  return {
    title: truncateText(title, MAX_DEFAULT_TITLE_LENGTH),
    width,
    height,
    theme: DEFAULT_FIGURE_THEME,
    chart,
    scale,
    shownIds: initialIds ?? series.map(({ id }) => id),
    panels: initialPanel ? [initialPanel] : panels.slice(0, 1),
    hasVerdict: false,
    hasMethod: false,
  };
}

function createChartPreview(
  subject: ChartSubject,
  values: ChartFieldValues,
): FigurePreview & { metadata?: FigureMetadata } {
  if (subject.series.length === 0) return { error: 'nothing has been measured yet' };
  if (values.shownIds.length === 0) return { error: 'no algorithm is selected' };
  if (values.panels.length === 0) return { error: 'no panel is selected' };
  let metadata: FigureMetadata | undefined;
  const preview = createPreview(values, () => {
    const svg = subject.render(values);
    metadata = readFigureMetadata(svg);
    return toXml(svg);
  });
  return { ...preview, metadata };
}

export function ChartDialog({ subject, onClose }: { subject: ChartSubject; onClose(): void }) {
  const [values, setValues] = useState(() => createInitialValues(subject));
  const preview = useMemo(() => createChartPreview(subject, values), [subject, values]);
  const updateValues = (change: ChartOptions): void => setValues((previous) => ({ ...previous, ...change }));
  return (
    <ExportDialog
      heading="Export chart"
      options={values}
      preview={preview}
      actions={<FigureActions name={subject.name} svg={preview.svg} metadata={preview.metadata} />}
      onChange={updateValues}
      onClose={onClose}
    >
      <ChartFields controls={subject.controls} series={subject.series} values={values} onChange={updateValues} />
    </ExportDialog>
  );
}
