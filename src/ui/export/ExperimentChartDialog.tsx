import { useState } from 'react';
import { getExperimentControls, listExperimentSeries } from '../../charts/experiments/controls.ts';
import { formatTitle, type ResultView } from '../../charts/experiments/method.ts';
import { renderExperimentSvg } from '../../charts/experiments/render-svg.ts';
import { ChartDialog, type ChartSubject } from './ChartDialog.tsx';

interface ExperimentChartDialogProps {
  name: string;
  view: ResultView;
  /** The algorithms that the chart on screen shows, if it omits any. */
  shownIds?: string[];
  onClose(): void;
}

/** Exports an experiment's result as it was when the dialog opened. */
export function ExperimentChartDialog({ name, view, shownIds, onClose }: ExperimentChartDialogProps) {
  const [subject] = useState<ChartSubject>(() => ({
    name,
    title: formatTitle(view.result),
    controls: getExperimentControls(view.result.plan),
    series: listExperimentSeries(view.result),
    initialIds: shownIds,
    render: (options) => renderExperimentSvg(view, document, options),
  }));
  return <ChartDialog subject={subject} onClose={onClose} />;
}
