import { expect, test } from 'vitest';
import { LIGHT_PALETTE, resolveColor } from '../../src/drawing/palette.ts';
import { presets } from '../../src/scene/presets.ts';
import { ScenePlayer } from '../../src/cli/scene-player.ts';
import { createTheme } from '../../src/drawing/viewport/color.ts';
import { composeViewports } from '../../src/drawing/viewport/compose.ts';
import { listLegendEntries } from '../../src/drawing/viewport/legend.ts';
import { MarkRecorder } from '../../src/drawing/viewport/mark-recorder.ts';
import { loadSceneLibraries } from '../../src/scene/lanes.ts';
import { getWalls } from '../../src/scene/setup.ts';

test.each(presets)('the legend of $name has exactly the colours that are painted', async ({ scene }) => {
  await loadSceneLibraries(scene);
  using player = new ScenePlayer({ scene }, {});
  player.advanceTo(2);
  const source = player.captureSource();
  const viewports = scene.lanes.map(({ id }) => ({ laneId: id, width: 800, height: 600 }));
  const theme = createTheme((name) => LIGHT_PALETTE[name]);
  const marks = composeViewports(new MarkRecorder(), source, getWalls(scene), viewports, theme).flat(2);
  const paintedColors = new Set(marks.map(({ color }) => color));
  const legendColors = new Set(
    listLegendEntries(source).flatMap(({ colors }) => colors.map((color) => resolveColor(color, LIGHT_PALETTE))),
  );
  // A halo has the stage's colour. A tracked body is painted over its plain colours, and outlined.
  const hasTrail = source.frame.worlds.some(({ trails }) => trails.length > 0);
  const unlistedColors = new Set([
    LIGHT_PALETTE.stage,
    ...(hasTrail ? [LIGHT_PALETTE.body, LIGHT_PALETTE.touching] : []),
  ]);
  expect([...paintedColors.difference(legendColors).difference(unlistedColors)]).toEqual([]);
  expect([...legendColors.difference(paintedColors)]).toEqual([]);
});
