import { THEME_BACKGROUNDS, THEME_PALETTES, type FigureTheme } from '../drawing/figure-options.ts';
import { toPrintable } from '../support/format.ts';

export const SVG_NAMESPACE = 'http://www.w3.org/2000/svg';
/**
 * In ems, for the first pattern that matches a character. There is no layout engine to ask outside a browser, so text
 * is taken to be as wide as in a wide font.
 */
const CHARACTER_WIDTHS: [RegExp, number][] = [
  [/[ .,:;'!|ijlI]/, 0.34],
  [/[MWmw@%…]/, 0.96],
  // East Asian characters and emoji are about square.
  [/\p{Emoji_Presentation}/u, 1.25],
  [/[\u{2e80}-\u{10ffff}]/u, 1],
  [/[\p{Lu}&]/u, 0.74],
];
const DEFAULT_CHARACTER_WIDTH = 0.58;

export const DEFAULT_PAGE_WIDTH = 920;

/** Sharp on a high-density screen and in print. */
export const PNG_SCALE = 2;

export const TEXT_COLOR = '#1b2230';
export const MUTED_TEXT_COLOR = '#566072';

export function estimateTextWidth(text: string, size: number): number {
  let width = 0;
  for (const character of text)
    width += CHARACTER_WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? DEFAULT_CHARACTER_WIDTH;
  return width * size;
}

/** Returns `text` without control characters, shortened with an ellipsis if it is wider than `maxWidth` at font `size`. */
export function truncateToWidth(text: string, maxWidth: number, size: number): string {
  let length = [...text].length;
  // The tolerance is for a `maxWidth` that was computed from this text.
  while (length > 1 && estimateTextWidth(truncateText(text, length), size) > maxWidth + 0.01) length--;
  return truncateText(text, length);
}

export function truncateText(text: string, maxLength: number): string {
  const characters = [...toPrintable(text)];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : characters.join('');
}

interface PageOptions {
  width?: number;
  /** There is no background or margin, and the text colour is inherited from the containing page. */
  isBare?: boolean;
  theme?: FigureTheme;
  margin?: number;
}

export interface LegendEntry {
  label: string;
  color: string;
  /** With a dash pattern the symbol is a line, and otherwise a filled rectangle of `opacity`. */
  dash?: string;
  opacity?: number;
}

/** An SVG page that is filled from the top down. Text goes in as text nodes, so it can never become markup. */
export class SvgPage {
  readonly document: Document;
  readonly width: number;
  readonly margin: number;
  /** The y coordinate of the next element. */
  y: number;
  /** Set by a chart whose labels overlap at this width. */
  isTooNarrow = false;
  hasCharts = false;
  readonly mutedColor: string;
  private readonly root: Element;

  constructor(document: Document, title: string, options: PageOptions = {}) {
    const { width = DEFAULT_PAGE_WIDTH, isBare = false, theme = 'light', margin = isBare ? 0 : 26 } = options;
    this.document = document;
    this.width = width;
    this.y = this.margin = margin;
    this.mutedColor = THEME_PALETTES[theme].faint;
    this.root = document.createElementNS(SVG_NAMESPACE, 'svg');
    this.addElement('title', {}).textContent = toPrintable(title);
    if (isBare) return;
    setAttributes(this.root, { color: THEME_PALETTES[theme].text, 'font-family': 'Helvetica, Arial, sans-serif' });
    this.addElement('rect', { width: '100%', height: '100%', fill: THEME_BACKGROUNDS[theme] });
  }

  /** The height of the content so far, with its margins. */
  get height(): number {
    return this.y + this.margin + 2;
  }

  get innerWidth(): number {
    return this.width - 2 * this.margin;
  }

  addElement(name: string, attributes: Record<string, string | number>): Element {
    return this.root.appendChild(setAttributes(this.document.createElementNS(SVG_NAMESPACE, name), attributes));
  }

  addLabel(text: string, x: number, y: number, size: number, attributes: Record<string, string | number> = {}): void {
    this.addElement('text', { x, y, 'font-size': size, fill: 'currentColor', ...attributes }).textContent =
      toPrintable(text);
  }

  addParagraph(text: string, size: number, attributes: Record<string, string | number> = {}): void {
    const maxWidth = this.innerWidth / ('font-weight' in attributes ? 1.1 : 1);
    for (const line of wrapText(toPrintable(text), (candidate) => estimateTextWidth(candidate, size) <= maxWidth)) {
      this.y += 1.4 * size;
      this.addLabel(line, this.margin, this.y - 0.3 * size, size, attributes);
    }
  }

  /** Adds a note that explains the chart above. */
  addNote(text: string): void {
    this.y += 6;
    this.addParagraph(text, 11, { 'fill-opacity': 0.75 });
  }

  addHeading(text: string): void {
    if (this.hasCharts) this.y += 8;
    this.addParagraph(text, 13, { 'font-weight': 700 });
    this.y += 4;
  }

  /** Adds a legend, which wraps to the page's width. */
  addLegend(entries: LegendEntry[]): void {
    let x = Infinity;
    for (const { label, color, dash, opacity = 1 } of entries) {
      const symbolWidth = dash ? 28 : 14;
      const text = truncateToWidth(label, this.innerWidth - symbolWidth - 6, 11);
      const width = symbolWidth + 6 + estimateTextWidth(text, 11);
      if (x + width > this.width - this.margin) {
        x = this.margin;
        this.y += 18;
      }
      const y = this.y - 8;
      const stroke = { stroke: color, 'stroke-opacity': opacity, 'stroke-width': dash ? 2 : 12 };
      this.addElement('line', {
        x1: x,
        x2: x + symbolWidth,
        y1: y,
        y2: y,
        ...stroke,
        'stroke-dasharray': dash ?? 'none',
      });
      this.addLabel(text, x + symbolWidth + 6, y + 4, 11);
      x += width + 12;
    }
  }

  /** Puts charts side by side. */
  addRow(charts: Element[]): void {
    this.hasCharts = true;
    let x = this.margin;
    for (const chart of charts) {
      // Plot's own style sheet would resize the chart, and leak into a page that inlines this one.
      chart.querySelector('style')?.remove();
      // The page is one image with one title. Plot names every group of marks, which is noise to a screen reader.
      chart.setAttribute('aria-hidden', 'true');
      this.root.appendChild(
        setAttributes(chart, { x, y: this.y, 'font-size': 11, 'font-family': 'inherit', overflow: 'visible' }),
      );
      x += Number(chart.getAttribute('width'));
    }
    this.y += Math.max(...charts.map((chart) => Number(chart.getAttribute('height'))));
  }

  /** With `size`, the page is scaled to `size.width`, and extended or cropped to `size.height`. */
  finish(size = { width: this.width, height: Math.ceil(this.height) }): Element {
    const viewBox = `0 0 ${this.width} ${(size.height * this.width) / size.width}`;
    return setAttributes(this.root, { ...size, viewBox, role: 'img' });
  }
}

export function setAttributes(element: Element, attributes: Record<string, string | number>): Element {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function wrapText(text: string, fits: (line: string) => boolean): string[] {
  const lines = [''];
  const words = text.match(/\S+\s*/gu) ?? [];
  // A word too long for any line is broken between characters.
  for (const part of words.flatMap((word) => (fits(word.trimEnd()) ? [word] : [...word]))) {
    if (fits((lines[lines.length - 1] + part).trimEnd())) lines[lines.length - 1] += part;
    else lines.push(part);
  }
  return lines.map((line) => line.trimEnd());
}
