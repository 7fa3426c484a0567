import type { Table } from '../../charts/html-page.ts';
import { Term } from '../controls/Hint.tsx';
import { EXPERIMENT_TERMS } from '../terms.ts';

export function FigureTable({ title, head, rows, textColumnCount, isCollapsed }: Table & { isCollapsed: boolean }) {
  if (rows.length === 0) return null;
  const createCellRenderer = (Tag: 'th' | 'td') => (text: string, column: number) => (
    <Tag key={column} className={column < textColumnCount ? 'words' : undefined}>
      {Tag === 'th' && Object.hasOwn(EXPERIMENT_TERMS, text) ? <Term help={EXPERIMENT_TERMS[text]}>{text}</Term> : text}
    </Tag>
  );
  const renderRow = (cells: string[], rowIndex: number) => (
    <tr key={rowIndex}>{cells.map(createCellRenderer(rowIndex < 0 ? 'th' : 'td'))}</tr>
  );
  return (
    <details className="figure-table" open={!isCollapsed}>
      <summary>{title}</summary>
      <table aria-label={title}>
        <thead>{renderRow(head, -1)}</thead>
        <tbody>{rows.map(renderRow)}</tbody>
      </table>
    </details>
  );
}
