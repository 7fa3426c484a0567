import { useEffect, useState } from 'react';
import { getComparisonControls, listComparisonSeries, renderComparisonSvg } from '../../charts/comparison-chart.ts';
import type { Report } from '../../charts/report.ts';
import { getBrowserName } from '../../page-workers/browser-name.ts';
import { getErrorMessage } from '../../support/format.ts';
import { useLabStore } from '../use-lab.ts';
import { ChartDialog, type ChartSubject } from './ChartDialog.tsx';

function createSubject(report: Report): ChartSubject {
  const { scene, metrics } = report;
  const controls = getComparisonControls(metrics);
  // Only a playing scene is timed, but every tick has work counts.
  const isTimed = metrics.lanes.some(({ timing }) => timing);
  return {
    name: `${scene.title} comparison`,
    title: scene.title,
    controls,
    initialPanel: controls.panels.find((panel) => panel !== 'time' || isTimed),
    series: listComparisonSeries(metrics),
    render: (options) => renderComparisonSvg(report, document, options),
  };
}

/** Exports the live comparison as it was when the dialog opened. */
export function ComparisonChartDialog({ onClose }: { onClose(): void }) {
  const { state, actions } = useLabStore();
  const [subject, setSubject] = useState<ChartSubject>();
  useEffect(() => {
    const pointer = state.getState().aim;
    actions.getComparison().then(
      (comparison) => setSubject(createSubject({ ...comparison, pointer, engine: getBrowserName() })),
      (error: unknown) => {
        actions.set({ notice: `The chart could not be exported: ${getErrorMessage(error)}.` });
        onClose();
      },
    );
  }, [state, actions, onClose]);
  return subject && <ChartDialog subject={subject} onClose={onClose} />;
}
