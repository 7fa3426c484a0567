/** Fits lines of text to a width, and turns them into marks. */
import type { TextMark } from '../../drawing/mark.ts';
import type { Color } from '../../drawing/palette.ts';
import type { Point } from '../../kit/geometry/shapes.ts';
import { toPrintable } from '../../support/format.ts';
import { wrapText } from '../svg-page.ts';

export interface TextStyle {
  fontSize: number;
  lineHeight: number;
  fontWeight?: number;
}

export const TITLE_STYLE: TextStyle = { fontSize: 19, lineHeight: 26, fontWeight: 700 };
export const LABEL_STYLE: TextStyle = { fontSize: 14, lineHeight: 20, fontWeight: 700 };
export const STATUS_STYLE: TextStyle = { fontSize: 13, lineHeight: 18 };
export const NOTE_STYLE: TextStyle = { fontSize: 12, lineHeight: 17 };

/** In ems: the largest advance width in Arial of each class of characters. The first class that matches applies. */
const CHARACTER_WIDTHS: [pattern: RegExp, width: number][] = [
  [/[ !',./:;I[\]fijlt|]/, 0.28],
  [/[-"()r·]/, 0.36],
  [/[cksvxyz]/, 0.5],
  [/[\da-ln-v]/, 0.56],
  [/[%@MWm]/, 0.94],
  [/[!-~\u00a0-\u052f]/, 0.74],
  [/\p{Extended_Pictographic}/u, 1.3],
];
const BOLD_WIDTH_RATIO = 1.1;

/** Closer than the charts' `estimateTextWidth`, since the gaps of a legend show any excess. */
export function measureText(text: string, { fontSize, fontWeight }: TextStyle): number {
  let width = 0;
  for (const character of toPrintable(text))
    width += CHARACTER_WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 1;
  return width * fontSize * (fontWeight ? BOLD_WIDTH_RATIO : 1);
}

/** Ends `text` with an ellipsis if it is wider than `maxWidth`. */
export function truncateToWidth(text: string, style: TextStyle, maxWidth: number): string {
  if (measureText(text, style) <= maxWidth) return text;
  let prefix = '';
  for (const character of text) {
    if (measureText(`${prefix}${character}…`, style) > maxWidth) break;
    prefix += character;
  }
  return `${prefix.trimEnd()}…`;
}

/** The last of `maxLineCount` lines ends with an ellipsis if the text needs more. An empty text has no lines. */
export function wrapToWidth(text: string, style: TextStyle, maxWidth: number, maxLineCount: number): string[] {
  const lines = wrapText(toPrintable(text), (line) => measureText(line, style) <= maxWidth).filter(Boolean);
  return lines
    .slice(0, maxLineCount)
    .map((line, index) => (index === maxLineCount - 1 ? lines.slice(index).join(' ') : line))
    .map((line) => truncateToWidth(line, style, maxWidth));
}

/** `x, top` is the top corner of the line's box on the side of `textAnchor`. */
export function createTextMark(
  text: string,
  [x, top]: Point,
  { fontSize, fontWeight, lineHeight }: TextStyle,
  color: Color,
  textAnchor: TextMark['textAnchor'] = 'start',
): TextMark {
  return { kind: 'text', text, position: [x, top + lineHeight / 2], fontSize, fontWeight, color, textAnchor };
}

export function createParagraphMarks(lines: string[], [x, top]: Point, style: TextStyle, color: Color): TextMark[] {
  return lines.map((line, index) => createTextMark(line, [x, top + index * style.lineHeight], style, color));
}
