import { USER_MOTION } from '../../catalog/motion-options.ts';
import { getLaneMarks } from '../../scene/lanes.ts';
import type { Lane } from '../../scene/schema.ts';
import { USER_BROAD_PHASE } from '../../scene/vocabulary.ts';
import { hasUntrustedCode } from '../../store/algorithm.ts';
import { useActions, useLab } from '../use-lab.ts';
import { useLaneMetrics } from './use-lane-metrics.ts';

const MARK_LABELS = { missed: 'Missed pair', extra: 'Extra pair', repeated: 'Repeated pair' };
const MAX_LISTED_MARKS = 3;
const LINK_STYLE = {
  color: 'var(--accent)',
  textDecoration: 'underline',
} as const;

/** Lists the scene's marked pairs, and links to the user code if it is suspended. */
export function UserCodeNotes({ lane }: { lane: Lane }) {
  const scene = useLab((state) => state.scene);
  const suspended = useLaneMetrics(lane)?.suspended;
  const suspensionReason = (lane.broadPhase === USER_BROAD_PHASE || lane.motion === USER_MOTION) && suspended;
  const marks = getLaneMarks(scene, lane);
  if (!suspensionReason && marks.length === 0) return null;
  return (
    <p className="key wrap">
      {marks.slice(0, MAX_LISTED_MARKS).map(({ pair, as }, index) => (
        <span key={index} className="key-bad">
          {MARK_LABELS[as]}: {pair.map((id) => scene.bodies[id]?.id ?? `body ${id}`).join(' and ')}
        </span>
      ))}
      {suspensionReason && <CodeLink />}
    </p>
  );
}

export function CodeLink() {
  const { set } = useActions();
  const isUntrusted = useLab(hasUntrustedCode);
  return (
    <button style={LINK_STYLE} onClick={() => set({ screen: 'code' })}>
      {isUntrusted ? 'This scene’s code has not been run. Read it' : 'Open the code'}
    </button>
  );
}
