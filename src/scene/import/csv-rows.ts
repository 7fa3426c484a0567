/** Classifies a table's rows as boxes or not. Every guess is recorded, so that the user can review and override it. */
import { InputError, quoteValue } from '../../support/input-error.ts';
import type { Layout } from './csv-columns.ts';
import { isNumber } from './csv-numbers.ts';
import { hasSummaryLabel, isSummaryRow } from './csv-summary.ts';
import { isUnitsRow, type Row } from './csv-table.ts';
import type { Answers } from './model.ts';

export interface ClassifiedRow extends Row {
  isBox: boolean;
  /** Why the row is excluded, or why it may not be a box although it is kept. */
  reason?: string;
}

const SUMMARY_REASON = 'it looks like a summary of other rows';
const SUMMARY_LABEL_REASON = 'its label may also mark a summary of other rows';
const USER_REASON = 'as you asked';
/** How many final rows may be single-cell notes. */
const MAX_FOOTER_ROWS = 5;
/** How many rows at the end are tested as summaries. Each test reads the whole table. */
const MAX_SUMMARY_ROWS = 20;

function parseLineNumbers(answer: string | undefined, rows: Row[]): Set<number> {
  const listed = answer?.split(/[\s,]+/).filter(Boolean) ?? [];
  const known = new Set(listed.length > 0 ? rows.map(({ line }) => line) : []);
  const invalidLine = listed.find((line) => !known.has(Number(line)));
  if (invalidLine) throw new InputError(`no row of the table is at line ${quoteValue(invalidLine)}`);
  return new Set(listed.map(Number));
}

/** Returns the rows that are boxes as `kept`, and each excluded, overridden or uncertain row in `classifiedRows`. */
export function classifyRows(rows: Row[], header: string[], { box, frame, id }: Layout, answers: Answers) {
  const [keep, skip] = [answers.keepLines, answers.skipLines].map((answer) => parseLineNumbers(answer, rows));
  const [conflictingLine] = keep.intersection(skip);
  if (conflictingLine) throw new InputError(`line ${conflictingLine} cannot be both kept and skipped`);
  const numeric = frame < 0 ? box : [...box, frame];

  function findExclusionReason(row: Row, n: number): string | undefined {
    const { cells } = row;
    if (numeric.every((column) => isNumber(cells[column]))) return undefined;
    const inBox = box.map((column) => cells[column] ?? '');
    if (hasSummaryLabel(row)) return SUMMARY_REASON;
    if (/^(#|\/\/)/.test(cells[0]) && !/\d/.test(inBox[3])) return 'it is a comment';
    if (!inBox.some(Boolean)) return 'it has no box';
    if (n === 0 && isUnitsRow(inBox)) return 'it gives units';
    if (box.every((column) => cells[column] === header[column])) return 'it repeats the header';
    const filled = cells.filter(Boolean);
    const isNote = n >= rows.length - MAX_FOOTER_ROWS && filled.length === 1 && /\p{L}{3}/u.test(filled[0]);
    return isNote ? 'it is a note' : undefined;
  }
  const reasons = rows.map(findExclusionReason);

  // A body's id may be "sum" or "max", so only labelled rows at the end can be summaries, and never one whose id
  // occurs in another frame.
  const isRecorded = (row: Row): boolean =>
    frame >= 0 && id >= 0 && rows.find(({ cells }) => cells[id] === row.cells[id]) !== row;
  const lastDataIndex = rows.findLastIndex((row, n) => !reasons[n] && (!hasSummaryLabel(row) || isRecorded(row)));
  const footerIndex = Math.max(1, lastDataIndex + 1, rows.length - MAX_SUMMARY_ROWS);
  const dataRows = rows.filter((_, n) => n < footerIndex && !reasons[n]);
  for (let n = footerIndex; n < rows.length; n++) {
    if (reasons[n]) continue;
    if (isSummaryRow(rows[n], dataRows, box)) reasons[n] = SUMMARY_REASON;
    else dataRows.push(rows[n]);
  }

  const classifiedRows: ClassifiedRow[] = [];
  const kept = rows.filter((row, n) => {
    const reason = reasons[n];
    if (keep.has(row.line)) classifiedRows.push({ ...row, isBox: true });
    else if (reason || skip.has(row.line)) classifiedRows.push({ ...row, isBox: false, reason: reason ?? USER_REASON });
    else if (frame < 0 && hasSummaryLabel(row))
      classifiedRows.push({ ...row, isBox: true, reason: SUMMARY_LABEL_REASON });
    return keep.has(row.line) || !(reason || skip.has(row.line));
  });
  return { kept, classifiedRows };
}

/**
 * Detects a last row that looks like a summary, in any language or with no label. It may be a coincidence, so the row
 * is kept.
 */
export function detectSummaryRow(
  rows: Row[],
  { box }: Layout,
  parseCell: (cell: string) => number,
): ClassifiedRow | undefined {
  const [last, others] = [rows.at(-1)!, rows.slice(0, -1)];
  if (others.length < 2) return undefined;
  const isLabelled = !isNumber(last.cells[0]) && others.every(({ cells }) => isNumber(cells[0]) || !cells[0]);
  if (isLabelled && others.some(({ cells }) => cells[0] !== last.cells[0]))
    return { ...last, isBox: true, reason: 'it starts unlike the other rows' };

  const sums = box.map((column) => others.reduce((sum, { cells }) => sum + parseCell(cells[column]), 0));
  const matchesSums = (divisor: number): boolean =>
    box.every((column, n) => {
      const value = parseCell(last.cells[column]);
      return Math.abs(value - sums[n] / divisor) <= (Number.isInteger(value) ? 0.5 : 0.051);
    });
  const varies = others.some(({ cells }) => box.some((column) => cells[column] !== last.cells[column]));
  const statistic = varies && (matchesSums(1) ? 'sums' : matchesSums(others.length) && 'averages');
  return statistic
    ? { ...last, isBox: true, reason: `its numbers are close to the ${statistic} of the other rows` }
    : undefined;
}
