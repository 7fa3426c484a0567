import { getEngineVersion } from '../../catalog/engines/versions.ts';
import type { Lane } from '../../scene/schema.ts';
import { Stage } from '../viewport/Stage.tsx';
import { LaneSwatch } from './LaneSwatch.tsx';
import { useLaneMetrics } from './use-lane-metrics.ts';

/** All lanes in one viewport, with a colour legend. */
export function OverlaidPanel({ lanes, labels }: { lanes: Lane[]; labels: string[] }) {
  return (
    <section className="lane" aria-label="All viewports">
      <ul className="overlaid-key wrap">
        {lanes.map((lane, index) => (
          <LegendEntry key={lane.id} lane={lane} label={labels[index]} />
        ))}
      </ul>
      <Stage lane={lanes[0]} label="all viewports" />
    </section>
  );
}

function LegendEntry({ lane, label }: { lane: Lane; label: string }) {
  const outcome = useLaneMetrics(lane)?.outcome;
  const engineVersion = getEngineVersion(lane.motion);
  return (
    <li className="row">
      <LaneSwatch lane={lane} />
      <strong>{label}</strong>
      {engineVersion && <span className="faint">{engineVersion}</span>}
      <span className={outcome?.tone === 'fault' ? 'warning' : 'faint'}>{outcome?.headline}</span>
    </li>
  );
}
