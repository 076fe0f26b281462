// One thing that goes wrong leaves several records: an error, the exit, the call that met it, and a test's verdict.

import type { Row } from '../api.ts';

export interface Failure {
  /** Where it began. */
  cause: Row;
  /** All of its rows, in the order of time. */
  rows: Row[];
}

/** What a call fails with when the game has gone. */
const GONE = ['game_exited', 'game_not_running', 'connection_lost', 'bridge_not_connected'];
/** A verdict has words of its own before those that it quotes, and a row has only the start of either. */
const QUOTED_CHARACTERS = 50;
/** What comes this soon after an error is taken for its consequence. */
const SOON_MS = 2000;

const isVerdict = ({ type, title }: Row): boolean => type === 'note' && title === 'FAIL';
const isExit = ({ type }: Row): boolean => type === 'status';
const isError = ({ type }: Row): boolean => type === 'error';

const isGone = ({ type, code = '' }: Row): boolean => type === 'call' && GONE.includes(code);

function isQuoted(verdict: Row, row: Row): boolean {
  if (isExit(row) && verdict.code === 'game_exited') return true;
  // Under vitest, a picture's verdict is followed by the test's.
  return verdict.summary.includes(
    row.type === 'note' ? row.summary : row.summary.slice(0, QUOTED_CHARACTERS),
  );
}

/** Whether `row` came of the same thing as `last`, the failed row before it. */
function follows(row: Row, last: Row, wasCalledSince: boolean): boolean {
  if (row.type === 'call' && !isGone(row)) return false;
  if (isExit(last) || isGone(last)) return isGone(row) || isExit(row) || !wasCalledSince;
  if (wasCalledSince || last.type === 'note') return false;
  return row.at <= last.at + (isError(last) ? SOON_MS : (last.ms ?? 0));
}

export function failuresIn(rows: Row[]): Failure[] {
  const groups: Row[][] = [];
  const byError = new Map<string, Row[]>();
  let last: { row: Row; group: Row[] } | undefined;
  let wasCalledSince = false;

  function groupOf(row: Row): Row[] | undefined {
    if (row.type === 'note')
      return isVerdict(row) ? groups.findLast((own) => own.some((one) => isQuoted(row, one))) : undefined;
    const repeated = isError(row) ? byError.get(row.summary) : undefined;
    return repeated ?? (last && follows(row, last.row, wasCalledSince) ? last.group : undefined);
  }

  for (const row of rows) {
    if (!row.failed) {
      wasCalledSince ||= row.type === 'call';
      continue;
    }
    const group = groupOf(row) ?? [];
    if (group.length === 0) groups.push(group);
    group.push(row);
    if (isError(row)) byError.set(row.summary, group);
    [last, wasCalledSince] = [{ row, group }, false];
  }
  return groups.map((own) => ({ rows: own, cause: causeOf(own) }));
}

/** A call begins before what makes it fail. */
const causeOf = (rows: Row[]): Row => rows.find((row) => isError(row) || isExit(row)) ?? (rows[0] as Row);

/** What to open on: why the test failed, or else the crash, the first error, or the first call that failed. */
export function mainFailure(failures: Failure[]): Failure | undefined {
  const firstWith = (test: (row: Row) => boolean): Failure | undefined =>
    failures.find(({ rows }) => rows.some(test));
  return firstWith(isVerdict) ?? firstWith(isExit) ?? firstWith(isError) ?? failures[0];
}

export const failureOf = (failures: Failure[], row: Row | undefined): Failure | undefined =>
  row?.failed ? failures.find(({ rows }) => rows.includes(row)) : undefined;
