/** The metrics in a lane's header. */
import type { Lane } from '../../scene/schema.ts';
import { isDeterminismScene } from '../../store/state.ts';
import { pluralizeNoun } from '../../support/format.ts';
import { Term } from '../controls/Hint.tsx';
import { useLab } from '../use-lab.ts';
import { useLaneMetrics, useLaneHistory } from './use-lane-metrics.ts';

/** The legend of a narrow-phase view. It is hidden while a body is selected, which has its own legend. */
export function ContactLegend({ lane }: { lane: Lane }) {
  const counts = useLaneMetrics(lane)?.counts;
  const hasSelection = useLab((state) => state.selected !== null);
  return (
    <div className="main-option row">
      {counts && !hasSelection && (
        <p className="key wrap">
          <span className="key-contact">{pluralizeNoun(counts.contacts, 'contact')}, with normals</span>
          <span className="key-alarm">{pluralizeNoun(counts.shapeTests - counts.contacts, 'box pair')} rejected</span>
        </p>
      )}
    </div>
  );
}

export function StateHash({ lane }: { lane: Lane }) {
  const hash = useLaneHistory(lane)?.hash;
  const isShown = useLab((state) => state.layers.hashes || isDeterminismScene(state));
  if (!hash || !isShown) return null;
  return (
    <span className="hash faint">
      <Term help={`State hash ${hash}. It is the same for worlds whose bodies are the same to the last bit.`}>
        {hash.slice(0, 8)}
      </Term>
    </span>
  );
}
