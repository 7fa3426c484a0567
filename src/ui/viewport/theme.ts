import { createTheme, type Theme } from '../../drawing/viewport/color.ts';

/** The value of the CSS variable `--name` in the current colour scheme. */
export const readCssColor = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const readTheme = (): Theme => createTheme(readCssColor);
