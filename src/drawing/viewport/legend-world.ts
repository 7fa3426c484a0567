/** The legend entries of what `paint-world.ts` and `paint-tiles.ts` draw. */
import type { Tiles, TileType } from '../../kit/tiles/tile-definitions.ts';
import { TOUCHING } from '../../live/body-flags.ts';
import type { WorldFrame } from '../../live/world-frame.ts';
import { DOT_STYLE, DOT_STYLE_COUNT } from '../../live/culling/dots.ts';
import { getLayerColor, resolveLayer } from '../../scene/layers.ts';
import type { Scene } from '../../scene/schema.ts';
import type { Color } from '../palette.ts';
import { getTileArts } from '../tile-art.ts';
import { createEntry, type LegendEntry } from './legend-entry.ts';

/** If a scene gives its bodies more distinct colours than this, they share one entry. */
const MAX_NAMED_COLORS = 6;
/** More bodies of one colour than this are not listed by name. */
const MAX_NAMES_PER_COLOR = 2;

const symbolCache = new WeakMap<Tiles, Set<string>>();

/**
 * `showsContacts` is whether bodies in contact are highlighted. The bodies of `repaintedIds` are covered by a later
 * layer. A moving body whose AABB is longer than `largeBodySize`, in world pixels, is translucent.
 */
export function listBodyEntries(
  scene: Scene,
  world: WorldFrame,
  showsContacts: boolean,
  repaintedIds: ReadonlySet<number>,
  largeBodySize: number,
): LegendEntry[] {
  const { bodies, layers = [] } = scene;
  const layerCategories = layers.map(({ name }) => resolveLayer(layers, name).category);
  const isLayerDrawn = layers.map(() => false);
  const namesByColor = new Map<Color, (string | undefined)[]>();
  const drawn = {
    plain: false,
    touching: false,
    large: false,
    largeTouching: false,
    outlined: false,
    static: false,
    kinematic: false,
  };
  for (let i = 0; i < world.count; i++) {
    const body = world.id[i] < bodies.length ? bodies[world.id[i]] : undefined;
    if (body?.color === 'none' || repaintedIds.has(world.id[i])) continue;
    const isHighlighted = showsContacts && (world.flags[i] & TOUCHING) !== 0;
    const layerIndex = layerCategories.indexOf(world.category[i]);
    if (body?.color) namesByColor.getOrInsert(body.color as Color, []).push(body.id);
    else if (layerIndex >= 0) isLayerDrawn[layerIndex] = true;
    else if (i < world.solidCount) drawn[body?.kind === 'kinematic' ? 'kinematic' : 'static'] = true;
    else if (getBodySize(world, i) > largeBodySize) drawn[isHighlighted ? 'largeTouching' : 'large'] = true;
    else drawn[isHighlighted ? 'touching' : 'plain'] = true;
    drawn.outlined ||= isHighlighted && layerIndex >= 0 && i >= world.solidCount;
  }
  for (const style of listDotStyles(world)) {
    if (style & DOT_STYLE.solid) drawn.static = true;
    else drawn[showsContacts && style & DOT_STYLE.touching ? 'touching' : 'plain'] = true;
  }
  const entries = [
    drawn.plain && createEntry('Body', 'circle', 'body'),
    drawn.touching && createEntry('Body in contact', 'circle', 'touching'),
    drawn.large && createEntry('Large body', 'circle', 'body', 0.5),
    drawn.largeTouching && createEntry('Large body in contact', 'circle', 'touching', 0.5),
    ...layers.map(
      ({ name }, index) =>
        isLayerDrawn[index] && createEntry(`Layer: ${name}`, 'circle', getLayerColor(layers, index) as Color),
    ),
    drawn.outlined && createEntry('In contact', 'outline', 'touching'),
    ...listCustomColorEntries(namesByColor),
    drawn.static && createEntry('Static body', 'square', 'solid'),
    drawn.kinematic && createEntry('Kinematic body', 'square', 'solid'),
  ];
  return entries.filter((entry) => entry !== false);
}

function listDotStyles({ dots }: WorldFrame): number[] {
  return Array.from({ length: DOT_STYLE_COUNT }, (_, style) => style).filter((style) => dots?.styles.includes(style));
}

function getBodySize({ boxes }: WorldFrame, i: number): number {
  return Math.max(boxes[4 * i + 2] - boxes[4 * i], boxes[4 * i + 3] - boxes[4 * i + 1]);
}

function listCustomColorEntries(namesByColor: Map<Color, (string | undefined)[]>): LegendEntry[] {
  return [...namesByColor].map(([color, names]) => {
    const isNamed =
      namesByColor.size <= MAX_NAMED_COLORS && names.length <= MAX_NAMES_PER_COLOR && names.every(Boolean);
    return createEntry(isNamed ? names.join(', ') : 'Coloured by the scene', 'square', color);
  });
}

/** One entry for each kind of tile that occurs in the map. */
export function listTileEntries(tiles: Tiles): LegendEntry[] {
  const symbols = symbolCache.getOrInsertComputed(tiles, collectSymbols);
  return [...getTileArts(tiles)].filter(([symbol]) => symbols.has(symbol)).map(([, { type }]) => createTileEntry(type));
}

function collectSymbols({ rows }: Tiles): Set<string> {
  const symbols = new Set<string>();
  for (const row of rows) for (const symbol of row) symbols.add(symbol);
  return symbols;
}

function createTileEntry({ tag, isOneWay, isSolid }: TileType): LegendEntry {
  if (tag === 'hazard') return createEntry('Hazard', 'square', 'bad');
  if (tag === 'ladder' && (isOneWay || !isSolid)) return createEntry('Ladder', 'outline', 'good');
  if (isOneWay) return createEntry('One-way tile', 'line', 'solid');
  return isSolid ? createEntry('Solid tile', 'square', 'solid') : createEntry('Sensor tile', 'square', 'body', 0.5);
}
