/** The named colours of marks. The page defines each as a CSS variable of the same name. */

/** For output that has no style sheet. */
export const LIGHT_PALETTE = {
  page: '#f1f3f7',
  stage: '#fafbfd',
  line: '#d3d9e3',
  text: '#19212e',
  faint: '#535e70',
  body: '#98a3b5',
  touching: '#232c3b',
  alarm: '#d9541e',
  solid: '#6b778b',
  good: '#0a7150',
  bad: '#c62f28',

  // The inspector's two shapes and their Minkowski difference.
  a: '#0b6bb0',
  b: '#a86400',
  difference: '#7a4fc0',

  // Categorical colours that distinguish the shapes of a listing or an exercise.
  'shape-0': '#0b6bb0',
  'shape-1': '#c66a00',
  'shape-2': '#00875f',
  'shape-3': '#b8438c',
  'shape-4': '#5b3fc4',
  'shape-5': '#857a00',
  'shape-6': '#7a4630',

  // The audit's map.
  reached: '#b4dcf5',
  unreached: '#b8509a',
  trap: '#e69f00',
  fault: '#c62f28',
};

export type ColorName = keyof typeof LIGHT_PALETTE;
export type Palette = Readonly<Record<ColorName, string>>;

/** The values of the page's dark scheme. */
export const DARK_PALETTE: Palette = {
  page: '#0f1319',
  stage: '#0a0d12',
  line: '#2c3444',
  text: '#e7ebf2',
  faint: '#9ca7b9',
  body: '#6f7c92',
  touching: '#f2f5fa',
  alarm: '#ff8a50',
  solid: '#465168',
  good: '#4fd1a5',
  bad: '#ff7a70',

  a: '#56b4e9',
  b: '#f0b030',
  difference: '#b79cf5',

  'shape-0': '#56b4e9',
  'shape-1': '#f0a830',
  'shape-2': '#3ecf9e',
  'shape-3': '#e890c4',
  'shape-4': '#a596ff',
  'shape-5': '#e8e05a',
  'shape-6': '#d9b8a3',

  reached: '#0f4d78',
  unreached: '#d98ac2',
  trap: '#e69f00',
  fault: '#ff7a70',
};

/** A palette entry, or a literal such as a lane's or a body's own colour. */
export type Color = ColorName | `#${string}`;

/** Follows the page's light or dark scheme. */
export const PAGE_PALETTE = Object.fromEntries(
  Object.keys(LIGHT_PALETTE).map((name) => [name, `var(--${name})`]),
) as Palette;

export function resolveColor(color: Color, palette: Palette): string {
  return color.startsWith('#') ? color : palette[color as ColorName];
}

/** The categorical colour of the shape at `index`, from 0 to 6. */
export function getShapeColor(index: number): ColorName {
  return `shape-${index}` as ColorName;
}
