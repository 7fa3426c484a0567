/** The options of every exported figure, in the page and on the command line. */
import { formatCount } from '../support/format.ts';
import { InputError } from '../support/input-error.ts';
import { LIMITS } from '../support/limits.ts';
import { DARK_PALETTE, LIGHT_PALETTE, type Palette } from './palette.ts';

export const FIGURE_THEMES = { light: 'Light', dark: 'Dark' };
export type FigureTheme = keyof typeof FIGURE_THEMES;
export const DEFAULT_FIGURE_THEME: FigureTheme = 'light';

export const THEME_PALETTES: Record<FigureTheme, Palette> = { light: LIGHT_PALETTE, dark: DARK_PALETTE };
export const THEME_BACKGROUNDS: Record<FigureTheme, string> = { light: '#ffffff', dark: '#161b24' };

export interface FigureOptions {
  /** An empty title is not drawn. By default the subject supplies one. */
  title?: string;
  /** The size of the saved file in px, as SVG and as PNG. By default the subject chooses it. */
  width?: number;
  height?: number;
  theme?: FigureTheme;
}

/** Throws an InputError that names the option and its limit, if `title`, `width` or `height` is out of range. */
export function validateFigureOptions({ title = '', width, height }: FigureOptions): void {
  const { minFigureSide, maxFigureSide, figureTitleCharacters } = LIMITS;
  for (const [name, value] of Object.entries({ width, height })) {
    if (value === undefined || (Number.isInteger(value) && value >= minFigureSide && value <= maxFigureSide)) continue;
    throw new InputError(
      `the ${name} must be a whole number from ${minFigureSide} to ${formatCount(maxFigureSide)} px`,
    );
  }
  if ([...title].length > figureTitleCharacters)
    throw new InputError(`the title must have at most ${figureTitleCharacters} characters`);
}
