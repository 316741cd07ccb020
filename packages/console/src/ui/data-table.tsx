import { VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './table.module.css';

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** `short` never wraps; `number` and `actions` also align to the end. */
  kind?: 'short' | 'number' | 'actions';
}

export interface DataTableProps<Row> {
  label: string;
  /** `false` stands for a column that does not apply. */
  columns: (Column<Row> | false)[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
}

const mostColumnsOnPhone = 3;

export function DataTable<Row>({ label, columns, rows, rowKey }: DataTableProps<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  return (
    <div className={classes.frame} tabIndex={0}>
      <table className={classes.table} aria-label={label} data-stacks={shown.length > mostColumnsOnPhone}>
        <thead>
          <tr>
            {shown.map(({ header, kind }) => (
              <th key={header} scope="col" data-kind={kind}>
                {kind === 'actions' ? <VisuallyHidden>{header}</VisuallyHidden> : header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {shown.map(({ header, kind, cell }) => (
                <td key={header} data-kind={kind} data-label={header}>
                  <div>{cell(row)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
