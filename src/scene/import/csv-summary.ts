/** Recognises a summary row, such as a spreadsheet's total, by its label and its values. */
import { max, mean, median, min, sum } from 'd3-array';
import { isNumber, parseNumber } from './csv-numbers.ts';
import type { Row } from './csv-table.ts';

type Statistic = (values: number[]) => number | undefined;

/** A cell that is exactly one of these is never a body's id. */
const SUMMARY_WORDS = [
  '(grand |sub-? ?)?totals?|averages?|avg|std? ?dev',
  '(gesamt|zwischen)?summe|gesamt|(gesamt)?ergebnis|mittelwert|durchschnitt|somme|moyenne|suma|promedio|totale|totaal',
  'итого|среднее|合计|合計|平均',
].join('|');
const UNAMBIGUOUS_LABEL = new RegExp(`^\\W*(${SUMMARY_WORDS})[\\s\\p{P}]*$`, 'iu');

const createPrefixPattern = (words: string): RegExp => new RegExp(`^\\W*(${words})(?![\\p{L}\\d_-])`, 'iu');

/** Labels that may also be a body's id, such as "Max" or "Total Eclipse", with the statistics that each can stand for. */
const STATISTICS_BY_LABEL: [RegExp, Statistic[]][] = [
  [createPrefixPattern('max(imum)?'), [max]],
  [createPrefixPattern('min(imum)?'), [min]],
  [createPrefixPattern('sums?'), [sum]],
  [createPrefixPattern('mean'), [mean]],
  [createPrefixPattern('median'), [median]],
  [createPrefixPattern('count'), [(values) => values.length]],
  [createPrefixPattern(SUMMARY_WORDS), [sum, mean]],
];

const getLabel = ({ cells }: Row): string => cells.find((cell) => cell && !isNumber(cell)) ?? '';

function findStatistics(row: Row): Statistic[] | undefined {
  const label = getLabel(row);
  return STATISTICS_BY_LABEL.find(([pattern]) => pattern.test(label))?.[1];
}

export const hasSummaryLabel = (row: Row): boolean => findStatistics(row) !== undefined;

/** Whether the label of `row` is unambiguous, or its `columns` hold the labelled statistic of `dataRows`. */
export function isSummaryRow(row: Row, dataRows: Row[], columns: number[]): boolean {
  if (UNAMBIGUOUS_LABEL.test(getLabel(row))) return true;
  const statistics = findStatistics(row) ?? [];
  // The file's decimal mark is chosen later, from the rows that are kept.
  return [false, true].some((hasDecimalComma) =>
    columns.every((column) => {
      const parseCell = ({ cells }: Row): number => parseNumber(cells[column] ?? '', hasDecimalComma);
      const [actual, values] = [parseCell(row), dataRows.map(parseCell)];
      return statistics.some((statistic) => isRoundedFrom(actual, statistic(values) ?? NaN));
    }),
  );
}

function isRoundedFrom(rounded: number, exact: number): boolean {
  const decimalCount = String(rounded).split('.')[1]?.length ?? 0;
  return Math.abs(rounded - exact) <= Number(`0.5e-${decimalCount}`) + 1e-6;
}
