import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useSize } from '../../pages/browser/size.ts';
import { memberOf } from './format.ts';

const HEIGHT = 56;
const PADDING = 5;
const MOST_PARTS = 4;
/** A watch keeps each change of its value, up to so many. Between those the value stood still. */
const MOST_SAMPLES = 30;

type Sample = [frame: number, value: unknown];

interface Series {
  name: string;
  samples: Sample[];
}

const isNumeric = ({ samples }: Series): boolean => samples.every(([, value]) => Number.isFinite(value));
const shown = (value: unknown): string =>
  typeof value === 'number'
    ? String(Number(value.toFixed(3)))
    : typeof value === 'string'
      ? value
      : JSON.stringify(value);

/** A vector gives a series for each of its parts. */
function partsOf(whole: Series): Series[] {
  const first = whole.samples[0]?.[1];
  const parts = Object.keys(typeof first === 'object' ? (first ?? {}) : {}).map((key) => ({
    name: `${whole.name}.${key}`,
    samples: whole.samples.map(([frame, value]): Sample => [frame, memberOf(value, key)]),
  }));
  return parts.length > 0 && parts.length <= MOST_PARTS && parts.every(isNumeric) ? parts : [whole];
}

function seriesIn(result: unknown): Series[] {
  const isSample = (one: unknown): boolean => Array.isArray(one) && Number.isFinite(one[0]);
  return Object.entries(memberOf(result, 'watched') ?? {}).flatMap(([name, watched]) => {
    const samples = memberOf(watched, 'values');
    return Array.isArray(samples) && samples.length > 0 && samples.every(isSample)
      ? partsOf({ name, samples })
      : [];
  });
}

interface PlotProps {
  series: Series;
  width: number;
  xOf(frame: number): number;
  /** The frame under the pointer. */
  frame: number | undefined;
}

function Plot({ series, width, xOf, frame }: PlotProps): JSX.Element {
  const { name, samples } = series;
  const values = samples.map(([, value]) => value);
  // What is no number gets a level for each of its values.
  const kinds = isNumeric(series) ? undefined : [...new Set(values.map(shown))].sort();
  const levels = values.map((value) => (kinds ? kinds.indexOf(shown(value)) : (value as number)));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const yOf = (index: number): number =>
    HEIGHT -
    PADDING -
    (HEIGHT - 2 * PADDING) * (high > low ? ((levels[index] as number) - low) / (high - low) : 0.5);

  const isStepped = kinds || samples.length < MOST_SAMPLES;
  const path = samples.map(([at], index) =>
    index > 0 && isStepped ? `H${xOf(at)}V${yOf(index)}` : `${index > 0 ? 'L' : 'M'}${xOf(at)} ${yOf(index)}`,
  );
  const read = Math.max(
    0,
    samples.findLastIndex(([at]) => at <= (frame ?? at)),
  );
  const [readAt, readValue] = samples[read] as Sample;
  const range = kinds ? kinds.join(', ') : `${shown(low)} to ${shown(high)}`;

  return (
    <figure class="plot">
      <figcaption>
        <b>{name}</b>
        <span>{range}</span>
        <output>
          {shown(readValue)} at {readAt}
        </output>
      </figcaption>
      <svg width={width} height={HEIGHT} role="img" aria-label={`${name}: ${range}`}>
        <path d={path.join('')} />
        <circle cx={xOf(readAt)} cy={yOf(read)} r={3.5} />
      </svg>
    </figure>
  );
}

function PlotCard({ all }: { all: Series[] }): JSX.Element {
  const { ref, width } = useSize<HTMLDivElement>();
  const [frame, setFrame] = useState<number>();
  const frames = all.flatMap(({ samples }) => samples.map(([at]) => at));
  const [first, last] = [Math.min(...frames), Math.max(...frames)];
  const step = (width - 2 * PADDING) / Math.max(1, last - first);

  function point({ clientX, currentTarget }: PointerEvent): void {
    const x = clientX - (currentTarget as Element).getBoundingClientRect().left;
    setFrame(first + Math.round((x - PADDING) / step));
  }

  return (
    <section class="card plots" aria-label="Watched">
      <h3>
        Watched, frames {first} to {last}
      </h3>
      <div ref={ref} onPointerMove={point} onPointerLeave={() => setFrame(undefined)}>
        {all.map((series) => (
          <Plot
            key={series.name}
            series={series}
            width={width}
            frame={frame}
            xOf={(at) => PADDING + (at - first) * step}
          />
        ))}
      </div>
    </section>
  );
}

/** The values that a call watched, over its frames. */
export function Plots({ result }: { result: unknown }): JSX.Element | null {
  const all = seriesIn(result);
  return all.length > 0 ? <PlotCard all={all} /> : null;
}
