import { useEffect, useState } from 'preact/hooks';
import type { Row, Update, Whole } from '../api.ts';
import { repeat, request } from './client.ts';

const LIVE_REST_MS = 250;
const IDLE_REST_MS = 1000;
const TYPING_MS = 120;

/** With every row so far, in the order of time. */
export interface Shown extends Update {
  /** Where its clock begins. The call that starts a game comes before the launch. */
  start: number;
  /** Whether `gabs view` has ended. */
  isOver?: boolean;
}

/** A call is written when it ends, and belongs where it began. */
const byTime = (a: Row, b: Row): number => a.at - b.at || a.id - b.id;

/** What nobody saw happen came before the call that found it, however late the log was last written. */
function inOrder(rows: Row[]): Row[] {
  let call: Row | undefined;
  const placed = rows.sort(byTime).map((row) => {
    if (row.type === 'call') call = row;
    const finder = row.unwatched && row.id >= 0 && call && call.id > row.id ? call : undefined;
    return finder && row.at <= finder.at + (finder.ms ?? 0) ? { ...row, at: finder.at - 0.01 } : row;
  });
  return placed.sort(byTime);
}

function merge(before: Shown | null, update: Update): Shown {
  const same = before?.key === update.key ? before : undefined;
  let rows = same?.rows ?? [];
  if (update.rows.length > 0 || JSON.stringify(update.unrecorded) !== JSON.stringify(same?.unrecorded)) {
    const replaced = new Set(update.rows.map(({ id }) => id));
    const kept = rows.filter(({ id }) => id >= update.firstId && !replaced.has(id));
    rows = inOrder([...kept, ...update.rows, ...update.unrecorded]);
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
        if (signal.aborted) return 0;
        const isOver = error instanceof TypeError;
        setProblem(isOver ? '“gabs view” has ended. Run it again to see more.' : (error as Error).message);
        if (isOver) setTrace((last) => last && { ...last, isOver, running: [] });
      }
      return shown?.isLive ? LIVE_REST_MS : IDLE_REST_MS;
    });
  }, [wanted]);
  return { trace, problem };
}

/** The whole records of these rows. The last ones stay until the next arrive, so that nothing flickers. */
export function useRecords(trace: string, rows: Row[]): Map<number, Whole | null> {
  const [records, setRecords] = useState(new Map<number, Whole | null>());
  const ids = rows.map(({ id }) => id).join(',');
  // A call that ends keeps its id, and so does a log that is not yet recorded as it grows.
  const versions = rows.map(({ type, at }) => type + at).join();

  useEffect(() => {
    const stop = new AbortController();
    request('records', { trace, ids }, stop.signal)
      .then((response) => response.json())
      .then((found) => setRecords(new Map(ids.split(',').map((id, index) => [Number(id), found[index]]))))
      .catch(() => {});
    return () => stop.abort();
  }, [trace, ids, versions]);
  return records;
}

interface Found {
  query: string;
  ids: Set<number>;
}

/** The ids that match, or nothing while there is no query. A growing trace is searched again as it grows. */
export function useSearch({ key, isLive }: Shown, query: string): Found | undefined {
  const [found, setFound] = useState<Found>();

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
      if (ids) setFound({ query, ids: new Set(ids) });
      return isLive ? IDLE_REST_MS + 4 * (Date.now() - began) : 2 ** 30;
    });
  }, [key, query, isLive]);
  return found;
}
