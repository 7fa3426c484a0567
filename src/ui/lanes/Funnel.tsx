import { Fragment } from 'react';
import { getEngineVersion } from '../../catalog/engines/versions.ts';
import { USER_MOTION } from '../../catalog/motion-options.ts';
import { formatLaneMemory, formatLaneTime, listCountStages } from '../../charts/format-metrics.ts';
import { PHASES } from '../../live/phases.ts';
import type { Lane } from '../../scene/schema.ts';
import { isDrawerVisible } from '../../store/state.ts';
import { formatCount, formatCompactCount } from '../../support/format.ts';
import { Term } from '../controls/Hint.tsx';
import { TERMS } from '../terms.ts';
import { useLab } from '../use-lab.ts';
import { useLaneMetrics } from './use-lane-metrics.ts';

/** A viewport's footer: the count at each pipeline stage in the last tick, and the lane's median time. */
export function Funnel({ lane }: { lane: Lane }) {
  const metrics = useLab((state) => state.metrics);
  const hasTiles = useLab((state) => state.scene.tiles !== undefined);
  const laneMetrics = useLaneMetrics(lane);
  // A motion lane shows counts only if the lesson or the user requests them, or if it runs user code.
  const areCountsRequested = useLab((state) => isDrawerVisible(state) || state.scene.lesson?.about === 'counts');
  const engineVersion = lane.view === 'motion' ? getEngineVersion(lane.motion) : undefined;
  if (lane.view === 'motion' && !areCountsRequested && lane.motion !== USER_MOTION && !laneMetrics?.suspended)
    return engineVersion && <div className="lane-foot engine-version row faint">{engineVersion}</div>;
  if (!metrics || !laneMetrics) return <div className="lane-foot row faint" />;
  const { counts, phase, suspended } = laneMetrics;
  const stages = listCountStages(laneMetrics, hasTiles);
  const [bodyTests, nodeTests, visits, repairs] = [
    counts.bodyTests,
    counts.nodeTests,
    counts.visits,
    counts.repairs,
  ].map(formatCount);
  const testBreakdown = `\nAgainst bodies: ${bodyTests}\nAgainst tree nodes: ${nodeTests}\nCells or nodes visited: ${visits}\nSwaps or leaves put back: ${repairs}`;
  const [update, search] = [laneMetrics.update, laneMetrics.search].map((timing) =>
    formatLaneTime(laneMetrics, metrics, timing?.medianMs ?? NaN),
  );
  const timeBreakdown =
    phase === 'broad' ? `\nUpdate: ${update}\nSearch: ${search}\nMemory: ${formatLaneMemory(laneMetrics)}` : '';
  return (
    <div className="lane-foot row faint">
      {engineVersion && !suspended && <span className="engine-version">{engineVersion}</span>}
      <p className="funnel row">
        {suspended ??
          stages.map(({ name, label }, index) => (
            <Fragment key={name}>
              {index > 0 && <span aria-hidden>→</span>}
              <Term help={name === 'boxTests' ? `${TERMS[name]}${testBreakdown}` : TERMS[name]}>
                <b data-count={name}>{formatCompactCount(counts[name])}</b> {label}
              </Term>
            </Fragment>
          ))}
      </p>
      {(laneMetrics.timing || phase !== 'motion') && (
        <Term help={`${PHASES[phase].label} only. ${TERMS.median}${timeBreakdown}`}>
          <b>{formatLaneTime(laneMetrics, metrics)}</b>
        </Term>
      )}
    </div>
  );
}
