import Papa from 'papaparse';

/** Rounds to 6 significant digits. A value that was not measured becomes null, not 0. */
export const roundForExport = (value: number | undefined): number | null =>
  value === undefined || Number.isNaN(value) ? null : Number(value.toPrecision(6));

/** A spreadsheet evaluates text that starts like a formula, unless it has a leading apostrophe. */
function escapeFormula(value: unknown): unknown {
  return typeof value === 'string' && /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
}

/** The columns are in order of first occurrence, except that those in `lastColumns` follow all others. */
export function formatCsv(rows: readonly object[], lastColumns: readonly string[] = []): string {
  const names = new Set(rows.flatMap(Object.keys));
  const columns = [...names.difference(new Set(lastColumns)), ...lastColumns.filter((name) => names.has(name))];
  const cells = rows.map((row) => {
    const values = new Map(Object.entries(row));
    return columns.map((name) => values.get(name));
  });
  // A column may be named after a user's group, emitter or slider, so the header is escaped too.
  const lines = [columns, ...cells].map((line) => line.map(escapeFormula));
  return `${Papa.unparse(lines, { newline: '\n' })}\n`;
}
