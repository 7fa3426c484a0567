/** Controls that edit the scene. An embed shows only those that its lesson mentions. */
import { JOB_OPTIONS } from '../scene/jobs.ts';
import { GRAVITY, GENERATOR_PARAMETERS } from '../scene/generator-parameters.ts';
import { isMentionedInLesson } from '../scene/lesson.ts';
import { findPreset } from '../scene/presets.ts';
import type { Generator, SceneSlider } from '../scene/schema.ts';
import { scalePlayback, getSliderSpec, getSliderValue, applySlider } from '../scene/sliders.ts';
import { hasSources } from '../scene/sources.ts';
import type { OptionSpec } from '../support/options.ts';
import { Check } from './controls/Check.tsx';
import { ChoiceField } from './controls/Choice.tsx';
import { NumberSlider } from './controls/NumberSlider.tsx';
import { useActions, useLab } from './use-lab.ts';
import { loadOnRender } from './controls/load-on-render.tsx';

const SourceSliders = loadOnRender(() => import('./SourceSliders.tsx'));

export function JobOptions() {
  const { amendScene } = useActions();
  const job = useLab((state) => state.scene.job);
  if (!job) return null;
  return (
    <section className="stack" aria-labelledby="job-heading">
      <h2 id="job-heading">Queries</h2>
      {Object.entries<OptionSpec>(JOB_OPTIONS[job.type]).map(([name, spec]) => {
        const onChange = (value: number | string): void => amendScene({ job: { ...job, [name]: value } });
        return 'choices' in spec ? (
          <ChoiceField key={name} spec={spec} value={String(job[name])} onChange={onChange} />
        ) : (
          <NumberSlider key={name} spec={spec} value={Number(job[name])} onChange={onChange} />
        );
      })}
    </section>
  );
}

export function SceneSliders() {
  const { editScene } = useActions();
  const scene = useLab((state) => state.scene);
  const original = useLab(({ preset, openedScene }) => findPreset(preset ?? '')?.scene ?? openedScene);
  const { generator, sliders } = scene;
  const hasSourceControls = hasSources(scene) || Boolean(scene.layers?.length);
  if (!generator && sliders.length === 0 && !hasSourceControls) return null;
  function handleSliderChange(slider: SceneSlider, value: number): void {
    const bodies = applySlider(scene, slider, value);
    const playback = slider.field === 'speed' ? scalePlayback({ ...scene, bodies }, original) : scene.playback;
    editScene({ bodies, playback }, slider.label);
  }
  return (
    <section className="stack" aria-labelledby="knobs-heading">
      <h2 id="knobs-heading">Scene</h2>
      {sliders.map((slider, index) => (
        <NumberSlider
          key={index}
          spec={getSliderSpec(slider)}
          value={getSliderValue(scene, slider)}
          onChange={(value) => handleSliderChange(slider, value)}
        />
      ))}
      {hasSourceControls && <SourceSliders />}
      {generator && <GeneratorSliders generator={generator} />}
    </section>
  );
}

function GeneratorSliders({ generator }: { generator: Generator }) {
  const { editScene } = useActions();
  const scene = useLab((state) => state.scene);
  const isEmbedded = useLab((state) => state.isEmbedded);
  const parameters = Object.entries(GENERATOR_PARAMETERS);
  const lessonParameters = parameters.filter(([, { label }]) => isMentionedInLesson(scene, label));
  // Parameters that the lesson mentions come first, so that they are visible without scrolling.
  const parameterSliders = (isEmbedded ? lessonParameters : [...new Set([...lessonParameters, ...parameters])]).map(
    ([name, spec]) => {
      const value = generator[name as keyof typeof GENERATOR_PARAMETERS];
      const onChange = (next: number) => editScene({ generator: { ...generator, [name]: next } }, name);
      return value !== undefined && <NumberSlider key={name} spec={spec} value={value} onChange={onChange} />;
    },
  );
  if (isEmbedded) return parameterSliders;
  const { gravity, response } = scene;
  return (
    <>
      {parameterSliders}
      <NumberSlider
        spec={GRAVITY}
        value={gravity[1]}
        onChange={(y) => editScene({ gravity: [gravity[0], y] }, 'gravity')}
      />
      <Check
        label="Bodies pass through"
        help="Contacts are found but not answered: pure detection."
        checked={response === 'none'}
        onChange={(isPassThrough) => editScene({ response: isPassThrough ? 'none' : 'impulse' })}
      />
    </>
  );
}
