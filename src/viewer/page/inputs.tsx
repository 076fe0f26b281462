import type { JSX } from 'preact';
import type { Input, Point } from '../api.ts';
import { classes } from './format.ts';

const MOST_SHOWN = 16;
const RING_PIXELS = 16;

interface PointerProps {
  inputs: Input[];
  size: { width: number; height: number };
  /** Pixels of the page for each of the picture's. The marks keep their size whatever it is. */
  scale: number;
}

/** Where the mouse or a finger acted, and what it hit. */
export function Pointers({ inputs, size, scale }: PointerProps): JSX.Element {
  function mark({ to, hit }: Input, from: Point): JSX.Element {
    const end = to && { x: (to.x - from.x) * scale, y: (to.y - from.y) * scale };
    // The words go towards the middle, where there is room.
    const side = from.x > size.width / 2 ? -1 : 1;
    const below = from.y > size.height / 2 ? -RING_PIXELS : RING_PIXELS + 10;
    return (
      <g class="pointer" transform={`translate(${from.x} ${from.y}) scale(${1 / scale})`}>
        {end && <line x2={end.x} y2={end.y} />}
        {end && <circle class="end" cx={end.x} cy={end.y} r={5} />}
        <circle class="ring" r={RING_PIXELS} />
        <circle class="spot" r={3.5} />
        <text x={side * RING_PIXELS} y={below} text-anchor={side < 0 ? 'end' : 'start'}>
          {hit}
        </text>
      </g>
    );
  }
  return <>{inputs.slice(0, MOST_SHOWN).map((input) => input.from && mark(input, input.from))}</>;
}

function wordsOf({ detail, from, to, hit }: Input): string {
  const place = from && `at ${Math.round(from.x)}, ${Math.round(from.y)}`;
  const end = to && `to ${Math.round(to.x)}, ${Math.round(to.y)}`;
  return [detail, hit && `on ${hit}`, place, end].filter(Boolean).join(' ');
}

/** What the call pressed, and what was still down from before. */
export function Keys({ inputs }: { inputs: Input[] }): JSX.Element {
  return (
    <ul class="keys" aria-label="Inputs">
      {inputs.slice(0, MOST_SHOWN).map((input, index) => (
        <li key={index} class={classes(input.isHeld && 'is-held')}>
          <b>{input.label}</b> {wordsOf(input)}
        </li>
      ))}
      {inputs.length > MOST_SHOWN && <li>and {inputs.length - MOST_SHOWN} more</li>}
    </ul>
  );
}
