/** The options that the dialogs for viewports and for animations share. */
import { useState } from 'react';
import type { ViewportFigureOptions } from '../../charts/viewports/source.ts';
import { DEFAULT_FIGURE_THEME } from '../../drawing/figure-options.ts';
import type { LabState } from '../../store/state.ts';
import { LIMITS } from '../../support/limits.ts';
import { SIZE_PRESETS, type FigureFieldsProps } from './FigureFields.tsx';

/** Without a `height`, the figure is as tall as its content. */
export type ViewportOptions = Required<Omit<ViewportFigureOptions, 'height'>> & { height?: number };

/** The options start with the viewports that are on screen. */
export function useViewportOptions({ scene, maximised }: LabState, width: number) {
  const [options, setOptions] = useState<ViewportOptions>(() => ({
    title: scene.title.slice(0, LIMITS.figureTitleCharacters),
    width,
    theme: DEFAULT_FIGURE_THEME,
    laneIds: maximised === null ? scene.lanes.map(({ id }) => id) : [maximised],
    hasLegend: true,
  }));
  const changeOptions = (change: Partial<ViewportOptions>): void =>
    setOptions((current) => ({ ...current, ...change }));
  return [options, changeOptions] as const;
}

/**
 * The common fields, with a size preset "Fit" that clears `height`. `computeHeight` returns the height of the figure
 * with the options that it is given, and may throw if they are invalid, which the preview reports.
 */
export function createSizeFields(
  options: ViewportOptions,
  changeOptions: (change: Partial<ViewportOptions>) => void,
  computeHeight: (options: ViewportOptions) => number,
): FigureFieldsProps {
  const fit = { label: 'Fit', width: options.width, height: NaN };
  try {
    fit.height = computeHeight({ ...options, height: undefined });
  } catch {
    // The height field stays empty.
  }
  return {
    options: { ...options, height: options.height ?? fit.height },
    sizePresets: { fit, ...SIZE_PRESETS },
    onChange(change) {
      const isFit = Object.is(change.width, fit.width) && Object.is(change.height, fit.height);
      changeOptions(isFit ? { height: undefined } : change);
    },
  };
}
