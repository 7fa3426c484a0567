import { KINDS, getStage } from '../../experiments/kinds.ts';
import { Segments } from '../controls/Segments.tsx';
import { useSingleColumn } from '../use-single-column.ts';
import { useSize } from '../use-size.ts';
import { Findings } from './Findings.tsx';
import { Preview } from './Preview.tsx';
import { ScenePicker } from './ScenePicker.tsx';
import { Setup } from './Setup.tsx';
import { useExperimentActions, useExperiments } from './use-experiments.ts';
import './experiments.css';

export default function Experiments() {
  const { set } = useExperimentActions();
  const kind = useExperiments((state) => state.kind);
  const result = useExperiments((state) => state.results[kind]);
  const pinned = useExperiments((state) => state.pinned[kind]);
  const isRunning = useExperiments((state) => state.running?.kind === kind);
  // Compared by value, because after a reload the pinned and the latest result are separate objects.
  const isPinned = result !== undefined && JSON.stringify(result.trials) === JSON.stringify(pinned?.trials);
  // Times from different stages are not comparable.
  const isComparable = result && pinned && getStage(pinned.plan) === getStage(result.plan);
  const finishedStatus = isPinned ? 'pinned' : 'latest';
  const status = isRunning ? 'running' : finishedStatus;
  const [bodyRef, bodySize] = useSize();
  // In a single column the whole page scrolls, and the body grows with its content.
  const foldHeight = useSingleColumn() ? Infinity : bodySize.height;
  return (
    <section className="view" aria-label="Experiments">
      <div className="experiments-head row wrap head">
        <ScenePicker />
        <Segments label="Experiment" value={kind} choices={KINDS} onChange={(next) => set({ kind: next })} />
        <p className="experiment-help faint">{KINDS[kind].help}</p>
        <Setup />
      </div>
      <div className="experiments-body stack" ref={bodyRef}>
        {result ? (
          <Findings
            key={kind}
            result={result}
            pinned={isComparable && !isPinned ? pinned : undefined}
            status={status}
            foldHeight={foldHeight}
          />
        ) : (
          <Preview isRunning={isRunning} foldHeight={foldHeight} />
        )}
        {pinned && !isPinned && <Findings result={pinned} status="pinned" foldHeight={foldHeight} />}
      </div>
    </section>
  );
}
