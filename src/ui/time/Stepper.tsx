import { ChevronLeft, ChevronRight, Pause, Play, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { countAllSteps } from '../../live/trace-steps.ts';
import { formatCount } from '../../support/format.ts';
import { Choice } from '../controls/Choice.tsx';
import { IconButton } from '../controls/IconButton.tsx';
import { Scrubber } from '../controls/Scrubber.tsx';
import { useActions, useLab, useLabStore } from '../use-lab.ts';

const RATES = [2, 10, 100, 1000, 10_000, 100_000];

/** Replaces the timeline while stepping through one tick. All lanes are at the same step index. */
export function Stepper() {
  const { setStepping } = useActions();
  const stepIndex = useLab((state) => state.stepping ?? 0);
  const lastStep = useLab(({ frame }) =>
    frame?.traceTarget === 'all'
      ? Math.max(0, ...frame.lanes.map(({ trace }) => (trace ? countAllSteps(trace) : 0)))
      : 0,
  );
  const [isRunning, setRunning] = useState(false);
  const [selectedRate, setRate] = useState<number>();
  // The default is the slowest rate that finishes the tick in 30 s.
  const rate = selectedRate ?? RATES.find((option) => 30 * option >= lastStep) ?? RATES.at(-1)!;
  useAutoStep(isRunning ? rate : 0, lastStep, setRunning);
  const goToStep = (step: number): void => {
    setRunning(false);
    setStepping(step);
  };
  return (
    <section className="timeline row" aria-label="Steps of one tick">
      <IconButton
        label={isRunning ? 'Pause the steps' : 'Play the steps'}
        icon={isRunning ? Pause : Play}
        onClick={() => {
          if (stepIndex >= lastStep) setStepping(0);
          setRunning(!isRunning);
        }}
      />
      <IconButton
        label="Previous step"
        icon={ChevronLeft}
        disabled={stepIndex === 0}
        onClick={() => goToStep(stepIndex - 1)}
      />
      <IconButton
        label="Next step"
        icon={ChevronRight}
        disabled={stepIndex >= lastStep}
        onClick={() => goToStep(stepIndex + 1)}
      />
      <Scrubber label="Step" value={stepIndex} max={lastStep} onChange={goToStep} />
      <span className="reading faint">
        step {formatCount(Math.min(stepIndex, lastStep))} of {formatCount(lastStep)}
      </span>
      <Choice
        label="Steps per second"
        value={String(rate)}
        groups={[
          { items: RATES.map((option) => ({ value: String(option), label: `${formatCount(option)} per second` })) },
        ]}
        onChange={(value) => setRate(Number(value))}
      />
      <IconButton label="Back to the timeline" icon={X} onClick={() => setStepping(null)} />
    </section>
  );
}

function useAutoStep(rate: number, lastStep: number, setRunning: (isRunning: boolean) => void): void {
  const { state, actions } = useLabStore();
  useEffect(() => {
    if (rate === 0) return undefined;
    const start = { ms: performance.now(), step: state.getState().stepping ?? 0 };
    let frameId = requestAnimationFrame(function advance() {
      if (state.getState().stepping === null) return;
      const step = Math.min(lastStep, start.step + Math.floor((rate * (performance.now() - start.ms)) / 1000));
      actions.setStepping(step);
      if (step < lastStep) frameId = requestAnimationFrame(advance);
      else setRunning(false);
    });
    return () => cancelAnimationFrame(frameId);
  }, [rate, lastStep, state, actions, setRunning]);
}
