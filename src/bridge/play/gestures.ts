import type { InputDriver, Pace, Plan, Point, Press, TimedEvent } from './driver.ts';
import { typing } from './keyboard.ts';

export const MOUSE_ACTIONS = ['click', 'double', 'move', 'down', 'up', 'drag', 'wheel'] as const;

export interface MouseGesture {
  action: (typeof MOUSE_ACTIONS)[number];
  button: 'left' | 'right' | 'middle';
  from: Point;
  to: Point;
  notches: number;
}

const down = (presses: Press[], at: number): TimedEvent[] =>
  presses.map((press) => ({ ...press, down: true, at }));
const up = (presses: Press[], at: number): TimedEvent[] =>
  presses.map((press) => ({ ...press, down: false, at })).reverse();
const hold = (presses: Press[], from: number, to: number): TimedEvent[] => [
  ...down(presses, from),
  ...up(presses, to),
];

/** A modifier that an earlier call holds stays down. */
const withoutHeldModifiers = (chord: Press[], driver: InputDriver): Press[] =>
  chord.filter((press) => press === chord.at(-1) || press.type !== 'key' || !driver.isDown(press.key));

/** Holds keys or an action for `length` frames. With `state`, they only go down or up. */
export function pressing(
  chord: Press[],
  state: 'down' | 'up' | undefined,
  length: number,
  driver: InputDriver,
): Plan {
  if (state === 'up') return { events: up(chord, 0), frames: 0 };
  const presses = withoutHeldModifiers(chord, driver);
  return state
    ? { events: down(presses, 0), frames: 0 }
    : { events: hold(presses, 0, length), frames: length };
}

export function typingOf(text: string, length: number, driver: InputDriver): Plan {
  const { isStepwise } = driver.pace;
  const each = isStepwise ? 1 : 0;
  const chords = typing(text, driver).map((chord) => withoutHeldModifiers(chord, driver));
  return {
    events: chords.flatMap((chord, index) => hold(chord, index * each, (index + 1) * each)),
    frames: Math.max(chords.length * each, length),
    hurry: isStepwise,
  };
}

export function pointing(
  { action, button, from, to, notches }: MouseGesture,
  length: number,
  pace: Pace,
): Plan {
  const press = (clicks: number): Press[] => [{ type: 'button', button, clicks }];
  const plan = (frames: number, events: TimedEvent[]): Plan => ({
    events: [{ type: 'move', ...from, at: 0 }, ...events],
    frames,
  });

  switch (action) {
    case 'move':
      return plan(pace.isStepwise ? 0 : length, []);
    case 'down':
      return plan(0, down(press(1), 0));
    case 'up':
      return plan(0, up(press(1), 0));
    case 'click':
      return plan(length, hold(press(1), 0, length));
    case 'double': {
      const [firstUp, secondDown, end] = pace.double(length);
      return plan(end, [...hold(press(1), 0, firstUp), ...hold(press(2), secondDown, end)]);
    }
    case 'drag': {
      const { moves, release } = pace.drag(length);
      const path = moves.map((at, index): TimedEvent => {
        const along = (start: number, end: number): number =>
          start + ((end - start) * (index + 1)) / moves.length;
        return { type: 'move', x: along(from.x, to.x), y: along(from.y, to.y), at };
      });
      return plan(release, [...down(press(1), 0), ...path, ...up(press(1), release)]);
    }
    case 'wheel': {
      if (!pace.isStepwise) return plan(length, hold([{ type: 'wheel', notches }], 0, 0));
      const notch: Press[] = [{ type: 'wheel', notches: Math.sign(notches) }];
      const turns = Array.from({ length: Math.abs(notches) }, (_, at) => hold(notch, at, at + 1));
      return plan(turns.length, turns.flat());
    }
  }
}

/** The frames from 1 to `last`. */
export const framesUpTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);
