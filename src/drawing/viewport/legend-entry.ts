import type { Color } from '../palette.ts';

/** The shape of a swatch. `circle` is filled, and `outline` is an unfilled rectangle. */
export type LegendGlyph = 'circle' | 'square' | 'outline' | 'line' | 'dashed' | 'cross';

export interface LegendEntry {
  /** Unique in a legend. It may contain user text, such as the name of a layer. */
  label: string;
  glyph: LegendGlyph;
  /** One swatch each. A mark in the lane's colour has one for every lane that draws it. */
  colors: Color[];
  /** Defaults to 1. */
  opacity?: number;
}

export function createEntry(label: string, glyph: LegendGlyph, color: Color, opacity?: number): LegendEntry {
  return { label, glyph, colors: [color], opacity };
}

/** Combines the entries that have the same label, in order of first appearance. */
export function mergeLegendEntries(entries: readonly LegendEntry[]): LegendEntry[] {
  return [...Map.groupBy(entries, ({ label }) => label).values()].map((group) => ({
    ...group[0],
    colors: [...new Set(group.flatMap(({ colors }) => colors))],
  }));
}
