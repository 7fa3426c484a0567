import { renderEmptyChart } from '../../charts/experiments/empty-chart.ts';
import { formatTitle } from '../../charts/experiments/method.ts';
import { describeDuration, describeMeasurement } from '../../charts/experiments/plan-summary.ts';
import { getColor } from '../../charts/experiments/style.ts';
import { listParticipants } from '../../experiments/forecast.ts';
import { getAxes, getKind } from '../../experiments/kinds.ts';
import { useLab } from '../use-lab.ts';
import { ResultCard } from './ResultCard.tsx';
import { useExperimentSetup } from './use-experiments.ts';

/** Shows what Run will give, until there is a result. */
export function Preview({ isRunning, foldHeight }: { isRunning: boolean; foldHeight: number }) {
  const scene = useLab((state) => state.scene);
  const { plan, blockingReason } = useExperimentSetup();
  if (blockingReason) return <p className="experiments-blocked card">{blockingReason}</p>;
  const experiment = { plan, scene };
  const hasRows = getAxes(experiment).length === 0;
  const facts = (
    <dl className="preview-facts">
      <dt>Scene</dt>
      <dd>
        {getKind(plan).firesBullets
          ? 'Its own, with square bullets and one static wall. The open scene gives only the options of its methods.'
          : `${scene.title}, with its current settings and seed ${scene.seed}.`}
      </dd>
      {!hasRows && <dt>Algorithms</dt>}
      {!hasRows && (
        <dd>
          <ul className="wrap">
            {listParticipants(experiment).map(({ id, label }) => (
              <li key={label} className="group">
                <span className="swatch" style={{ background: getColor({ id }) }} /> {label}
              </li>
            ))}
          </ul>
        </dd>
      )}
      <dt>Duration</dt>
      <dd>{describeDuration(experiment)}</dd>
    </dl>
  );
  return (
    <ResultCard
      className="experiment-preview"
      title={formatTitle(experiment)}
      tools={<span className="faint">{isRunning ? 'warming up' : 'not run yet'}</span>}
      lead={describeMeasurement(experiment)}
      renderChart={(width, maxHeight) => [renderEmptyChart(experiment, document, width, maxHeight)]}
      aside={facts}
      foldHeight={foldHeight}
    />
  );
}
