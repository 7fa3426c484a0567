import { validateFigureOptions, type FigureOptions } from '../../drawing/figure-options.ts';
import { getErrorMessage } from '../../support/format.ts';

/** The markup of the SVG that is saved, or the reason that there is none. With neither, it is still loading. */
export interface FigurePreview {
  svg?: string;
  error?: string;
}

/** Validates `options` and calls `renderSvg`. An exception from either becomes the preview's `error`. */
export function createPreview(options: FigureOptions, renderSvg: () => string): FigurePreview {
  try {
    validateFigureOptions(options);
    return { svg: renderSvg() };
  } catch (error) {
    return { error: getErrorMessage(error) };
  }
}
