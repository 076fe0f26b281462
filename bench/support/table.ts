export interface Row {
  /** By column title. */
  cells: Record<string, string | undefined>;
  /** Absent where there is no target, or no figure. */
  holds?: boolean;
}

export const showCount = (count: number): string => Math.round(count).toLocaleString('en-US');
export const showMs = (ms: number): string => `${ms < 100 ? ms.toPrecision(3) : showCount(ms)} ms`;
export const showRatio = (ratio: number): string => `${ratio.toFixed(2)}×`;

/** As Markdown, so that it can be pasted into the docs. */
export function printTable(title: string, rows: Row[]): void {
  const records = rows.map(({ cells, holds }): Row['cells'] => ({
    ...cells,
    Holds: holds === undefined ? undefined : holds ? 'yes' : 'NO',
  }));
  const columns = [...new Set(records.flatMap(Object.keys))].filter((name) =>
    records.some((row) => row[name]),
  );
  const lines = [columns, ...records.map((row) => columns.map((name) => row[name] ?? ''))];
  const widths = columns.map((_, index) => Math.max(...lines.map((line) => line[index]?.length ?? 0)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );

  console.log(`\n## ${title}\n`);
  for (const line of lines)
    console.log(`| ${line.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join(' | ')} |`);
}
