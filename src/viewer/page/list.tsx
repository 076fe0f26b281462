import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useSize } from '../../pages/browser/size.ts';
import type { Row } from '../api.ts';
import type { Shown } from './data.ts';
import { classes, duration, stopwatch } from './format.ts';
import { Icon, type IconName } from './icons.tsx';
import { type Filter, isAfter } from './selection.ts';

/** The stylesheet gives a row this height. Only those in view are in the document. */
const ROW_PIXELS = 32;
const SPARE_ROWS = 8;

interface Props {
  trace: Shown;
  rows: Row[];
  filter: Filter;
  chosen: Row | undefined;
  onPick(row: Row): void;
}

export function iconOf({ type, title, failed, picture }: Row): IconName {
  if (type !== 'call') return type;
  // Its steps follow, each with its own verdict.
  if (title === 'games_batch' && !failed) return 'log';
  return failed ? 'failed' : picture ? 'picture' : 'call';
}

/** How long a call took, or has been running. */
export function timeTaken({ type, id, at, ms }: Row, { running }: Shown): string | undefined {
  if (type !== 'running') return ms === undefined ? undefined : duration(ms);
  return running.includes(id)
    ? `running for ${Math.max(0, Math.floor((Date.now() - at) / 1000))} s`
    : 'no result';
}

export const rowClasses = ({ type, failed }: Row): string =>
  classes('row', `is-${type}`, failed && 'is-failed');

export function RowContent({ trace, row }: { trace: Shown; row: Row }): JSX.Element {
  return (
    <>
      <time>{stopwatch(row.at - trace.start)}</time>
      <Icon name={iconOf(row)} />
      <b>{row.title}</b>
      <span>{row.summary}</span>
      <small>{timeTaken(row, trace)}</small>
    </>
  );
}

export function List({ trace, rows, filter, chosen, onPick }: Props): JSX.Element {
  const { ref, height } = useSize<HTMLDivElement>();
  const [scrolled, setScrolled] = useState(0);
  // Where the chosen row is, or would be if the filter listed it.
  const index = useMemo(
    () => rows.findLastIndex((row) => chosen && isAfter(chosen, row)) + 1,
    [rows, chosen],
  );
  const isListed = rows[index] === chosen;

  useLayoutEffect(() => {
    const list = ref.current as HTMLDivElement;
    const top = index * ROW_PIXELS;
    const [lowest, highest] = [top + 3 * ROW_PIXELS - height, top - 2 * ROW_PIXELS];
    const isNear = list.scrollTop > lowest - height / 2 && list.scrollTop < highest + height / 2;
    list.scrollTop = isNear ? Math.min(highest, Math.max(lowest, list.scrollTop)) : (lowest + highest) / 2;
    setScrolled(list.scrollTop);
  }, [index, height, filter]);

  const first = Math.max(0, Math.min(rows.length - 1, Math.floor(scrolled / ROW_PIXELS)) - SPARE_ROWS);
  const visible = rows.slice(first, first + Math.ceil(height / ROW_PIXELS) + 2 * SPARE_ROWS);

  return (
    <div
      class="list"
      ref={ref}
      role="listbox"
      tabIndex={0}
      aria-label="Records"
      aria-activedescendant={isListed ? `row-${chosen?.id}` : undefined}
      onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
    >
      {rows.length === 0 && <p class="empty">Nothing here.</p>}
      <div style={{ height: `${rows.length * ROW_PIXELS}px`, paddingTop: `${first * ROW_PIXELS}px` }}>
        {visible.map((row) => (
          <button
            key={row.id}
            id={`row-${row.id}`}
            type="button"
            role="option"
            tabIndex={-1}
            aria-selected={row === chosen}
            class={rowClasses(row)}
            onClick={() => onPick(row)}
          >
            <RowContent trace={trace} row={row} />
          </button>
        ))}
        {!isListed && rows.length > 0 && (
          <i class="here" title="The chosen moment" style={{ top: `${index * ROW_PIXELS}px` }} />
        )}
      </div>
    </div>
  );
}
