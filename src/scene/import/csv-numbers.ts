/** Parses numbers as spreadsheets write them, with a decimal point or a decimal comma. */
import { AmbiguousInputError, resolveQuestion, type Answers, type Question } from './model.ts';
import { quoteValue } from '../../support/input-error.ts';

const INTEGER = /^-?\d+$/;
/** The most common form with a decimal point, which needs no normalizing. */
const PLAIN_DECIMAL = /^-?\d+(\.\d+)?$/;
const WITH_POINT = /^[-+]?((\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const WITH_COMMA = /^[-+]?((\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d*)?|,\d+)(e[-+]?\d+)?$/i;

function normalizeCell(cell: string): string {
  if (/^[\d.,+-]*$/.test(cell)) return cell;
  return cell
    .normalize('NFKC')
    .replace('−', '-')
    .replace(/(?<=\d)[\s'’](?=\d{3}(\D|$))|\s?px$/g, '');
}

/** Whether `text` is a number with either decimal mark. */
export function isNumber(text = ''): boolean {
  if (PLAIN_DECIMAL.test(text)) return true;
  const cell = normalizeCell(text);
  return WITH_POINT.test(cell) || WITH_COMMA.test(cell);
}

/** A file has one decimal mark. The first number in the `box` columns that is valid with only one mark determines it. */
export function createNumberParser(
  { rows, box, delimiter }: { rows: { line: number; cells: string[] }[]; box: number[]; delimiter: string },
  answers: Answers,
  questions: Question[],
): (cell: string) => number {
  const question: Question = {
    name: 'decimal',
    label: 'Decimal mark',
    choices: [
      { value: 'point', label: 'Point: 1,234.5' },
      { value: 'comma', label: 'Comma: 1.234,5' },
    ],
  };
  function hasDecimalComma(): boolean {
    let ambiguity: string | undefined;
    let isGuess = false;
    for (const { line, cells } of rows) {
      for (const column of box) {
        const cell = normalizeCell(cells[column] ?? '');
        if (!/[.,]/.test(cell)) continue;
        const [asPoint, asComma] = [WITH_POINT.test(cell), WITH_COMMA.test(cell)];
        if (asPoint !== asComma) return asComma;
        isGuess ||= asPoint && delimiter !== ',';
        // A semicolon delimiter suggests a locale in which 1.234 has a thousands separator.
        if (asPoint && (cell.includes(',') || delimiter === ';'))
          ambiguity ??= `line ${line}: ${quoteValue(cell)} could have a decimal mark or a thousands separator`;
      }
    }
    if (ambiguity) throw new AmbiguousInputError(ambiguity, question);
    if (isGuess) questions.push({ ...question, chosen: 'point' });
    return false;
  }
  if (answers.decimal !== undefined) questions.push(question);
  const isComma = answers.decimal === undefined ? hasDecimalComma() : resolveQuestion(question, answers) === 1;
  return (cell) => parseNumber(cell, isComma);
}

/** Returns NaN if `text` is not a number with the decimal mark that `hasDecimalComma` selects. */
export function parseNumber(text: string, hasDecimalComma: boolean): number {
  if ((hasDecimalComma ? INTEGER : PLAIN_DECIMAL).test(text)) return Number(text);
  const cell = normalizeCell(text);
  if (!(hasDecimalComma ? WITH_COMMA : WITH_POINT).test(cell)) return NaN;
  return Number(hasDecimalComma ? cell.replaceAll('.', '').replace(',', '.') : cell.replaceAll(',', ''));
}
