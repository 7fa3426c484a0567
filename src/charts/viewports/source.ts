/** The inputs of a figure of viewports. */
import type { FigureOptions } from '../../drawing/figure-options.ts';
import type { ViewportState } from '../../drawing/viewport/compose.ts';
import type { Frame } from '../../live/frame.ts';
import type { LabMetrics } from '../../live/metrics.ts';

/** The state of the lab at one tick. `frame`, `metrics` and `history` must be of the same tick. */
export interface ViewportFigureSource extends ViewportState {
  frame: Frame;
  metrics: LabMetrics;
}

export interface ViewportFigureOptions extends FigureOptions {
  /** The ids of the lanes to draw. Defaults to all. A subset of overlaid lanes is drawn in separate viewports. */
  laneIds?: readonly number[];
  /** Defaults to true. */
  hasLegend?: boolean;
}
