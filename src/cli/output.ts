import { toPrintable } from '../support/format.ts';

export const EXIT_CHECK_FAILED = 1;
export const EXIT_BAD_INPUT = 2;
export const EXIT_INTERRUPTED = 130;

export function printJson(value: unknown): void {
  // Node ignores a partial write to a full disk, but reports the next write.
  process.stdout.write(JSON.stringify(value, null, 2));
  console.log();
}

export function printError(message: string): void {
  console.error(toPrintable(message));
}

/**
 * Prints aligned columns: the first `textColumnCount` to the left, and the rest to the right. Control characters are
 * replaced.
 */
export function printTable(rows: readonly (readonly string[])[], textColumnCount = Infinity): void {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  const padCell = (cell: string, column: number) =>
    cell[column < textColumnCount ? 'padEnd' : 'padStart'](widths[column]);
  // One write for all rows, since each write is a system call.
  if (rows.length > 0) console.log(rows.map((row) => toPrintable(row.map(padCell).join('  ')).trimEnd()).join('\n'));
}

export function printParagraph(text: string): void {
  const wrapped = toPrintable(text).replace(/(.{1,100})(?: |$)/g, '$1\n');
  console.log(wrapped.trimEnd());
}

/** Prints a progress bar if standard error is a terminal. */
export function printProgress({ share, doing }: { share: number; doing: string }): void {
  if (!process.stderr.isTTY) return;
  const bar = '#'.repeat(Math.round(24 * share)).padEnd(24, '.');
  const line = `[${bar}] ${Math.round(100 * share)}% ${toPrintable(doing)}`;
  // Truncated, because a carriage return cannot overwrite a wrapped line.
  process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}
