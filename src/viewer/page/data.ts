import { useEffect, useState } from 'preact/hooks';
import type { TraceRecord } from '../../trace/trace-format.ts';
import type { Row, Update } from '../api.ts';
import { repeat, request } from './client.ts';

const LIVE_REST_MS = 250;
const IDLE_REST_MS = 1000;
const TYPING_MS = 120;

/** With every row so far, in the order of time. */
export interface Shown extends Update {
  /** Where its clock begins. The call that starts a game comes before the launch. */
  start: number;
}

function merge(before: Shown | null, update: Update): Shown {
  let rows = before?.key === update.key ? before.rows : [];
  if (update.rows.length > 0) {
    // A call is written when it ends, and belongs where it began.
    rows = rows.filter(({ id }) => id >= update.firstId).concat(update.rows);
    rows.sort((a, b) => a.at - b.at || a.id - b.id);
  }
  return { ...update, rows, start: Math.min(update.header.at, rows[0]?.at ?? update.header.at) };
}

/** Follows the trace with this key, or with none whichever is newest. Null while there is none. */
export function useTrace(wanted: string): { trace: Shown | null | undefined; problem: string } {
  const [trace, setTrace] = useState<Shown | null>();
  const [problem, setProblem] = useState('');

  useEffect(() => {
    let shown: Shown | null = null;
    return repeat(async (signal) => {
      try {
        const query = { trace: wanted, have: shown?.key ?? '', from: shown?.nextId ?? 0 };
        const update: Update | null = await (await request('rows', query, signal)).json();
        shown = update && merge(shown, update);
        setTrace(shown);
        setProblem('');
      } catch (error) {
        const isGone = error instanceof TypeError;
        if (!signal.aborted) setProblem(isGone ? '“gabs view” has stopped.' : (error as Error).message);
      }
      return shown?.isLive ? LIVE_REST_MS : IDLE_REST_MS;
    });
  }, [wanted]);
  return { trace, problem };
}

/** The whole records of these rows. The last ones stay until the next arrive, so that nothing flickers. */
export function useRecords(trace: string, rows: Row[]): Map<number, TraceRecord | null> {
  const [records, setRecords] = useState(new Map<number, TraceRecord | null>());
  const ids = rows.map(({ id }) => id).join(',');

  useEffect(() => {
    const stop = new AbortController();
    request('records', { trace, ids }, stop.signal)
      .then((response) => response.json())
      .then((found) => setRecords(new Map(ids.split(',').map((id, index) => [Number(id), found[index]]))))
      .catch(() => {});
    return () => stop.abort();
  }, [trace, ids]);
  return records;
}

/** The ids that match, or nothing while there is no query. A growing trace is searched again as it grows. */
export function useSearch({ key, isLive }: Shown, query: string): Set<number> | undefined {
  const [found, setFound] = useState<Set<number>>();

  useEffect(() => {
    if (query.trim() === '') return setFound(undefined);
    let isTyping = true;
    return repeat(async (signal) => {
      if (isTyping) {
        isTyping = false;
        return TYPING_MS;
      }
      const began = Date.now();
      const ids = await request('search', { trace: key, q: query }, signal)
        .then((response) => response.json())
        .catch(() => undefined);
      if (ids) setFound(new Set(ids));
      return isLive ? IDLE_REST_MS + 4 * (Date.now() - began) : 2 ** 30;
    });
  }, [key, query, isLive]);
  return found;
}
