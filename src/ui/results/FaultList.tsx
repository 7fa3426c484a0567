import { FAULTS } from '../../detectors/faults.ts';
import { formatCount, formatNumber, pluralizeNoun } from '../../support/format.ts';
import { LaneSwatch } from '../lanes/LaneSwatch.tsx';
import { useActions, useLab } from '../use-lab.ts';
import './fault-list.css';

/** The faults of all lanes in tick order. A click seeks to the fault and shows its position. */
export function FaultList() {
  const { showFault } = useActions();
  const metrics = useLab((state) => state.metrics);
  const history = useLab((state) => state.history);
  const focusedFault = useLab((state) => state.focusedFault);
  if (!metrics || !history) return null;

  const monitoredLanes = metrics.lanes.filter(({ faults }) => faults);
  const rows = monitoredLanes
    .flatMap(({ lane, label }) =>
      (history.lanes.find(({ id }) => id === lane.id)?.faults ?? []).map((fault, index) => ({
        ...fault,
        lane,
        label,
        n: index,
      })),
    )
    .sort((a, b) => a.tick - b.tick);
  const totalCount = monitoredLanes
    .flatMap(({ faults }) => Object.values(faults!))
    .reduce((sum, count) => sum + count, 0);
  const unlistedCount = totalCount - rows.filter(({ tick }) => tick <= metrics.tick).length;
  const notes = new Set(monitoredLanes.map(({ coverage }) => coverage));
  return (
    <div className="fault-list" tabIndex={rows.length > 0 ? undefined : 0}>
      <ul>
        {rows.map(({ fault, tick, name, x, y, lane, label, n: index }) => (
          <li key={`${lane.id} ${index}`}>
            <button
              aria-current={
                focusedFault?.lane === lane.id &&
                focusedFault.tick === tick &&
                focusedFault.x === x &&
                focusedFault.y === y
              }
              title={`${FAULTS[fault].help} At ${formatNumber(x)}, ${formatNumber(y)}.`}
              onClick={() => showFault({ lane: lane.id, fault, tick, x, y })}
            >
              <span className="faint">Tick {formatCount(tick)}</span>
              <span className="wrapping">
                <strong>{FAULTS[fault].label}</strong> <span className="faint">{name}</span>
              </span>
              <span className="wrapping">
                <LaneSwatch lane={lane} /> {label}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {unlistedCount > 0 && (
        <p className="faint">{pluralizeNoun(unlistedCount, 'fault')} between the first and the latest not listed.</p>
      )}
      {rows.length === 0 &&
        [...notes].map((note) => (
          <p key={note} className="faint">
            {note}
          </p>
        ))}
    </div>
  );
}
