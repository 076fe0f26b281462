import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Row } from '../api.ts';
import type { Shown } from './data.ts';
import type { Failure } from './failures.ts';
import { RowContent, rowClasses } from './list.tsx';
import { isCall } from './selection.ts';

const MOST_ROWS = 8;

interface Props {
  trace: Shown;
  failure: Failure;
  chosen: Row;
  onPick(row: Row): void;
}

/** The last call before a failure, and all that came of it. */
export function Story({ trace, failure, chosen, onPick }: Props): JSX.Element | null {
  const rows = useMemo(() => {
    const first = failure.rows[0] as Row;
    const before =
      isCall(first) || first.type === 'note'
        ? undefined
        : trace.rows.findLast((row) => isCall(row) && row.at <= first.at);
    // Of many, the last is kept too, since it is the exit or the verdict.
    const own = failure.rows.filter((_, index, all) => index < MOST_ROWS || index === all.length - 1);
    return before ? [before, ...own] : own;
  }, [failure]);
  if (rows.length < 2) return null;

  return (
    <section class="card story" aria-label="What happened">
      <h3>What happened</h3>
      {rows.map((row) => (
        <button
          key={row.id}
          type="button"
          class={rowClasses(row)}
          aria-current={row === chosen}
          onClick={() => onPick(row)}
        >
          <RowContent trace={trace} row={row} />
        </button>
      ))}
    </section>
  );
}
