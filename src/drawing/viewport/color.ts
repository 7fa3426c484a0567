/** Colours packed into integers, which painting a frame can pass around without allocating. */
import type { ColorName } from '../palette.ts';

/** Red is in the lowest byte, then green and blue. The highest byte is 0. */
export type Rgb = number;
/** An `Rgb` with alpha in the highest byte. */
export type Rgba = number;

export const TRANSPARENT: Rgba = 0;

/** `hex` is `#rgb` or `#rrggbb`. */
export function parseRgb(hex: string): Rgb {
  const digits = hex.trim().slice(1, 7);
  const value = parseInt(digits.replace(/^(.)(.)(.)$/, '$1$1$2$2$3$3'), 16);
  return (value >> 16) | (value & 0xff00) | ((value & 0xff) << 16);
}

export function toRgba(color: Rgb, alpha: number): Rgba {
  return color | (Math.round(255 * Math.min(1, alpha)) << 24);
}

/** As `#rrggbb`, without the alpha. */
export function toHex(color: Rgba): `#${string}` {
  const channels = [color & 0xff, (color >> 8) & 0xff, (color >> 16) & 0xff];
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/** From 0 to 1. */
export function getAlpha(color: Rgba): number {
  return (color >>> 24) / 255;
}

const THEME_COLORS = ['page', 'stage', 'body', 'touching', 'solid', 'alarm', 'bad', 'good'] as const;

/** The palette entries that viewports use. */
export type Theme = Record<(typeof THEME_COLORS)[number], Rgb>;

export function createTheme(getHex: (name: ColorName) => string): Theme {
  return Object.fromEntries(THEME_COLORS.map((name) => [name, parseRgb(getHex(name))])) as Theme;
}

export function withAlpha(color: Rgba, alpha: number): Rgba {
  return toRgba(color & 0xffffff, alpha);
}
