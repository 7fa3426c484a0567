import { getEngineVersion } from '../../catalog/engines/versions.ts';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { PropsWithChildren } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { USER_MOTION } from '../../catalog/motion-options.ts';
import { formatRecall } from '../../charts/format-metrics.ts';
import type { Outcome } from '../../monitor/outcome.ts';
import type { Lane } from '../../scene/schema.ts';
import { createLazyComponent } from '../lazy-component.tsx';
import { useLab, useThrottledFrame } from '../use-lab.ts';
import { CodeLink, UserCodeNotes } from './UserCodeNotes.tsx';
import { HistoryNotes } from './HistoryNotes.tsx';
import { getDisplayedOutcome } from './displayed-outcome.ts';
import { useLaneMetrics, useLaneHistory } from './use-lane-metrics.ts';

const TraceNotes = createLazyComponent('The search', async () => (await import('./TraceNotes.tsx')).TraceNotes);

const TONE_ICONS = { fault: CircleX, sound: CircleCheck, pending: CircleDashed };

/** The movement check is stricter than the detectors, so on its counterexample "no fault" would be misleading. */
const COUNTEREXAMPLE_OUTCOME: Outcome = {
  tone: 'pending',
  headline: 'The moves that the check found',
  detail: 'Compare where the box ends with the other viewport.',
};

/** The notes between a viewport's header and its canvas. */
export function LaneNotes({ lane }: { lane: Lane }) {
  const frame = useThrottledFrame();
  const laneFrame = frame?.lanes.find(({ id }) => id === lane.id);
  if (!frame || !laneFrame) return null;
  // A motion lane has no trace, so it keeps showing its outcome while a body is selected.
  const isTraced = frame.traceTarget !== null && lane.view !== 'motion';
  const engineVersion = getEngineVersion(lane.motion);
  return (
    <>
      {engineVersion && <EngineNotes lane={lane} version={engineVersion} />}
      {isTraced ? <TraceNotes lane={lane} frame={frame} laneFrame={laneFrame} /> : <ViewNotes lane={lane} />}
      <HistoryNotes lane={lane} showsTwin={!isTraced} />
    </>
  );
}

/** In a motion view, whose footer has the version, the engine's deviations from the scene. Otherwise its version. */
function EngineNotes({ lane, version }: { lane: Lane; version: string }) {
  const metrics = useLaneMetrics(lane);
  const text = lane.view === 'motion' ? metrics?.remarks.join(' ') : version;
  return text && <p className="note remarks">{text}</p>;
}

function ViewNotes({ lane }: { lane: Lane }) {
  const metrics = useLaneMetrics(lane);
  const hasTwin = Boolean(useLaneHistory(lane)?.twin);
  const isCounterexample = useLab((state) => state.scene.marks !== undefined);
  const outcome = useLab(useShallow((state) => getDisplayedOutcome(state, lane.id)));
  if (!metrics) return null;
  const { counts, suspended } = metrics;
  const isUserMotion = lane.motion === USER_MOTION;
  if (lane.view === 'contacts') return null;
  if (metrics.job?.isApproximate) {
    return (
      <p className="key wrap">
        <strong>{formatRecall(counts.recall)} recall</strong>
        <span className="key-alarm">true neighbours missed</span>
      </p>
    );
  }
  if (lane.view !== 'motion') return <UserCodeNotes lane={lane} />;
  return (
    <>
      {metrics.status.length > 0 && (
        <p className="game-status wrap">
          {metrics.status.map((text, index) => (
            <span key={index}>{text}</span>
          ))}
        </p>
      )}
      {outcome && !hasTwin && (metrics.hasTrail || outcome.tone === 'fault' || (isUserMotion && suspended)) && (
        <OutcomeBanner
          {...(isUserMotion && isCounterexample && !suspended && outcome.tone !== 'fault'
            ? COUNTEREXAMPLE_OUTCOME
            : outcome)}
        >
          {isUserMotion && suspended && <CodeLink />}
        </OutcomeBanner>
      )}
    </>
  );
}

function OutcomeBanner({ tone, headline, detail, children }: PropsWithChildren<Outcome>) {
  const Icon = TONE_ICONS[tone];
  return (
    <p className="note outcome">
      <strong className="group" data-tone={tone}>
        <Icon aria-hidden />
        {headline}
      </strong>{' '}
      {detail && <span>{detail}</span>} {children}
    </p>
  );
}
