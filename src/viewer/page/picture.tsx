import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CallRecord } from '../../trace/trace-format.ts';
import type { Row } from '../api.ts';
import { pictureUrl } from './client.ts';
import type { Shown } from './data.ts';
import { duration } from './format.ts';

interface Point {
  x: number;
  y: number;
}

function pointOf(value: unknown): Point | undefined {
  const { x, y } = (value ?? {}) as Record<string, unknown>;
  const point = { x: Number(x ?? Number.NaN), y: Number(y ?? Number.NaN) };
  return Number.isFinite(point.x + point.y) ? point : undefined;
}

/** Where the mouse acted, in pixels of the picture. A click on a text has its place only in the result. */
function Pointer({
  call,
  width,
  height,
}: {
  call: CallRecord;
  width: number;
  height: number;
}): JSX.Element | null {
  const from =
    /(window|input)[/._]mouse$/i.test(call.tool) && (pointOf(call.arguments) ?? pointOf(call.result));
  if (!from) return null;
  const to = pointOf((call.arguments as { to?: unknown } | undefined)?.to);
  const radius = Math.max(width, height) / 32;

  return (
    <svg
      class="pointer"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={`Mouse at ${from.x}, ${from.y}`}
    >
      {to && <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />}
      {to && <circle class="spot" cx={to.x} cy={to.y} r={radius / 4} />}
      <circle class="ring" cx={from.x} cy={from.y} r={radius} />
      <circle class="spot" cx={from.x} cy={from.y} r={radius / 4} />
    </svg>
  );
}

interface Props {
  trace: Shown;
  row: Row;
  pictureRow: Row;
  call: CallRecord | undefined;
}

export function Stage({ trace, row, pictureRow, call }: Props): JSX.Element {
  const [size, setSize] = useState<{ width: number; height: number }>();
  const url = pictureUrl(trace.key, pictureRow.picture as string);
  const apart = pictureRow.at - row.at;

  return (
    <figure class="stage">
      <img
        src={url}
        alt="What the game showed"
        onLoad={({ currentTarget: image }) =>
          setSize({ width: image.naturalWidth, height: image.naturalHeight })
        }
      />
      {call && size && <Pointer call={call} {...size} />}
      {pictureRow !== row && (
        <figcaption>
          {duration(Math.abs(apart))} {apart < 0 ? 'earlier' : 'later'}
        </figcaption>
      )}
    </figure>
  );
}

export function Comparison(props: { trace: Shown; pictures: string[]; captions: string[] }): JSX.Element {
  return (
    <div class="comparison">
      {props.pictures.map((name, index) => (
        <figure key={props.captions[index]} class="stage">
          <img src={pictureUrl(props.trace.key, name)} alt={props.captions[index]} />
          <figcaption>{props.captions[index]}</figcaption>
        </figure>
      ))}
    </div>
  );
}
