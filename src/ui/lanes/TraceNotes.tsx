import type { Frame, LaneFrame } from '../../live/frame.ts';
import { listPairedBodies } from '../../live/neighbourhood.ts';
import { formatStepCaption } from '../../charts/step-caption.ts';
import { countStoredSteps, countAllSteps, countSteps } from '../../live/trace-steps.ts';
import type { Lane } from '../../scene/schema.ts';
import { formatCount, pluralizeNoun } from '../../support/format.ts';
import { useLab } from '../use-lab.ts';
import { useLaneMetrics } from './use-lane-metrics.ts';

interface TraceProps {
  lane: Lane;
  frame: Frame;
  laneFrame: LaneFrame;
}

export function TraceNotes(props: TraceProps) {
  return props.frame.traceTarget === 'all' ? <StepCaption {...props} /> : <BodyLegend {...props} />;
}

/** The test and pair counts of the selected body in this lane. */
function BodyLegend({ lane, frame, laneFrame }: TraceProps) {
  const world = frame.worlds[laneFrame.world];
  const i = world.id.indexOf(Number(frame.traceTarget));
  if (i < 0) return <p className="key wrap">The body is not in this tick.</p>;
  if (lane.view === 'contacts') {
    const partners = listPairedBodies(world, i);
    const contacts = partners.filter(({ touches }) => touches).length;
    return (
      <p className="key wrap">
        <span className="key-good">{pluralizeNoun(contacts, 'contact')}</span>
        <span className="key-bad">{pluralizeNoun(partners.length - contacts, 'box pair')} rejected</span>
      </p>
    );
  }
  if (!laneFrame.trace) return <p className="key wrap">This algorithm does not show its search.</p>;
  const { tests, bodyTests, pairs, keptPairs } = countSteps(laneFrame.trace);
  return (
    <p className="key wrap">
      <span className="key-good">{pluralizeNoun(pairs, 'pair')}</span>
      <span className="key-bad">{pluralizeNoun(bodyTests - (pairs - keptPairs), 'wasted test')}</span>
      {tests > bodyTests && <span className="key-place">{pluralizeNoun(tests - bodyTests, 'node test')}</span>}
    </p>
  );
}

/** Describes the current step of this lane's trace. */
function StepCaption({ lane, frame, laneFrame: { trace } }: TraceProps) {
  const scene = useLab((state) => state.scene);
  const stepIndex = useLab((state) => state.stepping ?? 0);
  const strategy = useLaneMetrics(lane)?.settings.strategy;
  if (!trace) return <p className="key wrap">Only a built-in broad phase has steps to show.</p>;
  const [totalSteps, storedSteps] = [countAllSteps(trace), countStoredSteps(trace)];
  const { tests, pairs } = countSteps(trace, stepIndex);
  const isDone = stepIndex >= totalSteps;
  const caption =
    stepIndex === 0 && !isDone
      ? 'Nothing done yet. Drag the slider, or play the steps.'
      : formatStepCaption({ scene, frame, lane, strategy }, stepIndex);
  return (
    <div className="step-caption wrap">
      <strong className={isDone ? 'success' : undefined}>{caption}</strong>
      <span className="faint">
        {stepIndex > storedSteps && storedSteps < totalSteps && 'over '}
        <b data-running="tests">{formatCount(tests)}</b> AABB tests, <b data-running="pairs">{formatCount(pairs)}</b>{' '}
        {pairs === 1 ? 'pair' : 'pairs'}
      </span>
      <progress max={totalSteps || 1} value={Math.min(stepIndex, totalSteps)} aria-label="Share of its steps made" />
    </div>
  );
}
