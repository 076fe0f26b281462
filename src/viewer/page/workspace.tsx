import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Row } from '../api.ts';
import { type Shown, useSearch } from './data.ts';
import { Detail } from './detail.tsx';
import { FilmStrip } from './film-strip.tsx';
import { Header } from './header.tsx';
import { Icon } from './icons.tsx';
import { KeyHints, useKeys } from './keys.tsx';
import { List } from './list.tsx';
import { defaultRow, FILTERS, type Filter, nextFailure, pictureRowOf, stepFrom } from './selection.ts';
import { Timeline } from './timeline.tsx';

interface Props {
  trace: Shown;
  problem: string;
  onTrace(key: string): void;
}

export function Workspace({ trace, problem, onTrace }: Props): JSX.Element {
  const { rows, header } = trace;
  const [picked, setPicked] = useState<Row>();
  const [filter, setFilter] = useState<Filter>('Calls');
  const [query, setQuery] = useState('');
  const search = useRef<HTMLInputElement>(null);
  const found = useSearch(trace, query);

  const matching = useMemo(() => (found ? rows.filter(({ id }) => found.has(id)) : rows), [rows, found]);
  const listed = useMemo(() => matching.filter(FILTERS[filter]), [matching, filter]);
  const failures = useMemo(() => rows.filter(FILTERS.Failures), [rows]);
  const pictured = useMemo(() => rows.filter(({ picture }) => picture), [rows]);
  const unpicked = useMemo(() => defaultRow(rows, trace.isLive), [rows, trace.isLive]);
  const chosen = picked ?? unpicked;
  const pictureRow = useMemo(() => chosen && pictureRowOf(pictured, chosen, rows), [pictured, chosen, rows]);

  const pick = (row: Row | undefined): void => setPicked(row ?? picked);
  const follow = (): void => setPicked(undefined);
  const toFailure = (): void => pick(nextFailure(failures, chosen));
  const ask = (text: string): void => {
    if (query === '' || text === '') setFilter(text === '' ? 'Calls' : 'All');
    setQuery(text);
  };

  useEffect(() => {
    document.title = `${header.gameId} · GABS`;
  }, [header.gameId]);
  useKeys({
    move: (steps) => pick(stepFrom(listed, chosen, steps)),
    movePicture: (steps) => pick(stepFrom(pictured, chosen, steps)),
    failure: toFailure,
    follow,
    search: () => search.current?.select(),
    clear: () => ask(''),
  });

  return (
    <div class="workspace">
      <Header trace={trace} failures={failures} onFailure={toFailure} onTrace={onTrace} />
      <div role="status">
        {[problem, ...trace.gaps].filter(Boolean).map((notice) => (
          <p key={notice} class="notice">
            {notice}
          </p>
        ))}
      </div>
      <section class="overview" aria-label="Timeline">
        <FilmStrip trace={trace} pictured={pictured} current={pictureRow} onPick={pick} />
        <Timeline rows={rows} start={trace.start} chosen={chosen} onPick={pick} />
      </section>
      <aside class="records">
        <label class="search">
          <Icon name="search" />
          <input
            ref={search}
            type="search"
            aria-label="Search"
            placeholder="Search calls, results and logs"
            value={query}
            onInput={({ currentTarget }) => ask(currentTarget.value)}
          />
          <kbd>/</kbd>
        </label>
        <Filters rows={matching} filter={filter} onFilter={setFilter} />
        <List rows={listed} start={trace.start} chosen={chosen} onPick={pick} />
        <KeyHints isLive={trace.isLive} />
      </aside>
      {chosen && (
        <Detail trace={trace} row={chosen} pictureRow={pictureRow} isFollowing={!picked} onFollow={follow} />
      )}
    </div>
  );
}

function Filters(props: { rows: Row[]; filter: Filter; onFilter(filter: Filter): void }): JSX.Element {
  const names = Object.keys(FILTERS) as Filter[];
  const counts = useMemo(() => {
    const isCall = ({ type }: Row): boolean => type === 'call';
    return names.map((name) => props.rows.filter(name === 'Calls' ? isCall : FILTERS[name]).length);
  }, [props.rows]);
  const compact = new Intl.NumberFormat('en', { notation: 'compact' });

  return (
    <div class="choices filters">
      {names.map((name, index) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === props.filter}
          onClick={() => props.onFilter(name)}
        >
          {name} <span>{compact.format(counts[index] ?? 0)}</span>
        </button>
      ))}
    </div>
  );
}
