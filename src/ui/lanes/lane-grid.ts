import type { CSSProperties } from 'react';
import { getEngineVersion } from '../../catalog/engines/versions.ts';
import { computeViewportLayout } from '../../drawing/viewport/layout.ts';
import type { Bounds } from '../../kit/geometry/shapes.ts';
import type { Lane } from '../../scene/schema.ts';
import { computeGridTracks } from '../grid-tracks.ts';
import type { Size } from '../use-size.ts';

/**
 * In px: the typical height of a panel's header plus its footer, or plus a motion lane's notes. They are constants
 * because measured heights change during playback, which would rearrange the viewports.
 */
const CHROME_HEIGHT = 56;
const MOTION_CHROME_HEIGHT = 68;
const ENGINE_CHROME_HEIGHT = 100;
/** In an area under `NARROW_WIDTH`, an engine's version and remarks and the wrapped notes take this height. */
const NARROW_ENGINE_CHROME_HEIGHT = 120;
const NARROW_WIDTH = 560;
/** In px: the width at which a header and a footer still show all their values. */
const MIN_PANEL_WIDTH = 290;

interface LaneGrid {
  /** The custom properties of the `.lanes` grid. */
  style: CSSProperties;
  /** The number of grid tracks that each lane spans. */
  spans: number[];
}

function estimateChromeHeight(lanes: Lane[], { width }: Size): number {
  if (lanes.some(({ motion }) => getEngineVersion(motion)))
    return width < NARROW_WIDTH ? NARROW_ENGINE_CHROME_HEIGHT : ENGINE_CHROME_HEIGHT;
  return lanes.some(({ view }) => view === 'motion') ? MOTION_CHROME_HEIGHT : CHROME_HEIGHT;
}

/** Expresses the viewport layout as a CSS grid. */
export function computeLaneGrid(lanes: Lane[], size: Size, [minX, minY, maxX, maxY]: Bounds): LaneGrid {
  const aspectRatio = (maxX - minX) / (maxY - minY);
  const chromeHeight = estimateChromeHeight(lanes, size);
  const { rowLengths } = computeViewportLayout({
    ...size,
    viewportCount: lanes.length,
    chromeHeight,
    aspectRatio,
    minCellWidth: MIN_PANEL_WIDTH,
  });
  const { trackCount, spans } = computeGridTracks(rowLengths);
  return { style: { '--tracks': trackCount, '--aspect': aspectRatio } as CSSProperties, spans };
}
