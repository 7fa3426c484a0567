/** The `render` command: a figure or an animation of a scene's viewports. */
import { GifEncoder, validateGifSize } from '../charts/animation/gif-encoder.ts';
import { scheduleFrames } from '../charts/animation/schedule.ts';
import { PNG_SCALE } from '../charts/svg-page.ts';
import { collectFigureContent } from '../charts/viewports/content.ts';
import { renderViewportFigure } from '../charts/viewports/figure.ts';
import { DEFAULT_VIEWPORT_FIGURE_WIDTH, planViewportFigure } from '../charts/viewports/plan.ts';
import type { ViewportFigureOptions } from '../charts/viewports/source.ts';
import type { FigureOptions } from '../drawing/figure-options.ts';
import { getLaneLabels } from '../scene/lanes.ts';
import type { Scene } from '../scene/schema.ts';
import { formatCount } from '../support/format.ts';
import { InputError } from '../support/input-error.ts';
import type { LevelFlags } from './level-flags.ts';
import { withScene } from './load-scene.ts';
import { clearProgress, EXIT_CHECK_FAILED, printError, printJson, printProgress } from './output.ts';
import { ScenePlayer } from './scene-player.ts';
import { chooseMovement, getSkipReason, type MovementFlags, type Playable } from './user-movement.ts';
import { checkWritable, matchOutputFormat, writeOutputFile } from './write-file.ts';

const RENDER_FORMATS = ['svg', 'png', 'gif'] as const;
const DEFAULT_PLAYBACK_SECONDS = 3;

export interface RenderFlags extends FigureOptions, MovementFlags, LevelFlags {
  out: string;
  ticks?: number;
  from?: number;
  speed?: number;
  /** Indices into the scene's lanes. */
  lane?: number[];
  json?: boolean;
}

interface Rendering {
  content: string | Uint8Array;
  width: number;
  height: number;
  frameCount: number;
  /** The SVG of the last frame. */
  svg: string;
  /** One message for each lane whose simulation stopped. */
  failures: string[];
}

export async function runRenderCommand(source: string, flags: RenderFlags): Promise<void> {
  const format = matchOutputFormat(flags.out, RENDER_FORMATS);
  if (format !== 'gif' && (flags.from !== undefined || flags.speed !== undefined))
    throw new InputError(`--from and --speed are for a .gif, but --out is a .${format}`);
  const withMovement = await chooseMovement(flags);
  await withScene(source, flags, async (scene) => renderScene(await withMovement(scene), format, flags), {
    skipSwarm: true,
  });
}

async function renderScene(playable: Playable, format: (typeof RENDER_FORMATS)[number], flags: RenderFlags) {
  // The scene's files are known only now.
  checkWritable(flags.out);
  const { title, width, height, theme } = flags;
  const options = { title, width, height, theme, laneIds: selectLaneIds(playable, flags.lane) };
  if (format === 'png' && width === undefined && height === undefined)
    options.width = PNG_SCALE * DEFAULT_VIEWPORT_FIGURE_WIDTH;
  const endTick = flags.ticks ?? getDefaultEndTick(playable.scene, flags);
  let rendering: Rendering;
  try {
    if (format === 'gif') rendering = await renderAnimation(playable, options, { ...flags, endTick });
    else rendering = renderStill(playable, options, endTick);
  } finally {
    clearProgress();
  }
  if (format !== 'svg') {
    const { toPng, warnOfMissingGlyphs } = await import('./png.ts');
    if (format === 'png') rendering.content = toPng(rendering.svg, 1);
    warnOfMissingGlyphs(rendering.svg);
  }
  writeOutputFile(flags.out, rendering.content);
  if (flags.json)
    printJson({ ticks: endTick, width: rendering.width, height: rendering.height, frames: rendering.frameCount });
  for (const failure of rendering.failures) printError(`failed: ${failure}`);
  if (rendering.failures.length > 0) process.exitCode = EXIT_CHECK_FAILED;
}

function getDefaultEndTick(
  { recording, playback, tickRate, inspect }: Scene,
  { from = 0, speed }: RenderFlags,
): number {
  const sceneEndTick = recording?.ticks || playback.loop;
  if (sceneEndTick !== undefined && sceneEndTick > from) return sceneEndTick;
  // Such a scene is about the initial positions of its pair.
  if (inspect) return from;
  return from + Math.ceil(DEFAULT_PLAYBACK_SECONDS * tickRate * (speed ?? playback.speed));
}

/** A lane whose code is not run is an error if `indices` names it, and is otherwise left out with a note. */
function selectLaneIds({ scene, movement }: Playable, indices: number[] | undefined): number[] {
  const labels = getLaneLabels(scene.lanes);
  const invalidIndex = indices?.find((index) => index >= labels.length);
  if (invalidIndex !== undefined) {
    const choices = labels.map((label, index) => `${index} (${label})`).join(', ');
    throw new InputError(`--lane ${invalidIndex}: expected one of ${choices}`);
  }
  return (indices ?? [...labels.keys()]).flatMap((index) => {
    const reason = getSkipReason(scene.lanes[index], movement, 'render');
    if (!reason) return scene.lanes[index].id;
    if (indices) throw new InputError(`--lane ${index}: ${labels[index]} cannot be drawn, as ${reason}`);
    printError(`note: ${labels[index]} is left out, as ${reason}`);
    return [];
  });
}

function renderStill(playable: Playable, options: ViewportFigureOptions, tick: number): Rendering {
  using player = new ScenePlayer(playable, options);
  player.advanceTo(tick);
  const source = player.captureSource();
  const plan = planViewportFigure(source, options);
  const svg = renderViewportFigure(source, options, plan);
  return { content: svg, svg, width: plan.width, height: plan.height, frameCount: 1, failures: player.listFailures() };
}

/** The scene is played twice: first to find a layout that has room for every frame, and then to draw. */
async function renderAnimation(
  playable: Playable,
  options: ViewportFigureOptions,
  { from: startTick = 0, endTick, speed }: RenderFlags & { endTick: number },
): Promise<Rendering> {
  if (startTick > endTick) throw new InputError(`--from ${startTick}: expected at most --ticks, which is ${endTick}`);
  const frames = scheduleFrames(playable.scene, { startTick, endTick }, speed);
  const plan = planAnimation(
    playable,
    options,
    frames.map(({ tick }) => tick),
  );
  const { toPixels } = await import('./png.ts');
  const encoder = new GifEncoder(plan.width, plan.height);
  using player = new ScenePlayer(playable, options);
  player.advanceTo(startTick);
  let svg = '';
  for (const [index, { tick, delayMs }] of frames.entries()) {
    printProgress({ share: index / frames.length, doing: `frame ${index + 1} of ${formatCount(frames.length)}` });
    player.timeline.runTo(tick);
    svg = renderViewportFigure(player.captureSource(), options, plan);
    encoder.addFrame(toPixels(svg), delayMs);
  }
  const { width, height } = plan;
  return { content: encoder.finish(), svg, width, height, frameCount: frames.length, failures: player.listFailures() };
}

function planAnimation(playable: Playable, options: ViewportFigureOptions, ticks: number[]) {
  using player = new ScenePlayer(playable, options);
  const firstSource = player.captureSource();
  const { width, height } = planViewportFigure(firstSource, options);
  validateGifSize(width, height);
  const contents = ticks.map((tick) => {
    player.advanceTo(tick, ticks.at(-1));
    return collectFigureContent(player.captureSource(), options);
  });
  return planViewportFigure(firstSource, options, contents);
}
