import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { useSize } from '../../pages/browser/size.ts';
import type { Row } from '../api.ts';
import { classes, duration, stopwatch } from './format.ts';
import { Icon, type IconName } from './icons.tsx';

/** The stylesheet gives a row this height. Only those in view are in the document. */
const ROW_PIXELS = 32;
const SPARE_ROWS = 8;

interface Props {
  rows: Row[];
  start: number;
  chosen: Row | undefined;
  onPick(row: Row): void;
}

export function iconOf({ type, title, failed, picture }: Row): IconName {
  if (type !== 'call') return type;
  // Its steps follow, each with its own verdict.
  if (title === 'games_batch' && !failed) return 'log';
  return failed ? 'failed' : picture ? 'picture' : 'call';
}

export function List({ rows, start, chosen, onPick }: Props): JSX.Element {
  const { ref, height } = useSize<HTMLDivElement>();
  const [scrolled, setScrolled] = useState(0);
  const index = useMemo(() => rows.indexOf(chosen as Row), [rows, chosen]);

  useLayoutEffect(() => {
    const list = ref.current as HTMLDivElement;
    const top = index * ROW_PIXELS;
    const [lowest, highest] = [top + 3 * ROW_PIXELS - height, top - 2 * ROW_PIXELS];
    if (index !== -1 && height > 0) list.scrollTop = Math.min(highest, Math.max(lowest, list.scrollTop));
    setScrolled(list.scrollTop);
  }, [index, height]);

  const first = Math.max(0, Math.min(rows.length - 1, Math.floor(scrolled / ROW_PIXELS)) - SPARE_ROWS);
  const visible = rows.slice(first, first + Math.ceil(height / ROW_PIXELS) + 2 * SPARE_ROWS);

  return (
    <div
      class="list"
      ref={ref}
      role="listbox"
      tabIndex={0}
      aria-label="Records"
      aria-activedescendant={index === -1 ? undefined : `row-${chosen?.id}`}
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
            class={classes('row', `is-${row.type}`, row.failed && 'is-failed')}
            onClick={() => onPick(row)}
          >
            <time>{stopwatch(row.at - start)}</time>
            <Icon name={iconOf(row)} />
            <b>{row.title}</b>
            <span>{row.summary}</span>
            {row.ms !== undefined && <small>{duration(row.ms)}</small>}
          </button>
        ))}
      </div>
    </div>
  );
}
