import { CircleCheck, CircleX, Lightbulb } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { getEngineVersion } from '../../catalog/engines/versions.ts';
import { describeAgreement } from '../../charts/format-metrics.ts';
import { isDrawerVisible } from '../../store/state.ts';
import { LazyBoundary } from '../controls/LazyBoundary.tsx';
import { Term } from '../controls/Hint.tsx';
import { Panel } from '../controls/Panel.tsx';
import { Segments } from '../controls/Segments.tsx';
import { TERMS } from '../terms.ts';
import { useActions, useLab } from '../use-lab.ts';
import { isSingleColumnWindow } from '../use-single-column.ts';
import { FaultList } from './FaultList.tsx';
import { LiveChart } from './LiveChart.tsx';
import { Selection } from './Selection.tsx';
import { Table } from './Table.tsx';
import { loadOnRender } from '../controls/load-on-render.tsx';

const Advice = loadOnRender(() => import('./Advice.tsx'));

const METRICS = { times: 'Time', work: 'Tests' };

/** In one column the results follow every viewport, so they scroll into view when `shouldReveal` becomes true. */
export function Results({ shouldReveal }: { shouldReveal: boolean }) {
  const { amendScene } = useActions();
  const selected = useLab((state) => state.selected);
  const compare = useLab((state) => state.scene.compare);
  const hasPhases = useLab(({ scene }) => !scene.job && scene.lanes.some((lane) => lane.view !== 'motion'));
  const isOpen = useLab(isDrawerVisible);
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (shouldReveal && isSingleColumnWindow()) ref.current?.scrollIntoView();
  }, [shouldReveal]);
  if (!isOpen)
    return (
      selected && (
        <div className="results selection-only">
          <Selection id={selected.id} />
        </div>
      )
    );
  return (
    <div className="results" ref={ref}>
      {selected ? <Selection id={selected.id} /> : <Chart />}
      <section aria-label="Comparison">
        <div className="results-head row">
          {hasPhases && (
            <Segments
              label="What is timed"
              value={compare}
              choices={{ phase: 'By phase', total: 'Total' }}
              onChange={(next) => amendScene({ compare: next })}
            />
          )}
          <Agreement />
        </div>
        <Table />
      </section>
    </div>
  );
}

function Chart() {
  const [selectedMetric, selectMetric] = useState<'faults' | keyof typeof METRICS>('faults');
  const hasMotionLane = useLab(({ scene }) => scene.lanes.some(({ view }) => view === 'motion'));
  const metric = selectedMetric === 'faults' && !hasMotionLane ? 'times' : selectedMetric;
  return (
    <section aria-label={metric === 'faults' ? 'Faults' : 'Live chart'}>
      <div className="results-head row">
        <Segments
          label="What the chart shows"
          value={metric}
          choices={(hasMotionLane ? { faults: 'Faults', ...METRICS } : METRICS) as Record<typeof metric, string>}
          onChange={selectMetric}
        />
        {metric === 'faults' ? <AdviceButton /> : <SampleCount />}
      </div>
      {metric === 'faults' ? <FaultList /> : <LiveChart metric={metric} />}
    </section>
  );
}

function AdviceButton() {
  const { set } = useActions();
  return (
    <span className="aside">
      <Panel label="Advice" icon={Lightbulb} text="Advice" side="top">
        <LazyBoundary onError={() => set({ notice: 'The advice could not be shown. Reload the page to try again.' })}>
          <Advice />
        </LazyBoundary>
      </Panel>
    </span>
  );
}

function SampleCount() {
  const ticks = useLab((state) => state.metrics?.measuredTicks ?? 0);
  const runsEarlierMethod = useLab((state) => state.metrics?.lanes.some((lane) => lane.runsEarlierMethod));
  const untimedMessage = runsEarlierMethod ? 'not timed while a viewport runs an earlier method' : 'warming up';
  return (
    <span className="faint aside">
      {ticks > 0 ? `${ticks} ${ticks === 1 ? 'tick' : 'ticks'} measured` : untimedMessage}
    </span>
  );
}

function Agreement() {
  const metrics = useLab((state) => state.metrics);
  const hasOnlyEngines = useLab(({ scene }) =>
    scene.lanes.every(({ view, motion }) => view === 'motion' && getEngineVersion(motion)),
  );
  if (!metrics) return null;
  const { agrees, text } = describeAgreement(metrics);
  // The check covers the lab's broad phases, and says nothing about an engine's own.
  if (agrees && hasOnlyEngines) return null;
  return (
    <span className="agreement aside row" data-tone={agrees ? 'sound' : 'fault'}>
      {agrees ? <CircleCheck aria-hidden /> : <CircleX aria-hidden />}
      <Term help={TERMS.agreement}>{text}</Term>
    </span>
  );
}
