import type { Row } from '../api.ts';

const isAmbient = ({ type }: Row): boolean => type === 'event' || type === 'log';

export const FILTERS = {
  Calls: (row: Row) => !isAmbient(row),
  Events: (row: Row) => row.type === 'event',
  Logs: (row: Row) => row.type === 'log' || row.type === 'error',
  Failures: (row: Row) => row.failed === true,
  All: () => true,
};

export type Filter = keyof typeof FILTERS;

/** What to show before anything is chosen: the latest while the game runs, and afterwards what went wrong. */
export function defaultRow(rows: Row[], isLive: boolean): Row | undefined {
  const latest = rows.findLast(({ type }) => type === 'call') ?? rows.at(-1);
  if (isLive) return latest;
  const failures = rows.filter(({ failed }) => failed);
  return (
    failures.findLast(({ type }) => type === 'call') ??
    failures[0] ??
    rows.findLast(({ picture }) => picture) ??
    latest
  );
}

const isAfter = (row: Row, other: Row): boolean => (row.at - other.at || row.id - other.id) > 0;

/** The one of `rows` that lies `steps` from `from`, which need not be among them. */
export function stepFrom(rows: Row[], from: Row | undefined, steps: number): Row | undefined {
  if (!from) return rows[0];
  const next =
    steps > 0
      ? rows.findLastIndex((row) => !isAfter(row, from)) + steps
      : rows.findLastIndex((row) => isAfter(from, row)) + steps + 1;
  return rows[Math.max(0, Math.min(rows.length - 1, next))];
}

/** The next failure, and after the last one the first. */
export const nextFailure = (failures: Row[], from: Row | undefined): Row | undefined =>
  failures.find((row) => from && isAfter(row, from)) ?? failures[0];

const CONTEXT_ROWS = 4;
const MOMENT_ROWS = 40;

export interface Moment {
  before: Row[];
  /** From the chosen row until the next call. */
  during: Row[];
  /** How many more there were in that time. */
  more: number;
}

export function momentOf(rows: Row[], chosen: Row): Moment {
  const isSaid = (row: Row): boolean => isAmbient(row) || row.type === 'error';
  const index = rows.indexOf(chosen);
  const end = chosen.at + (chosen.ms ?? 0);

  const before: Row[] = [];
  for (let at = index - 1; at >= 0 && before.length < CONTEXT_ROWS; at--)
    if (isSaid(rows[at] as Row)) before.unshift(rows[at] as Row);

  const during: Row[] = [];
  for (let at = index + 1; at < rows.length; at++) {
    const row = rows[at] as Row;
    if (row.type === 'call' && row.at >= end) break;
    if (isSaid(row)) during.push(row);
  }
  return { before, during: during.slice(0, MOMENT_ROWS), more: Math.max(0, during.length - MOMENT_ROWS) };
}

/** The row whose picture goes with `chosen`: its own or the last before it, or for a failure the one taken of it. */
export function pictureRowOf(pictured: Row[], chosen: Row, rows: Row[]): Row | undefined {
  if (chosen.picture) return chosen;
  const after = chosen.failed ? pictured.find((row) => isAfter(row, chosen)) : undefined;
  const between = after && rows.slice(rows.indexOf(chosen) + 1, rows.indexOf(after));
  if (between && !between.some(({ type }) => type === 'call')) return after;
  return pictured.findLast((row) => isAfter(chosen, row));
}
