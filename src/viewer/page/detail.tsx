import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { TraceRecord } from '../../trace/trace-format.ts';
import type { Row } from '../api.ts';
import { type Shown, useRecords } from './data.ts';
import { classes, duration, stopwatch } from './format.ts';
import { Icon } from './icons.tsx';
import { iconOf } from './list.tsx';
import { LiveStage } from './live-stage.tsx';
import { MomentLines } from './moment.tsx';
import { momentOf } from './selection.ts';
import { Comparison, Stage } from './stage.tsx';
import { Section } from './value.tsx';

interface Props {
  trace: Shown;
  row: Row;
  pictureRow: Row | undefined;
  isFollowing: boolean;
  onFollow(): void;
}

/** The sentence that says most about a record. */
function headlineOf(record: TraceRecord): string | undefined {
  if (record.type === 'call') return record.failure?.message;
  if (record.type === 'error') return record.text;
  if (record.type === 'note') return record.title;
  return record.type === 'status' ? record.message : undefined;
}

/** Each section's title, its value, and the record's key that it comes from. */
function sectionsOf(record: TraceRecord): [string, unknown, string?][] {
  switch (record.type) {
    case 'call':
      return [
        ['Warnings', record.warnings?.join('\n')],
        ['Expected', record.failure?.expected],
        ['Arguments', record.arguments, 'arguments'],
        ['Selected', record.select],
        ['Result', record.result, 'result'],
      ];
    case 'event':
      return [['Payload', record.payload, 'payload']];
    case 'log':
      return [[record.source, record.lines.join('\n')]];
    case 'error':
      return [
        ['Where', record.file && [record.file, record.line].filter(Boolean).join(':')],
        ['Times so far', record.count === 1 ? undefined : record.count],
        ['Stack', Array.isArray(record.stack) ? record.stack.join('\n') : record.stack, 'stack'],
      ];
    case 'status':
      return [
        ['Last output', record.outputTail],
        ['Details', record.details, 'details'],
      ];
    case 'note':
      return [['Details', record.detail, 'detail']];
  }
}

export function Detail(props: Props): JSX.Element {
  const { trace, isFollowing, onFollow } = props;
  const wanted = useMemo(() => momentOf(trace.rows, props.row), [trace.rows, props.row]);
  const records = useRecords(trace.key, [props.row, ...wanted.before, ...wanted.during]);

  // Until its record has come, the last row stays whole on the page.
  const last = useRef({ row: props.row, pictureRow: props.pictureRow, moment: wanted });
  if (records.has(props.row.id))
    last.current = { row: props.row, pictureRow: props.pictureRow, moment: wanted };
  const { row, pictureRow, moment } = last.current;

  const record = records.get(row.id) ?? undefined;
  const call = record?.type === 'call' ? record : undefined;
  const headline = record && headlineOf(record);
  const captions = record?.type === 'note' ? record.captions : undefined;
  const cause =
    row.type === 'error' ? trace.rows.findLast(({ type, at }) => type === 'call' && at <= row.at) : undefined;
  const showsLive = trace.hasWindow && isFollowing;

  return (
    <main class={classes('detail', (showsLive || pictureRow) && !captions && 'has-picture')}>
      <header class={classes(`is-${row.type}`, row.failed && 'is-failed')}>
        <Icon name={iconOf(row)} />
        <h2>{row.title}</h2>
        {call?.name && <span class="name">{call.name}</span>}
        <span class="facts">
          {[
            `at ${stopwatch(row.at - trace.start)}`,
            call && `took ${duration(call.ms)}`,
            call && `by ${call.caller}`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
        {trace.isLive && !isFollowing && (
          <button type="button" class="pill is-live" onClick={onFollow}>
            Back to live
          </button>
        )}
      </header>
      {headline && (
        <p class={classes('headline', row.failed && 'is-failed')}>
          {call?.failure && (
            <code>{call.accepted ? `${call.failure.code}, as expected` : call.failure.code}</code>
          )}
          {headline}
        </p>
      )}
      {records.get(row.id) === null && (
        <p class="headline">This record was dropped to keep the trace within its limit.</p>
      )}
      <div class="seen">
        {showsLive ? (
          <LiveStage trace={trace} />
        ) : captions ? (
          <Comparison trace={trace} pictures={record?.pictures ?? []} captions={captions} />
        ) : (
          pictureRow && <Stage trace={trace} pictureRow={pictureRow} row={row} call={call} />
        )}
      </div>
      <div class="values">
        {(record ? sectionsOf(record) : []).map(([title, value, key]) => (
          <Section key={title} title={title} value={value} isCut={record?.cut?.includes(key ?? '')} />
        ))}
        <Section title="Last call before it" value={cause && `${cause.title}\n${cause.summary}`.trim()} />
      </div>
      <MomentLines moment={moment} records={records} start={trace.start} />
    </main>
  );
}
