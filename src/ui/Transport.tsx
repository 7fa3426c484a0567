import { Pause, Play, RotateCcw, StepForward } from 'lucide-react';
import { SPEEDS } from '../store/state.ts';
import { formatCount } from '../support/format.ts';
import { Button } from './controls/Button.tsx';
import { Choice } from './controls/Choice.tsx';
import { Term } from './controls/Hint.tsx';
import { useActions, useLab } from './use-lab.ts';

export const formatSpeed = (speed: number): string => (speed < 0.2 ? `1/${Math.round(1 / speed)}×` : `${speed}×`);

/** Restart, play, step, the playback speed and the current tick. */
export function Transport() {
  const { restart, togglePlaying, step, set } = useActions();
  const playing = useLab((state) => state.playing);
  const speed = useLab((state) => state.speed);
  const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
  return (
    <div className="group transport">
      <Button label="Restart" icon={RotateCcw} hint="Restart from tick 0 (R)" compact onClick={restart} />
      <Button
        label={playing ? 'Pause' : 'Play'}
        icon={playing ? Pause : Play}
        hint="Play or pause (Space)"
        primary
        onClick={togglePlaying}
      />
      <Button label="Step" icon={StepForward} hint="Step one tick forward (.)" compact onClick={step} />
      <Choice
        label="Playback speed"
        value={String(speed)}
        groups={[{ items: speeds.map((option) => ({ value: String(option), label: formatSpeed(option) })) }]}
        onChange={(value) => set({ speed: Number(value) })}
      />
      <Clock />
    </div>
  );
}

function Clock() {
  const tick = useLab((state) => state.metrics?.tick ?? 0);
  const percent = useLab((state) => (state.playing ? Math.max(1, Math.round(100 * state.realTimeRatio)) : 100));
  return (
    <p className="clock faint">
      <span data-testid="tick">tick {formatCount(tick)}</span>
      {percent < 85 && (
        <Term help="A tick of all the viewports takes longer than it stands for, so the scene plays slowly. No tick is skipped.">
          {percent}% speed
        </Term>
      )}
    </p>
  );
}
