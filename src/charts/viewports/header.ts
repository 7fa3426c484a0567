/** The text above one viewport of a figure. */
import type { Mark } from '../../drawing/mark.ts';
import { getCorners } from '../../drawing/vectors.ts';
import type { Heading, PanelContent } from './content.ts';
import {
  createParagraphMarks,
  createTextMark,
  LABEL_STYLE,
  measureText,
  NOTE_STYLE,
  STATUS_STYLE,
  truncateToWidth,
  wrapToWidth,
} from './text.ts';

/** In pixels. */
const SWATCH_SIZE = 10;
const LABEL_LEFT = 16;
const STATUS_GAP = 8;
const BOTTOM_PADDING = 5;
const MAX_NOTE_LINES = 4;
/** For an outcome. */
const BOLD_STATUS_STYLE = { ...STATUS_STYLE, fontWeight: LABEL_STYLE.fontWeight };

/** It is the same for every viewport and every frame, so that the viewports stay aligned. */
export interface HeaderLayout {
  /** Whether a status goes under its label, because some status does not fit beside it. */
  isStacked: boolean;
  noteLineCount: number;
  height: number;
}

/** The smallest layout that holds each of `panels`. */
export function layOutHeaders(panels: readonly PanelContent[], width: number): HeaderLayout {
  const fitsOnOneLine = ({ label, status }: Heading): boolean =>
    !status ||
    LABEL_LEFT + measureText(label, LABEL_STYLE) + STATUS_GAP + measureText(status, BOLD_STATUS_STYLE) <= width;
  const isStacked = !panels.every(({ headings }) => headings.every(fitsOnOneLine));
  const noteLineCount = panels.reduce(
    (max, { note }) => Math.max(max, wrapToWidth(note, NOTE_STYLE, width, MAX_NOTE_LINES).length),
    0,
  );
  const headingsHeight = panels[0].headings.length * getHeadingHeight(isStacked);
  return { isStacked, noteLineCount, height: headingsHeight + noteLineCount * NOTE_STYLE.lineHeight + BOTTOM_PADDING };
}

function getHeadingHeight(isStacked: boolean): number {
  return LABEL_STYLE.lineHeight + (isStacked ? STATUS_STYLE.lineHeight : 0);
}

/** The marks start at `0, 0`. */
export function createHeaderMarks({ headings, note }: PanelContent, layout: HeaderLayout, width: number): Mark[] {
  const headingHeight = getHeadingHeight(layout.isStacked);
  const noteLines = wrapToWidth(note, NOTE_STYLE, width, layout.noteLineCount);
  return [
    ...headings.flatMap((heading, index) => createHeadingMarks(heading, index * headingHeight, width, layout)),
    ...createParagraphMarks(noteLines, [0, headings.length * headingHeight], NOTE_STYLE, 'faint'),
  ];
}

function createHeadingMarks(heading: Heading, top: number, width: number, { isStacked }: HeaderLayout): Mark[] {
  const { color, statusColor } = heading;
  const swatchTop = top + (LABEL_STYLE.lineHeight - SWATCH_SIZE) / 2;
  const label = truncateToWidth(heading.label, LABEL_STYLE, width - LABEL_LEFT);
  const marks: Mark[] = [
    {
      kind: 'polygon',
      points: getCorners([0, swatchTop, SWATCH_SIZE, swatchTop + SWATCH_SIZE]),
      color,
      fillOpacity: 1,
    },
    createTextMark(label, [LABEL_LEFT, top], LABEL_STYLE, 'text'),
  ];
  if (!heading.status) return marks;
  const style = statusColor === 'faint' ? STATUS_STYLE : BOLD_STATUS_STYLE;
  const status = truncateToWidth(heading.status, style, width);
  if (isStacked) return [...marks, createTextMark(status, [0, top + LABEL_STYLE.lineHeight], style, statusColor)];
  const inlineStyle = { ...style, lineHeight: LABEL_STYLE.lineHeight };
  const statusLeft = LABEL_LEFT + measureText(label, LABEL_STYLE) + STATUS_GAP;
  return [...marks, createTextMark(status, [statusLeft, top], inlineStyle, statusColor)];
}
