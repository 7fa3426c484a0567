/** Named collision layers, and the category and mask bits that they resolve to. */
import { DEFAULT_BODY } from '../sim/body-spec.ts';

/** The layer of tiles, walls and every body that names no other. It is category 1. */
export const DEFAULT_LAYER = 'default';
/** For layers without a `color`, by index: one for each of `LIMITS.layers`. Each is visible on both the light and the dark stage. */
export const LAYER_COLORS = [
  '#2f8fdd',
  '#d9480f',
  '#c98a00',
  '#12a074',
  '#c2559d',
  '#8468e0',
  '#7f9412',
  '#1aa3b8',
  '#a0694b',
  '#f0709a',
  '#4f62d8',
  '#55b82e',
  '#b83fe0',
  '#d6204e',
  '#5f8f8a',
];

export interface Layer {
  name: string;
  color?: string;
  /** The layers that it does not collide with. A pair is excluded if either layer names the other. */
  ignores: string[];
}

/** The entry of the symmetric collision matrix for the layers named `a` and `b`. */
export function canLayersCollide(layers: readonly Layer[], a: string, b: string): boolean {
  return !layers.some(
    ({ name, ignores }) => (name === a && ignores.includes(b)) || (name === b && ignores.includes(a)),
  );
}

/** `DEFAULT_LAYER` and then the named layers, so that a name's index is the index of its category bit. */
export const listLayerNames = (layers: readonly Layer[] = []): string[] => [
  DEFAULT_LAYER,
  ...layers.map(({ name }) => name),
];

const getLayerCategory = (layerIndex: number): number => 2 << layerIndex;

export const getLayerColor = (layers: readonly Layer[], layerIndex: number): string =>
  layers[layerIndex].color ?? LAYER_COLORS[layerIndex % LAYER_COLORS.length];

/** Undefined for the default layer. */
export function getNamedLayerColor(layers: readonly Layer[] = [], name = DEFAULT_LAYER): string | undefined {
  const layerIndex = layers.findIndex((layer) => layer.name === name);
  return layerIndex < 0 ? undefined : getLayerColor(layers, layerIndex);
}

/** The colour of each named layer, by its category. */
export function mapCategoryColors(layers: readonly Layer[] = []): Map<number, string> {
  return new Map(layers.map((_, index) => [getLayerCategory(index), getLayerColor(layers, index)]));
}

/**
 * The filter of a body in the layer `name`. The default layer's mask has every bit, since the mask of the other layer
 * is enough to exclude a pair.
 */
export function resolveLayer(layers: readonly Layer[] = [], name = DEFAULT_LAYER): { category: number; mask: number } {
  const layerIndex = layers.findIndex((layer) => layer.name === name);
  if (layerIndex < 0) return { category: DEFAULT_BODY.category, mask: DEFAULT_BODY.mask };
  let mask = DEFAULT_BODY.mask;
  for (const [bit, other] of listLayerNames(layers).entries()) {
    if (!canLayersCollide(layers, name, other)) mask &= ~(1 << bit);
  }
  return { category: getLayerCategory(layerIndex), mask: mask >>> 0 };
}

/** The filter of a listed body: that of its layer, or its own `category` and `mask`. */
export function resolveBodyFilter(
  layers: readonly Layer[] | undefined,
  body: { layer?: string; category?: number; mask?: number },
) {
  const { category, mask } = resolveLayer(layers, body.layer);
  return { category: body.category ?? category, mask: body.mask ?? mask };
}
