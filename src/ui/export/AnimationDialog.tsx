import { useMemo, useState } from 'react';
import { scheduleFrames, type AnimationFrame } from '../../charts/animation/schedule.ts';
import { renderViewportFigure } from '../../charts/viewports/figure.ts';
import { DEFAULT_VIEWPORT_FIGURE_WIDTH, planViewportFigure } from '../../charts/viewports/plan.ts';
import { liveWorkerFactory } from '../../page-workers/web-workers.ts';
import { SPEEDS } from '../../store/state.ts';
import { formatCount, getErrorMessage, pluralizeNoun } from '../../support/format.ts';
import { Choice } from '../controls/Choice.tsx';
import { formatSpeed } from '../Transport.tsx';
import { useActions } from '../use-lab.ts';
import { chooseDefaultRange } from './animation-range.ts';
import { AnimationActions } from './AnimationActions.tsx';
import './animation.css';
import { ExportDialog } from './ExportDialog.tsx';
import { Field, FieldGroup, NumberInput } from './Field.tsx';
import { createPreview } from './figure-preview.ts';
import { useAnimationScan } from './use-animation-scan.ts';
import { usePausedLab, type PausedLab } from './use-paused-lab.ts';
import { createSizeFields, useViewportOptions } from './viewport-options.ts';
import { ViewportFields } from './ViewportFields.tsx';

const TICK_RANGE = { min: 0, max: Number.MAX_SAFE_INTEGER };

export function AnimationDialog({ onClose }: { onClose(): void }) {
  const lab = usePausedLab();
  return lab && <AnimationForm key={lab.openCount} lab={lab} onClose={onClose} />;
}

function AnimationForm({ lab, onClose }: { lab: PausedLab; onClose(): void }) {
  const { getRecordedScene } = useActions();
  const { scene } = lab;
  const [options, changeOptions] = useViewportOptions(lab, DEFAULT_VIEWPORT_FIGURE_WIDTH);
  const [range, setRange] = useState(() => chooseDefaultRange(lab));
  const [speed, setSpeed] = useState(lab.speed);
  const source = useMemo(
    () => ({ state: lab, recordedScene: getRecordedScene(), factory: liveWorkerFactory }),
    [lab, getRecordedScene],
  );
  const { frames, error: rangeError } = useMemo(() => {
    if (Number.isNaN(range.startTick + range.endTick)) return { error: 'enter the first and the last tick' };
    try {
      return { frames: scheduleFrames(scene, range, speed) };
    } catch (error) {
      return { error: getErrorMessage(error) };
    }
  }, [scene, range, speed]);
  const { result, frameCount: scannedCount, error: scanError } = useAnimationScan(source, frames, options.laneIds);

  const { preview, animation } = useMemo(() => {
    if (!frames || !result) return { preview: { error: rangeError ?? scanError } };
    const createPlan = () => planViewportFigure(lab, options, result.contents);
    const lastFrame = createPreview(options, () => renderViewportFigure(result.lastState, options, createPlan()));
    return {
      preview: lastFrame,
      animation: lastFrame.svg ? { source, frames, options, plan: createPlan() } : undefined,
    };
  }, [lab, source, frames, result, options, rangeError, scanError]);

  let summary = '';
  if (animation) summary = describeFrames(animation.frames);
  else if (frames && !preview.error)
    summary = `Replaying the scene: ${formatCount(scannedCount)} of ${pluralizeNoun(frames.length, 'frame')}`;
  const speeds = [...new Set([...SPEEDS, lab.speed])].sort((a, b) => a - b);
  return (
    <ExportDialog
      heading="Export animation"
      {...createSizeFields(
        options,
        changeOptions,
        (fitted) => planViewportFigure(lab, fitted, result?.contents).height,
      )}
      preview={preview}
      actions={<AnimationActions name={options.title || scene.title} animation={animation} summary={summary} />}
      onClose={onClose}
    >
      <FieldGroup label="Playback">
        <Field label="Ticks">
          <NumberInput
            label="First tick"
            value={range.startTick}
            {...TICK_RANGE}
            onChange={(startTick) => setRange({ ...range, startTick })}
          />
          <span aria-hidden>to</span>
          <NumberInput
            label="Last tick"
            value={range.endTick}
            {...TICK_RANGE}
            onChange={(endTick) => setRange({ ...range, endTick })}
          />
        </Field>
        <Field label="Speed">
          <Choice
            label="Speed"
            value={String(speed)}
            groups={[{ items: speeds.map((option) => ({ value: String(option), label: formatSpeed(option) })) }]}
            onChange={(value) => setSpeed(Number(value))}
          />
        </Field>
      </FieldGroup>
      <ViewportFields lanes={scene.lanes} options={options} onChange={changeOptions} />
    </ExportDialog>
  );
}

function describeFrames(frames: AnimationFrame[]): string {
  const seconds = frames.reduce((sum, { delayMs }) => sum + delayMs, 0) / 1000;
  return `${pluralizeNoun(frames.length, 'frame')}, ${seconds.toFixed(1)} s. The preview shows the last frame.`;
}
