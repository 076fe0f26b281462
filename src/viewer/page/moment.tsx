import type { ComponentChildren, JSX } from 'preact';
import type { TraceRecord } from '../../trace/trace-format.ts';
import type { Row } from '../api.ts';
import { classes, stopwatch } from './format.ts';
import { Icon } from './icons.tsx';
import type { Moment } from './selection.ts';
import { InlineValue } from './value.tsx';

interface Props {
  moment: Moment;
  records: Map<number, TraceRecord | null>;
  start: number;
}

function wordsOf(row: Row, record: TraceRecord | null | undefined, isEarlier: boolean): ComponentChildren {
  if (record?.type === 'log')
    return isEarlier ? record.lines.findLast((line) => line.trim()) : record.lines.join('\n');
  if (record?.type === 'error')
    return record.file ? `${record.text} (${record.file}:${record.line ?? '?'})` : record.text;
  if (record?.type !== 'event') return row.summary;
  return (
    <>
      <b>{record.channel}</b> {isEarlier ? row.summary : <InlineValue value={record.payload} />}
    </>
  );
}

/** The events, errors and log lines around the chosen row. */
export function MomentLines({ moment, records, start }: Props): JSX.Element {
  const line = (row: Row, isEarlier: boolean): JSX.Element => (
    <li key={row.id} class={classes(`is-${row.type}`, isEarlier && 'is-earlier')}>
      <time>{stopwatch(row.at - start)}</time>
      <Icon name={row.type} />
      <pre>{wordsOf(row, records.get(row.id), isEarlier)}</pre>
    </li>
  );

  return (
    <section class="card moment" aria-label="Events and log">
      <h3>Events and log</h3>
      <ol>
        {moment.before.map((row) => line(row, true))}
        <li class="divider">
          {moment.during.length > 0 ? 'from here on' : 'nothing from here to the next call'}
        </li>
        {moment.during.map((row) => line(row, false))}
        {moment.more > 0 && <li class="divider">{moment.more} more under Events and Logs</li>}
      </ol>
    </section>
  );
}
