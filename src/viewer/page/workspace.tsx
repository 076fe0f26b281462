import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Row } from '../api.ts';
import { type Shown, useSearch } from './data.ts';
import { Detail } from './detail.tsx';
import { failureOf, failuresIn } from './failures.ts';
import { FilmStrip } from './film-strip.tsx';
import { Filters, SearchBox } from './finding.tsx';
import { Header } from './header.tsx';
import { KeyHints, useKeys } from './keys.tsx';
import { List } from './list.tsx';
import { useMarks } from './marks.ts';
import type { Go, Place } from './place.ts';
import { defaultRow, filtered, nextAround, pictureRowOf, stepFrom } from './selection.ts';
import { Timeline } from './timeline.tsx';

interface Props {
  trace: Shown;
  problem: string;
  place: Place;
  go: Go;
}

export function Workspace({ trace, problem, place, go }: Props): JSX.Element {
  const { rows, header } = trace;
  const { search: query = '', show: filter = query ? 'All' : 'Calls' } = place;
  const search = useRef<HTMLInputElement>(null);
  const found = useSearch(trace, query);

  const failures = useMemo(() => failuresIn(rows), [rows]);
  const causes = useMemo(() => failures.map(({ cause }) => cause), [failures]);
  const lists = useMemo(
    () => filtered(found ? rows.filter(({ id }) => found.ids.has(id)) : rows, failures),
    [rows, found, failures],
  );
  const listed = lists[filter];
  const pictured = useMemo(() => rows.filter(({ picture }) => picture), [rows]);

  const pickedId = place.trace === trace.key ? place.row : undefined;
  const picked = useMemo(() => rows.find(({ id }) => id === pickedId), [rows, pickedId]);
  const unpicked = useMemo(() => defaultRow(rows, failures, trace.isLive), [rows, failures, trace.isLive]);
  const chosen = picked ?? unpicked;
  const failure = useMemo(() => failureOf(failures, chosen), [failures, chosen]);
  const pictureRow = useMemo(() => chosen && pictureRowOf(pictured, chosen, rows), [pictured, chosen, rows]);

  const pick = (row: Row | undefined): void => row && go({ trace: trace.key, row: row.id });
  const follow = (): void => go({ trace: undefined, row: undefined });
  const toFailure = (): void => pick(nextAround(causes, failure?.cause ?? chosen, 1));
  const ask = (text: string): void => go({ search: text, ...((!query || !text) && { show: undefined }) });

  // Enter may come before the answer to what was typed.
  const [jump, setJump] = useState<1 | -1>();
  useEffect(() => {
    if (!jump || (query.trim() && found?.query !== query)) return;
    pick(nextAround(listed, chosen, jump));
    setJump(undefined);
  }, [jump, found]);

  useEffect(() => {
    document.title = `${header.test ?? header.gameId} · GABS`;
  }, [header.test, header.gameId]);
  useMarks(query);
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
      <Header trace={trace} failures={failures.length} onFailure={toFailure} go={go} />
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
        <SearchBox input={search} query={query} onQuery={ask} onJump={setJump} />
        <Filters lists={lists} filter={filter} onFilter={(show) => go({ show })} />
        <List trace={trace} rows={listed} filter={filter} chosen={chosen} onPick={pick} />
        <KeyHints isLive={trace.isLive} />
      </aside>
      {chosen && (
        <Detail
          trace={trace}
          row={chosen}
          pictureRow={pictureRow}
          failure={failure}
          isFollowing={!picked}
          onFollow={follow}
          onPick={pick}
        />
      )}
    </div>
  );
}
