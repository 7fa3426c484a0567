/** Selects the lanes and the input to advise on, and formats the advice. */
import type { Lane, Scene } from '../scene/schema.ts';
import { formatMsPair, formatList, pluralizeNoun } from '../support/format.ts';
import { FAULT_NAMES, FAULTS } from '../detectors/faults.ts';
import type { LaneAdvice } from './advise.ts';
import { quoteSettings } from './settings-fixes.ts';

/** The ticks simulated after the last input event, in a scene that does not loop. */
const DEFAULT_TICKS = 120;

/** The lanes in a motion view, or all if there is none. */
export function selectAdvisedLanes({ lanes }: Scene): Lane[] {
  const motionLanes = lanes.filter(({ view }) => view === 'motion');
  return motionLanes.length > 0 ? motionLanes : lanes;
}

/** Returns the scene with the user's recorded keys as its scripted input, and the number of ticks to simulate. */
export function applyRecordedInput(scene: Scene): { scene: Scene; ticks: number } {
  const { recording, playback, footage } = scene;
  const keys = recording?.events.filter((event) => 'hold' in event) ?? [];
  const input = keys.length > 0 ? [...scene.input.filter(({ tick }) => tick < keys[0].tick), ...keys] : scene.input;
  const sceneTicks = footage?.frames.length ?? playback.loop ?? (input.at(-1)?.tick ?? 0) + DEFAULT_TICKS;
  return {
    scene: { ...scene, input, recording: undefined },
    ticks: Math.max(sceneTicks, keys.length > 0 ? recording!.ticks : 0),
  };
}

/** The text ends with the engine's deviations from the scene, under the fix if there is one. */
export function formatAdvice(advice: LaneAdvice, ticks: number, lane: Lane): string {
  const versionNote = advice.engineVersion ? [`This was run with ${advice.engineVersion}.`] : [];
  return [describeFinding(advice, ticks, lane), ...versionNote, ...(advice.fix ?? advice).remarks].join(' ');
}

function describeFinding({ faults, fix, why }: LaneAdvice, ticks: number, lane: Lane): string {
  if (!faults) return why ?? '';
  const faultTexts = FAULT_NAMES.filter((name) => faults[name] > 0).map(
    (name) => `${faults[name]} ${FAULTS[name].label.toLowerCase()}`,
  );
  if (faultTexts.length === 0) return `No fault in ${pluralizeNoun(ticks, 'tick')}, from the scene’s own start.`;
  const summary = `In ${pluralizeNoun(ticks, 'tick')}: ${formatList(faultTexts)}.`;
  if (!fix) return `${summary} ${why}`;
  const [after, before] = formatMsPair(fix.msAfter, fix.msBefore);
  const cost = fix.msBefore > 0 && fix.msAfter > 0 ? ` A tick then takes ${after}, against ${before} now.` : '';
  return `${summary} With ${quoteSettings(lane.motion, fix.settings)} there is none, from this start or from ${pluralizeNoun(fix.starts, 'other')}.${cost}`;
}
