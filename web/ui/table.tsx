import { type ReactNode, useDeferredValue } from "react";

/** A screenful, which is shown before the rest of a long table is laid out. */
const FIRST_ROWS = 25;

interface Column<Row> {
  title: string;
  cell(row: Row): ReactNode;
  /** `main` takes the spare width, and `actions` has a title for screen readers only. */
  kind?: "main" | "number" | "actions";
  /** Left out on a narrow screen. */
  minor?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: (Column<Row> | false)[];
  rows: Row[];
}

export function Table<Row extends { id: string }>({ label, columns, rows }: TableProps<Row>): ReactNode {
  const shown = columns.filter((column) => column !== false);
  const rowLimit = useDeferredValue(Number.POSITIVE_INFINITY, FIRST_ROWS);
  return (
    <div className="card table">
      <table aria-label={label}>
        <thead>
          <tr>
            {shown.map(({ title, kind, minor }) => (
              <th key={title} data-kind={kind} data-minor={minor}>
                <span className={kind === "actions" ? "visually-hidden" : undefined}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, rowLimit).map((row) => (
            <tr key={row.id}>
              {shown.map(({ title, kind, minor, cell }) => (
                <td key={title} data-kind={kind} data-minor={minor}>
                  {kind === "actions" ? <div className="table-actions">{cell(row)}</div> : cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
