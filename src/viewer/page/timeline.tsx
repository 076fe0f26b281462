import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { useSize } from '../../pages/browser/size.ts';
import type { Row } from '../api.ts';
import { classes, stopwatch } from './format.ts';
import { isCall } from './selection.ts';

const HEIGHT = 34;
const TICK_PIXELS = 130;
/** A pointer this near to a failure means that failure. */
const SNAP_PIXELS = 6;

const LANES = [
  { name: 'call', y: 4, height: 12, has: isCall },
  { name: 'event', y: 19, height: 4, has: (row: Row) => row.type === 'event' },
  { name: 'log', y: 26, height: 4, has: (row: Row) => row.type === 'log' },
  { name: 'failed', y: 2, height: 30, has: (row: Row) => row.failed === true },
];

interface Props {
  rows: Row[];
  start: number;
  chosen: Row | undefined;
  onPick(row: Row | undefined): void;
}

/** One path for a lane. Rows that fall on a pixel already drawn add nothing, so its size is bounded by the width. */
function lanePath(rows: Row[], lane: (typeof LANES)[number], xOf: (at: number) => number): string {
  let path = '';
  let drawnTo = -1;
  for (const row of rows) {
    if (!lane.has(row)) continue;
    const left = Math.round(xOf(row.at));
    const right = Math.max(left + 2, lane.name === 'call' ? Math.round(xOf(row.at + (row.ms ?? 0))) - 1 : 0);
    if (right <= drawnTo) continue;
    path += `M${left} ${lane.y}H${right}v${lane.height}H${left}z`;
    drawnTo = right;
  }
  return path;
}

function ticksOf(spanMs: number, width: number): number[] {
  const least = (spanMs * TICK_PIXELS) / Math.max(width, TICK_PIXELS);
  const seconds = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];
  const step = 1000 * (seconds.find((one) => one * 1000 >= least) ?? Math.ceil(least / 3_600_000) * 3600);
  return Array.from({ length: Math.ceil((spanMs - least / 3) / step) }, (_, index) => index * step);
}

export function Timeline({ rows, start, chosen, onPick }: Props): JSX.Element {
  const { ref, width } = useSize<HTMLDivElement>();
  const span = useMemo(
    () => rows.reduce((longest, { at, ms = 0 }) => Math.max(longest, at + ms - start), 10),
    [rows, start],
  );
  const xOf = (at: number): number => (Math.max(0, at - start) / span) * (width - 3);
  const paths = useMemo(() => LANES.map((lane) => lanePath(rows, lane, xOf)), [rows, span, width]);

  function scrub(event: PointerEvent): void {
    if (event.buttons !== 1) return;
    const x = event.clientX - (ref.current?.getBoundingClientRect().left ?? 0);
    const calls = rows.filter(isCall);
    onPick(
      rows.find((row) => row.failed && Math.abs(xOf(row.at) - x) <= SNAP_PIXELS) ??
        calls.findLast((row) => xOf(row.at) <= x + 1) ??
        calls[0],
    );
  }

  return (
    <div class="timeline" ref={ref} onPointerDown={scrub} onPointerMove={scrub}>
      <svg
        width={width}
        height={HEIGHT}
        role="img"
        aria-label="Calls, events, log lines and failures over time"
      >
        {LANES.map(({ name }, index) => (
          <path key={name} class={`is-${name}`} d={paths[index]} />
        ))}
      </svg>
      {ticksOf(span, width).map((ms) => (
        <time key={ms} style={{ left: `${xOf(start + ms)}px` }}>
          {stopwatch(ms).replace(/\.00$/, '')}
        </time>
      ))}
      {chosen && (
        <i
          class={classes('playhead', chosen.failed && 'is-failed')}
          style={{ left: `${xOf(chosen.at)}px` }}
        />
      )}
    </div>
  );
}
