import { Download, Pin, PinOff } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { selectCurveIds } from '../../charts/experiments/curve-selection.ts';
import { renderExperimentFile } from '../../charts/experiments/files.ts';
import { describeExperimentMethod, formatTitle } from '../../charts/experiments/method.ts';
import { renderFittedCharts } from '../../charts/experiments/fitted-charts.ts';
import { createTables } from '../../charts/experiments/tables.ts';
import { isDifferent, listChanges } from '../../experiments/changes.ts';
import { createVerdict } from '../../experiments/findings.ts';
import { getAxes, getStage, KINDS, type Kind } from '../../experiments/kinds.ts';
import type { Result } from '../../experiments/result.ts';
import { applyTuningToLanes, listTunings } from '../../experiments/tuning.ts';
import { getBenchmarkableCode } from '../../store/experiments.ts';
import { formatList } from '../../support/format.ts';
import { Button } from '../controls/Button.tsx';
import { Code } from '../controls/Code.tsx';
import { Menu } from '../controls/Menu.tsx';
import { discardRepeatedClick } from '../controls/repeated-click.ts';
import { ExperimentChartDialog } from '../export/ExperimentChartDialog.tsx';
import { createFileBlob } from '../files.ts';
import { useDataExportItems } from '../use-export-items.ts';
import { useActions, useLab } from '../use-lab.ts';
import { CurvePicker } from './CurvePicker.tsx';
import { FigureTable } from './FigureTable.tsx';
import { ResultCard } from './ResultCard.tsx';
import { useExperimentActions, useExperiments } from './use-experiments.ts';

const RUNNING_MESSAGE = 'The verdict comes when the run ends. Cancel keeps what has been measured.';

interface FindingsProps {
  result: Result;
  /** Is drawn into the charts of `result`. */
  pinned?: Result;
  status: 'running' | 'latest' | 'pinned';
  foldHeight: number;
}

export function Findings({ result, pinned, status, foldHeight }: FindingsProps) {
  const { pin, showFinished } = useExperimentActions();
  const frameBudgetMs = useExperiments((state) => state.frameBudgetMs);
  const scene = useLab((state) => state.scene);
  const userCode = useLab(getBenchmarkableCode);
  const kind = result.plan.kind as Kind;
  const hidesFinished = useExperiments((state) => state.displaced[kind] !== undefined && status === 'latest');
  const view = useMemo(() => ({ result, pinned, frameBudgetMs }), [result, pinned, frameBudgetMs]);
  const { sentences, code } = createVerdict(result, frameBudgetMs);
  const changes = useMemo(() => listChanges(result, scene, userCode), [result, scene, userCode]);
  const name = `${result.scene.title} ${kind}`;
  const exports = useDataExportItems(name, (format) =>
    createFileBlob(format, renderExperimentFile(format, view, document)),
  );
  const [isChartOpen, setChartOpen] = useState(false);
  const statusLabels = [
    status === 'pinned' && 'pinned',
    !result.isComplete && status !== 'running' && 'stopped early',
    changes.length > 0 && `out of date: ${formatList(changes)} changed`,
  ].filter(Boolean);
  const axisCount = getAxes(result).length;
  const [pickedIds, setPickedIds] = useState<string[]>();
  const shownIds = useMemo(
    () => (axisCount === 1 ? selectCurveIds(result, pickedIds) : undefined),
    [axisCount, result, pickedIds],
  );
  const renderChart = useCallback(
    (width: number, maxHeight: number) => renderFittedCharts(view, document, width, maxHeight, shownIds),
    [view, shownIds],
  );
  const isRunning = status === 'running';
  const canApply = KINDS[kind].isSearch && !isRunning && !changes.includes('the scene');
  const tools = (
    <>
      <span className="faint grow">{statusLabels.join(', ')}</span>
      {shownIds && <CurvePicker result={result} shownIds={shownIds} onChange={setPickedIds} />}
      {canApply && <ApplyTuningButton result={result} />}
      {hidesFinished && <Button label="Back to the finished run" onClick={() => showFinished(kind)} />}
      <Button
        label={status === 'pinned' ? 'Unpin' : 'Pin'}
        icon={status === 'pinned' ? PinOff : Pin}
        compact
        disabled={status === 'running'}
        onClickCapture={discardRepeatedClick}
        onClick={() => pin(kind, status === 'pinned' ? undefined : result)}
      />
      <Menu
        label="Export"
        icon={Download}
        items={[{ label: 'Chart…', onSelect: () => setChartOpen(true) }, ...exports]}
      />
      {isChartOpen && (
        <ExperimentChartDialog name={name} view={view} shownIds={shownIds} onClose={() => setChartOpen(false)} />
      )}
    </>
  );
  const advice = (
    <div className="advice wrap">
      {sentences.length > 1 && (
        <ul>
          {sentences.slice(1).map((sentence) => (
            <li key={sentence}>{sentence}</li>
          ))}
        </ul>
      )}
      {code && <Code code={code} />}
    </div>
  );
  return (
    <ResultCard
      className="findings"
      title={formatTitle(result)}
      isBusy={isRunning}
      tools={tools}
      lead={isRunning ? RUNNING_MESSAGE : <strong>{sentences[0]}</strong>}
      renderChart={renderChart}
      isChartWide={KINDS[kind].isSearch || axisCount === 1 || (axisCount === 2 && getStage(result.plan) === 'motion')}
      aside={!isRunning && advice}
      foldHeight={foldHeight}
    >
      {createTables(result, frameBudgetMs, pinned).map((table) => (
        <FigureTable key={table.title} {...table} isCollapsed={axisCount > 1} />
      ))}
      {!isRunning && <small className="faint">{describeExperimentMethod(view).join(' ')}</small>}
    </ResultCard>
  );
}

/** Applies a tuning's confirmed settings to the lanes. */
function ApplyTuningButton({ result }: { result: Result }) {
  const { setLanes, set } = useActions();
  const lanes = useLab((state) => state.scene.lanes);
  const tuned = applyTuningToLanes(result, lanes);
  function apply(): void {
    setLanes(tuned);
    set({ screen: 'lanes', inspected: null, maximised: null });
  }
  if (listTunings(result).length === 0) return null;
  const label = isDifferent(tuned, lanes) ? 'Apply to the viewports' : 'The viewports have these settings';
  return <Button label={label} primary disabled={!isDifferent(tuned, lanes)} onClick={apply} />;
}
