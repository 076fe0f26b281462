import type { Row } from '../api.ts';
import { type Failure, failureOf, mainFailure } from './failures.ts';

export const isCall = ({ type }: Row): boolean => type === 'call' || type === 'running';
const isAmbient = ({ type }: Row): boolean => type === 'event' || type === 'log';

export const FILTERS = ['Calls', 'Events', 'Logs', 'Failures', 'All'] as const;
export type Filter = (typeof FILTERS)[number];

/** The rows that each filter lists. */
export function filtered(rows: Row[], failures: Failure[]): Record<Filter, Row[]> {
  const failed = new Set(rows.filter((row) => row.failed));
  return {
    Calls: rows.filter((row) => !isAmbient(row) && !row.isConnection),
    Events: rows.filter(({ type }) => type === 'event'),
    Logs: rows.filter(({ type }) => type === 'log' || type === 'error'),
    Failures: failures.filter((one) => one.rows.some((row) => failed.has(row))).map(({ cause }) => cause),
    All: rows,
  };
}

/** What to show before anything is chosen: the latest while the game runs, and afterwards what went wrong. */
export function defaultRow(rows: Row[], failures: Failure[], isLive: boolean): Row | undefined {
  const latest = rows.findLast((row) => isCall(row) || row.failed) ?? rows.at(-1);
  if (isLive) return failureOf(failures, latest)?.cause ?? latest;
  return mainFailure(failures)?.cause ?? rows.findLast(({ picture }) => picture) ?? latest;
}

export const isAfter = (row: Row, other: Row): boolean => (row.at - other.at || row.id - other.id) > 0;

/** The one of `rows` that lies `steps` from `from`, which need not be among them. */
export function stepFrom(rows: Row[], from: Row | undefined, steps: number): Row | undefined {
  if (!from) return rows[0];
  const next =
    steps > 0
      ? rows.findLastIndex((row) => !isAfter(row, from)) + steps
      : rows.findLastIndex((row) => isAfter(from, row)) + steps + 1;
  return rows[Math.max(0, Math.min(rows.length - 1, next))];
}

/** The next or the last before, going round at the ends. */
export function nextAround(rows: Row[], from: Row | undefined, direction: 1 | -1): Row | undefined {
  if (direction > 0) return rows.find((row) => from && isAfter(row, from)) ?? rows[0];
  return rows.findLast((row) => from && isAfter(from, row)) ?? rows.at(-1);
}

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
    if (isCall(row) && row.at >= end) break;
    if (isSaid(row)) during.push(row);
  }
  return { before, during: during.slice(0, MOMENT_ROWS), more: Math.max(0, during.length - MOMENT_ROWS) };
}

/** The row whose picture goes with `chosen`: its own, the one taken of its failure, the last before it, or the first. */
export function pictureRowOf(pictured: Row[], chosen: Row, rows: Row[]): Row | undefined {
  if (chosen.picture) return chosen;
  const whole = pictured.filter(({ isPartial }) => !isPartial);
  const after = whole.find((row) => isAfter(row, chosen));
  const between = after && chosen.failed && rows.slice(rows.indexOf(chosen) + 1, rows.indexOf(after));
  if (between && !between.some((row) => isCall(row) && !row.failed)) return after;
  return whole.findLast((row) => isAfter(chosen, row)) ?? after;
}
