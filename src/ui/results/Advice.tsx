import { useEffect, useState } from 'react';
import type { LaneAdvice } from '../../advice/advise.ts';
import { formatAdvice, selectAdvisedLanes, applyRecordedInput } from '../../advice/format-advice.ts';
import type { Services } from '../../experiments/services.ts';
import { Cancelled, WorkerClient } from '../../workers/client.ts';
import { getLaneLabels } from '../../scene/lanes.ts';
import type { Lane } from '../../scene/schema.ts';
import { getErrorMessage } from '../../support/format.ts';
import { experimentWorkers } from '../../page-workers/web-workers.ts';
import { Code } from '../controls/Code.tsx';
import { LaneSwatch } from '../lanes/LaneSwatch.tsx';
import { useLabStore } from '../use-lab.ts';
import './advice.css';

/** Code that applies only to some games starts with "// If", and gets its own block and Copy button. */
const ALTERNATIVE_SEPARATOR = /\n\n(?=\/\/ If )/;

interface Row {
  lane: Lane;
  label: string;
  advice?: LaneAdvice;
  text: string;
}

/** Searches for better settings while it is mounted, on the scene as it was at mount. */
export default function Advice() {
  const { state, actions } = useLabStore();
  const [rows, setRows] = useState<Row[]>([]);
  const [appliedLaneIds, setAppliedLaneIds] = useState<number[]>([]);
  useEffect(() => {
    const worker = new WorkerClient<Services>(experimentWorkers);
    let isOpen = true;
    async function computeAdvice(): Promise<void> {
      const { scene, ticks } = applyRecordedInput(actions.getRecordedScene());
      const labels = getLaneLabels(scene.lanes);
      const lanes = selectAdvisedLanes(scene);
      const updateRow = (lane: Lane, update: Partial<Row>): void =>
        setRows((previousRows) => previousRows.map((row) => (row.lane === lane ? { ...row, ...update } : row)));
      if (!isOpen) return;
      // Playback would compete for the CPU and distort the timing.
      actions.set({ playing: false });
      setRows(lanes.map((lane) => ({ lane, label: labels[scene.lanes.indexOf(lane)], text: 'Waiting…' })));
      for (const lane of lanes) {
        updateRow(lane, { text: 'Trying settings…' });
        try {
          const advice = await worker.call((api) => api.adviseLane(scene, lane, ticks));
          updateRow(lane, { advice, text: formatAdvice(advice, ticks, lane) });
        } catch (error) {
          if (error instanceof Cancelled) return;
          updateRow(lane, { text: `No advice: ${getErrorMessage(error)}.` });
        }
      }
    }
    void computeAdvice();
    return () => {
      isOpen = false;
      worker.stop();
    };
  }, [state, actions]);

  /** Seeks to tick 0 first, so that the new settings apply to the whole run. */
  function applyAdvice({ lane, advice }: Row): void {
    actions.seek(0);
    actions.editLane(lane.id, { ...advice!.fix!.settings, label: undefined });
    actions.set({ playing: true });
    setAppliedLaneIds([...appliedLaneIds, lane.id]);
  }

  return (
    <ul className="lane-advice stack" aria-live="polite">
      {rows.map((row) => (
        <li key={row.lane.id} className="stack">
          <div className="row">
            <LaneSwatch lane={row.lane} />
            <strong className="wrapping">{row.label}</strong>
            {row.advice?.fix && (
              <button
                className="button"
                disabled={appliedLaneIds.includes(row.lane.id)}
                onClick={() => applyAdvice(row)}
              >
                {appliedLaneIds.includes(row.lane.id) ? 'Applied' : 'Apply'}
              </button>
            )}
          </div>
          <p>{row.text}</p>
          {row.advice?.fix?.code.split(ALTERNATIVE_SEPARATOR).map((code) => (
            <Code key={code} code={code} />
          ))}
          {row.advice?.setupCode && <Code code={row.advice.setupCode} />}
        </li>
      ))}
    </ul>
  );
}
