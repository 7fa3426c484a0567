/** The colour and dash pattern of each algorithm, for viewports, tables, charts and exports. */
import { VIEW_FIELD } from '../scene/lanes.ts';
import type { Lane } from '../scene/schema.ts';

export interface SeriesStyle {
  color: `#${string}`;
  /** An SVG `stroke-dasharray`, so that lines also differ in greyscale. */
  dash: string;
}

/**
 * Each is visible on the light and on the dark stage. The first eight follow Okabe and Ito, whose set stays distinct
 * under colour blindness, and a lane's `color` is an index into them.
 */
const STYLES = {
  sky: { color: '#3fa7e0', dash: 'none' },
  orange: { color: '#e69f00', dash: '7 3' },
  pink: { color: '#cc79a7', dash: '2 3' },
  green: { color: '#12b387', dash: '9 3 2 3' },
  vermilion: { color: '#e0611a', dash: '4 4' },
  blue: { color: '#4f6fe0', dash: '12 4' },
  olive: { color: '#a8a118', dash: '1 5' },
  grey: { color: '#8c8f98', dash: '9 3 2 3 2 3' },
  brown: { color: '#96603c', dash: '14 3 4 3' },
  violet: { color: '#a03fc0', dash: '5 2' },
  teal: { color: '#0f7f8c', dash: '2 2 2 6' },
  crimson: { color: '#cf2f5a', dash: '16 3' },
  moss: { color: '#4d7f1f', dash: '6 6' },
  tan: { color: '#d9a27a', dash: '6 2 6 6' },
  lavender: { color: '#a98bf0', dash: '3 2' },
} as const satisfies Record<string, SeriesStyle>;
const STYLE_LIST: readonly SeriesStyle[] = Object.values(STYLES);

/** By algorithm id. No two algorithms of one stage share a style. */
const ALGORITHM_STYLES: Readonly<Record<string, SeriesStyle>> = {
  // The user's broad phase or movement function.
  own: STYLES.lavender,

  none: STYLES.grey,
  'brute-force': STYLES.brown,
  grid: STYLES.sky,
  'spatial-hash': STYLES.vermilion,
  'hierarchical-grid': STYLES.moss,
  quadtree: STYLES.orange,
  bvh: STYLES.pink,
  'dynamic-tree': STYLES.violet,
  'sweep-and-prune': STYLES.olive,
  'striped-sweep': STYLES.green,
  'striped-sweep-simd': STYLES.crimson,
  auto: STYLES.blue,
  'npm:flatbush': STYLES.teal,
  'npm:rbush': STYLES.tan,
  'npm:box-intersect': { color: '#7d6a00', dash: '10 6' },

  aabb: STYLES.vermilion,
  sat: STYLES.green,
  gjk: STYLES.blue,

  discrete: STYLES.sky,
  'axis-separated': STYLES.blue,
  substeps: STYLES.orange,
  raycast: STYLES.green,
  swept: STYLES.pink,
  speculative: STYLES.brown,
  pixel: STYLES.moss,
  sensors: STYLES.crimson,
  character: STYLES.olive,
  'npm:matter-js': STYLES.teal,
  'npm:planck': STYLES.tan,
  'npm:box2d3': STYLES.violet,
  'npm:rapier': STYLES.vermilion,
  'npm:phaser-arcade': { color: '#55bfc4', dash: '10 6' },
};

/** A tunnelling map saved by release 0.1.0 has no ids, and is grey. */
export function getAlgorithmStyle(id: string): SeriesStyle {
  return ALGORITHM_STYLES[id] ?? STYLES.grey;
}

/**
 * The style of `lane` among the scene's `lanes`: that of its `color` if it has one, or else that of the algorithm that
 * it shows. If an earlier lane has that colour, it gets a second shade of it, and after that an unused colour.
 */
export function getLaneStyle(lane: Lane, lanes: readonly Lane[]): SeriesStyle {
  const preferredStyles = lanes.map(getPreferredStyle);
  const assigned: SeriesStyle[] = [];
  for (const [index, preferred] of preferredStyles.entries()) {
    const unused = STYLE_LIST.filter((style) => !preferredStyles.includes(style));
    const style = [preferred, createSecondShade(preferred), ...unused].find(({ color }) =>
      assigned.every((other) => other.color !== color),
    )!;
    if (lanes[index].id === lane.id) return style;
    assigned.push(style);
  }
  // A result can outlive its lane.
  return getPreferredStyle(lane);
}

export const getLaneColor = (lane: Lane, lanes: readonly Lane[]): SeriesStyle['color'] =>
  getLaneStyle(lane, lanes).color;

function getPreferredStyle(lane: Lane): SeriesStyle {
  return lane.color === undefined ? getAlgorithmStyle(lane[VIEW_FIELD[lane.view]]) : STYLE_LIST[lane.color];
}

/** On a scale of 0 to 255. A lighter colour is darkened, and a darker one is lightened. */
const MIDDLE_LUMA = 125;
const SHADE_MIX = 0.38;

function createSecondShade({ color }: SeriesStyle): SeriesStyle {
  const channels = [1, 3, 5].map((offset) => Number.parseInt(color.slice(offset, offset + 2), 16));
  const luma = 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2];
  const target = luma > MIDDLE_LUMA ? 0 : 255;
  const mixed = channels.map((channel) => Math.round(channel + SHADE_MIX * (target - channel)));
  return {
    color: `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`,
    dash: '1 3',
  };
}
