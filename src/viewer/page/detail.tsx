import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Row } from '../api.ts';
import { type Shown, useRecords } from './data.ts';
import type { Failure } from './failures.ts';
import { classes, stopwatch } from './format.ts';
import { Icon } from './icons.tsx';
import { Keys } from './inputs.tsx';
import { iconOf, timeTaken } from './list.tsx';
import { LiveStage } from './live-stage.tsx';
import { MomentLines } from './moment.tsx';
import { Plots } from './plots.tsx';
import { headlineOf, sectionsOf } from './sections.ts';
import { isSnapshot, Seen } from './seen.tsx';
import { momentOf } from './selection.ts';
import { Story } from './story.tsx';
import { Section } from './value.tsx';

interface Props {
  trace: Shown;
  row: Row;
  pictureRow: Row | undefined;
  /** The one that the row is a part of. */
  failure: Failure | undefined;
  isFollowing: boolean;
  onFollow(): void;
  onPick(row: Row): void;
}

export function Detail(props: Props): JSX.Element {
  const { trace, isFollowing, onFollow, onPick } = props;
  const wanted = useMemo(() => momentOf(trace.rows, props.row), [trace.rows, props.row]);
  const records = useRecords(trace.key, [props.row, ...wanted.before, ...wanted.during]);

  // Until its record has come, the last row stays whole on the page.
  const last = useRef({ ...props, moment: wanted });
  if (records.has(props.row.id)) last.current = { ...props, moment: wanted };
  const { row, pictureRow, failure, moment } = last.current;

  const record = records.get(row.id) ?? undefined;
  const call = record?.type === 'call' ? record : undefined;
  const headline = record && headlineOf(record);
  const isLive = trace.isLive && !trace.isOver;
  const showsLive = isLive && trace.hasWindow && isFollowing && !isSnapshot(record);
  const facts = [
    row.unwatched
      ? `about ${stopwatch(row.at - trace.start)}, while no GABS was watching`
      : `at ${stopwatch(row.at - trace.start)}`,
    `${call ? 'took ' : ''}${timeTaken(row, trace) ?? ''}`,
    record && 'caller' in record && `by ${record.caller}`,
  ];

  return (
    <main class={classes('detail', (showsLive || pictureRow) && !isSnapshot(record) && 'has-picture')}>
      <header class={classes(`is-${row.type}`, row.failed && 'is-failed')}>
        <Icon name={iconOf(row)} />
        <h2>{row.title}</h2>
        {call?.name && <span class="name">{call.name}</span>}
        <span class="facts">{facts.filter(Boolean).join(' · ')}</span>
        {isLive && !isFollowing && (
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
          <LiveStage trace={trace}>
            <Keys inputs={record?.inputs ?? []} />
          </LiveStage>
        ) : (
          <Seen trace={trace.key} row={row} record={record} pictureRow={pictureRow} />
        )}
      </div>
      <div class="values">
        <Plots result={call?.result} />
        {(record ? sectionsOf(record) : []).map(([title, value, key]) => (
          <Section
            key={`${row.id} ${title}`}
            title={title}
            value={value}
            isCut={record?.cut?.includes(key ?? '')}
            isTail={key === 'outputTail'}
          />
        ))}
      </div>
      {failure && <Story trace={trace} failure={failure} chosen={row} onPick={onPick} />}
      <MomentLines moment={moment} records={records} start={trace.start} />
    </main>
  );
}
