import type { InputDriver, Pace, Plan, Point, Press, TimedEvent } from '../driver.ts';
import { typing } from './keyboard.ts';

export const MOUSE_ACTIONS = ['click', 'double', 'move', 'down', 'up', 'drag', 'wheel'] as const;
/** A thing that follows the pointer needs some frames to arrive, and physics some more to see that. */
const DRAG_REST = 5;

export type Gesture = Pick<Plan, 'events' | 'frames' | 'hurry'>;

export interface MouseGesture {
  action: (typeof MOUSE_ACTIONS)[number];
  button: 'left' | 'right' | 'middle';
  /** Without it, the pointer stays where it is. */
  from?: Point;
  to?: Point;
  notches: number;
}

const down = (presses: Press[], at: number, apart?: true): TimedEvent[] =>
  presses.map((press) => ({ ...press, down: true, at, apart }));
const up = (presses: Press[], at: number, apart?: true): TimedEvent[] =>
  presses.map((press) => ({ ...press, down: false, at, apart })).reverse();
const hold = (presses: Press[], from: number, to: number, apart?: true): TimedEvent[] => [
  ...down(presses, from, apart),
  ...up(presses, to, apart),
];

/** A modifier that an earlier call holds stays down. */
const withoutHeldModifiers = (chord: Press[], driver: InputDriver): Press[] =>
  chord.filter((press) => press === chord.at(-1) || press.type !== 'key' || !driver.isDown(press.key));

/** Holds keys, an action or a part of a pad for `length` frames. With `state`, they only go down or up. */
export function pressing(
  chord: Press[],
  state: 'down' | 'up' | undefined,
  length: number,
  driver: InputDriver,
): Gesture {
  if (state === 'up') return { events: up(chord, 0), frames: 0 };
  const presses = withoutHeldModifiers(chord, driver);
  return state
    ? { events: down(presses, 0, true), frames: 0 }
    : { events: hold(presses, 0, length, true), frames: length };
}

export function typingOf(text: string, length: number, driver: InputDriver): Gesture {
  const { isStepwise } = driver.pace;
  const each = isStepwise ? 1 : 0;
  const chords = typing(text, driver).map((chord) => withoutHeldModifiers(chord, driver));
  return {
    events: chords.flatMap((chord, index) => hold(chord, index * each, (index + 1) * each)),
    frames: Math.max(chords.length * each, length),
    hurry: isStepwise,
  };
}

/** The points between two, one for each of the frames. */
const pathOf = (from: Point, to: Point, frames: number[]): (Point & { at: number })[] =>
  frames.map((at, index) => {
    const along = (start: number, end: number): number =>
      start + ((end - start) * (index + 1)) / frames.length;
    return { x: along(from.x, to.x), y: along(from.y, to.y), at };
  });

export function pointing(
  { action, button, from, to, notches }: MouseGesture,
  length: number,
  pace: Pace,
): Gesture {
  const press = (clicks: number): Press[] => [{ type: 'button', button, clicks }];
  const plan = (frames: number, events: TimedEvent[]): Gesture => ({
    events: from ? [{ type: 'move', ...from, at: 0 }, ...events] : events,
    frames,
  });

  switch (action) {
    case 'move':
      return plan(pace.isStepwise ? 0 : length, []);
    case 'down':
      return plan(0, down(press(1), 0, true));
    case 'up':
      return plan(0, up(press(1), 0));
    case 'click':
      return plan(length, hold(press(1), 0, length, true));
    case 'double': {
      const [firstUp, secondDown, end] = pace.double(length);
      return plan(end, [...hold(press(1), 0, firstUp, true), ...hold(press(2), secondDown, end, true)]);
    }
    case 'drag': {
      const { moves, release } = pace.drag(length);
      const path = pathOf(from as Point, to as Point, moves).map(
        (point): TimedEvent => ({ type: 'move', ...point }),
      );
      const end = release + DRAG_REST;
      return plan(end, [...down(press(1), 0, true), ...path, ...up(press(1), end, true)]);
    }
    case 'wheel': {
      if (!pace.isStepwise) return plan(length, hold([{ type: 'wheel', notches }], 0, 0));
      const notch: Press[] = [{ type: 'wheel', notches: Math.sign(notches) }];
      const turns = Array.from({ length: Math.abs(notches) }, (_, at) => hold(notch, at, at + 1));
      return plan(turns.length, turns.flat());
    }
  }
}

/** Relative motion comes whole, or in even parts over the frames that the caller gave. */
export function turning(dx: number, dy: number, frames: number | undefined, usual: number): Gesture {
  const parts = frames ?? 1;
  // Whole steps, as a mouse makes them, and the last one makes up the sum.
  const share = (whole: number, index: number): number =>
    (index + 1 === parts ? whole : Math.round((whole * (index + 1)) / parts)) -
    Math.round((whole * index) / parts);
  const events = Array.from({ length: parts }, (_, at): TimedEvent => {
    return { type: 'motion', dx: share(dx, at), dy: share(dy, at), at };
  });
  return { events, frames: frames ?? usual };
}

/** A tap, or a swipe, which lets go while it moves. */
export function touching(
  finger: number,
  [from, to]: (Point | undefined)[],
  state: 'down' | 'up' | undefined,
  length: number,
): Gesture {
  const at = (point: Point | undefined): Press[] => [{ type: 'touch', finger, x: point?.x, y: point?.y }];
  if (state === 'up') return { events: up(at(from), 0), frames: 0 };
  const moves =
    from && to ? pathOf(from, to, framesUpTo(length)).flatMap((point) => down(at(point), point.at)) : [];
  const events = [...down(at(from), 0, true), ...moves];
  if (state === 'down') return { events, frames: to ? length : 0 };
  const end = to ? length + 1 : length;
  return { events: [...events, ...up(at(to ?? from), end, true)], frames: end };
}

/** The frames from 1 to `last`. */
export const framesUpTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);
