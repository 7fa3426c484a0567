import { Equal, EqualNot } from 'lucide-react';
import type { LaneHistory } from '../../live/time/history.ts';
import type { Lane } from '../../scene/schema.ts';
import { formatCount, formatGap, pluralizeNoun } from '../../support/format.ts';
import { useActions } from '../use-lab.ts';
import { useLaneMetrics, useLaneHistory } from './use-lane-metrics.ts';

/** Notes on divergence from the lane's twin (its reference lane), and on settings that changed during the run. */
export function HistoryNotes({ lane, showsTwin }: { lane: Lane; showsTwin: boolean }) {
  const { applySettingsNow } = useActions();
  const { twin, earlier } = useLaneHistory(lane) ?? {};
  const isRebuilt = useLaneMetrics(lane)?.isRebuilt && lane.view === 'structure';
  return (
    <>
      {twin && showsTwin && <DivergenceNote {...twin} />}
      {isRebuilt && (
        <p className="note earlier">
          These settings were not played up to this tick, so the structure was built afresh. Playing may give other
          counts.
        </p>
      )}
      {earlier && (
        <p className="note earlier">
          Here it still ran {earlier.ran}. You changed that at tick {formatCount(earlier.until)}.{' '}
          <button className="chip" onClick={applySettingsNow}>
            Change it from here
          </button>
        </p>
      )}
    </>
  );
}

function DivergenceNote({ label, first, count, furthest }: NonNullable<LaneHistory['twin']>) {
  if (!first && count === 0) {
    return (
      <p className="note">
        <strong className="group" data-tone="sound">
          <Equal aria-hidden /> Same as {label}, to the last bit
        </strong>
      </p>
    );
  }
  return (
    <p className="note">
      <strong className="group" data-tone="fault">
        <EqualNot aria-hidden /> Differs from {label}
      </strong>{' '}
      <span>
        {first && `First at tick ${formatCount(first.tick)}, in body ${first.name}`}
        {first && (first.distance > 0 ? `, by ${formatGap(first.distance)} px. ` : '’s velocity. ')}
        Now {pluralizeNoun(count, 'body', 'bodies')}, by up to {formatGap(furthest)} px.
      </span>
    </p>
  );
}
