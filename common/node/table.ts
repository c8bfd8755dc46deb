type Row = readonly (string | number)[];

/** A Markdown table, padded so that it also reads well in a terminal. */
export function formatTable(header: Row, rows: Row[]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((row) => `${row[column]}`.length)));
  const line = (row: Row) => `| ${widths.map((width, column) => `${row[column]}`.padEnd(width)).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}
