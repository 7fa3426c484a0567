/** Finds the table in a CSV file: its delimiter, its header and its rows. */
import Papa from 'papaparse';
import { InputError } from '../../support/input-error.ts';
import { detectLayout } from './csv-columns.ts';
import { isNumber } from './csv-numbers.ts';

const DELIMITERS = [',', ';', '\t', '|', ' '];
/** How many rows of titles and notes may precede the header. */
const MAX_ROWS_ABOVE = 50;
export const ROWS_PER_REPORT = 20_000;

export interface Row {
  line: number;
  cells: string[];
}

export interface Table {
  delimiter: string;
  /** Titles and notes. */
  preambleRows: Row[];
  header?: Row;
  /** The first rows under the header. */
  firstRows: Row[];
  columnCount: number;
  readRows(onProgress: (fraction: number) => void): Row[];
}

export function isUnitsRow(cells: string[]): boolean {
  return cells.every((cell) => /^\W*(px|pixels?|[cm]?m|units?)?\W*$/i.test(cell));
}

/** Without `onProgress` it parses only the first rows, and ignores quoting errors. */
function parseRows(text: string, delimiter: string, onProgress?: (fraction: number) => void): Row[] {
  const source = delimiter === ' ' ? text.replace(/ +/g, ' ').replace(/^ | $/gm, '') : text;
  const rows: Row[] = [];
  let nextLine = 1;
  Papa.parse<string[]>(source, {
    delimiter,
    newline: '\n',
    step({ data, errors, meta }, parser) {
      const line = nextLine++;
      if (onProgress && errors.length > 0)
        throw new InputError(`line ${line}: a quotation mark is not closed, or is in the middle of a value`);
      for (const cell of data) if (cell.includes('\n')) nextLine += cell.split('\n').length - 1;
      const cells = data.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
      if (cells.some(Boolean)) rows.push({ line, cells });
      if (!onProgress && rows.length > MAX_ROWS_ABOVE) parser.abort();
      if (line % ROWS_PER_REPORT === 0) onProgress?.(meta.cursor / source.length);
    },
  });
  return rows;
}

/** A title may contain column names too, so the header is the last such row before a row of numbers that fits it. */
function findHeaderIndex(firstRows: Row[]): number {
  let [header, box] = [-1, [-1]];
  for (const [n, { cells }] of firstRows.entries()) {
    if (box.every((column) => isNumber(cells[column]))) return header;
    const layout = detectLayout(cells, 'header');
    if (layout) [header, box] = [n, layout.box];
  }
  return -1;
}

export function findTable(rawText: string): Table {
  const text = rawText.replace(/\r\n?/g, '\n').replace(/[\n\p{Cc}]{1,4}$/u, '');
  const candidates = DELIMITERS.map((delimiter) => ({ delimiter, top: parseRows(text.slice(0, 100_000), delimiter) }));
  /** `start` is the index of the header if `hasHeader`, and otherwise of the first data row. */
  function createTable(
    { delimiter, top: firstRows }: (typeof candidates)[0],
    start: number,
    hasHeader: boolean,
    minColumns = 0,
  ): Table {
    const first = start + Number(hasHeader);
    return {
      delimiter,
      preambleRows: firstRows.slice(0, start),
      header: hasHeader ? firstRows[start] : undefined,
      firstRows: firstRows.slice(first),
      columnCount: Math.max(firstRows[start].cells.length, minColumns),
      readRows: (onProgress) => parseRows(text, delimiter, onProgress).slice(first),
    };
  }
  for (const candidate of candidates) {
    const header = findHeaderIndex(candidate.top);
    if (header >= 0) return createTable(candidate, header, true);
  }

  const countNumbers = ({ cells }: Row): number => cells.filter(isNumber).length;
  const findKnownHeaderIndex = (firstRows: Row[]): number =>
    firstRows.findIndex(({ cells }) => detectLayout(cells, 'header'));
  // The comma is tried late here, since "1,5;2,5;3,5;4,5" contains commas too.
  for (const candidate of [...candidates.slice(1, -1), candidates[0], candidates.at(-1)!]) {
    const first = candidate.top.findIndex((row) => countNumbers(row) >= 4);
    if (first < 0) continue;
    const header = candidate.top.slice(0, first).findLastIndex(({ cells }) => !isUnitsRow(cells));
    const row = candidate.top[header];
    const hasHeader = header >= 0 && row.cells.filter(Boolean).length >= 4 && countNumbers(row) === 0;
    if (hasHeader || candidates.every(({ top: firstRows }) => findKnownHeaderIndex(firstRows) < 0))
      return createTable(candidate, hasHeader ? header : first, hasHeader, candidate.top[first].cells.length);
  }
  // No row fits its header. `readCsv` reports the first invalid row.
  const candidate = candidates.find(({ top: firstRows }) => findKnownHeaderIndex(firstRows) >= 0);
  if (candidate) return createTable(candidate, findKnownHeaderIndex(candidate.top), true);
  throw new InputError(
    'not a scene, a level or a table of boxes: expected a header such as x,y,width,height or minX,minY,maxX,maxY',
  );
}
