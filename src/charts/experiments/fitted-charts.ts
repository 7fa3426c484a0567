/** Fits an experiment's charts to the height that the screen has for them. */
import type { ChartOptions } from '../chart-options.ts';
import { getExperimentControls } from './controls.ts';
import type { ResultView } from './method.ts';
import { renderInlineCharts } from './render-svg.ts';

/** A chart's height is rounded up to whole px. */
const TOLERANCE_PX = 1;
/** The fractions of the width that the fault maps may take beside the map of winners, in order of preference. */
const FAULT_MAPS_FRACTIONS = [0.64, 0.72];
/** In px. */
const MIN_WINNERS_WIDTH = 340;
const COLUMN_GAP = 16;

/**
 * Renders the charts within `maxHeight`. If their panels cannot shrink that far one above the other, maps go side by
 * side in two elements. Failing that, only the first panel is fitted, and the others follow in a second element.
 */
export function renderFittedCharts(
  view: ResultView,
  document: Document,
  width: number,
  maxHeight: number,
  shownIds?: string[],
): Element[] {
  const render = (options: ChartOptions, chartWidth = width) =>
    renderInlineCharts(view, document, chartWidth, { shownIds, ...options });
  const computeExcess = (charts: Element): number => Number(charts.getAttribute('height')) - maxHeight;
  const isFitting = (charts: Element): boolean => computeExcess(charts) <= TOLERANCE_PX;
  function renderFitted(panels?: ChartOptions['panels'], chartWidth = width): Element {
    const natural = render({ panels }, chartWidth);
    if (computeExcess(natural) <= 0) return natural;
    // The requested height omits notes and legends, whose height is known only after rendering.
    const excess = computeExcess(render({ panels, height: maxHeight }, chartWidth));
    return render({ panels, height: maxHeight - excess }, chartWidth);
  }
  function renderMapsSideBySide(): Element[] | undefined {
    for (const fraction of FAULT_MAPS_FRACTIONS) {
      const faultsWidth = Math.floor(fraction * width);
      const winnersWidth = width - faultsWidth - COLUMN_GAP;
      if (winnersWidth < MIN_WINNERS_WIDTH) break;
      const maps = [renderFitted(['faults'], faultsWidth), renderFitted(['winners'], winnersWidth)];
      if (maps.every(isFitting)) return maps;
    }
    return undefined;
  }
  const charts = renderFitted();
  const [firstPanel, ...otherPanels] = getExperimentControls(view.result.plan).panels;
  if (isFitting(charts) || otherPanels.length === 0) return [charts];
  const maps = otherPanels.includes('winners') ? renderMapsSideBySide() : undefined;
  return maps ?? [renderFitted([firstPanel]), render({ panels: otherPanels })];
}
