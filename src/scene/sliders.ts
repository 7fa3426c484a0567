/** A scene's `sliders`, each of which sets one numeric field of one listed body. */
import type { NumberOption } from '../support/options.ts';
import type { Scene, SceneBody, SceneSlider } from './schema.ts';

export function getSliderSpec({ label, body, field, min, max }: SceneSlider): NumberOption {
  const unit = field === 'speed' ? 'px/tick' : 'px';
  return {
    label,
    help: `The ${field} of "${body}".`,
    limits: [min, max],
    slider: [min, max],
    integer: max - min >= 10,
    unit,
  };
}

/** Speed is in pixels per tick, since that determines whether a body tunnels through a wall. */
export function getSliderValue({ bodies, tickRate }: Scene, { body: id, field }: SceneSlider): number {
  const { shape, velocity: [x, y] = [0, 0] } = bodies.find((body) => body.id === id)!;
  if (field === 'speed') return Number((Math.sqrt(x * x + y * y) / tickRate).toPrecision(12));
  return shape.type === 'box' ? shape[field] : 0;
}

/** Returns the scene's bodies with `slider` set to `value`. */
export function applySlider(scene: Scene, slider: SceneSlider, value: number): SceneBody[] {
  const previousValue = getSliderValue(scene, slider);
  return scene.bodies.map((body) => {
    if (body.id !== slider.body) return body;
    if (slider.field !== 'speed') return { ...body, shape: { ...body.shape, [slider.field]: value } };
    const [x, y] = body.velocity ?? [0, 0];
    return { ...body, velocity: [(x / previousValue) * value, (y / previousValue) * value] };
  });
}

/** Scales `original.playback.loop` so that a body which a slider has slowed travels as far as it does in `original`. */
export function scalePlayback(scene: Scene, original: Scene): Scene['playback'] {
  const { loop } = original.playback;
  const slowdownFactors = original.sliders
    .filter(({ field, label }) => field === 'speed' && scene.sliders.some((slider) => slider.label === label))
    .map((slider) => getSliderValue(original, slider) / getSliderValue(scene, slider));
  if (!loop || slowdownFactors.length === 0) return scene.playback;
  return { ...scene.playback, loop: Math.ceil(loop * Math.max(1, ...slowdownFactors)) };
}
