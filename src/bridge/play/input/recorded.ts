// Reads the inputs of a recorded sequence. They are the events as they came, so nothing is aimed or kept apart.

import * as z from 'zod';
import { parseInput } from '../../../base/arguments/parse.ts';
import { GabsError } from '../../../base/errors.ts';
import type { JsonObject } from '../../../base/json.ts';
import type { InputEvent, Press, TimedEvent } from '../driver.ts';
import { USUAL_FRAMES } from './arguments.ts';
import { PAD_AXES, PAD_BUTTONS } from './devices.ts';
import type { Gesture } from './gestures.ts';
import { textOf } from './keyboard.ts';
import { parseKey } from './keys.ts';
import { keptFromJournal } from './secrets.ts';

/** In a series, a frame in which nothing came. */
export const NOTHING = '-';

const NUMBER = String.raw`-?\d{1,7}(\.\d{1,20})?(e-\d+)?`;
const MOUSE_BUTTONS = ['left', 'right', 'middle'] as const;

function series(item: string, example: string): z.ZodOptional<z.ZodString> {
  const pattern = new RegExp(`^(${item}|${NOTHING})$`);
  const isSeries = (text: string): boolean => text.split(/\s+/).every((word) => pattern.test(word));
  return z.string().trim().refine(isSeries, `Write one for each frame, as in "${example}"`).optional();
}

const entrySchema = z.strictObject({
  at: z.int().min(0).max(216_000).default(0),
  frames: z.int().min(1).max(216_000).optional(),
  state: z.enum(['down', 'up']).optional(),
  key: z.string().min(1).max(60).optional(),
  types: z.string().max(8).optional(),
  physical: z.string().min(1).max(60).optional(),
  tool: z.literal('type').optional(),
  text: z.string().max(2000).optional(),
  secret: z.boolean().optional(),
  button: z.enum([...MOUSE_BUTTONS, ...PAD_BUTTONS]).optional(),
  clicks: z.int().min(1).optional(),
  x: z.number().optional(),
  y: z.number().optional(),
  wheel: z.number().optional(),
  points: series(`${NUMBER},${NUMBER}`, '10,20 - 12,24'),
  turns: series(`${NUMBER},${NUMBER}`, '3,0 - 2,-1'),
  axis: z.enum(PAD_AXES).optional(),
  values: series(NUMBER, '0.5 1 - 0'),
  device: z.int().min(0).max(15).optional(),
  action: z.string().optional(),
  strength: z.number().min(0).max(1).optional(),
  finger: z.int().min(0).max(9).optional(),
});

export type RecordedInput = z.output<typeof entrySchema>;

function pressOf(entry: RecordedInput): Press | undefined {
  const { button, action, finger, device = 0, x, y } = entry;
  if (entry.key !== undefined) {
    const { key, modifiers } = parseKey(entry.key);
    const physical = entry.physical && parseKey(entry.physical).key;
    const text = (entry.types ?? textOf(key, false)) || undefined;
    return modifiers.length > 0 ? undefined : { type: 'key', key, text, physical };
  }
  if (finger !== undefined) return { type: 'touch', finger, x, y };
  if (action !== undefined) return { type: 'action', action, strength: entry.strength ?? 1 };
  const own = MOUSE_BUTTONS.find((name) => name === button);
  if (own) return { type: 'button', button: own, clicks: entry.clicks ?? 1 };
  return button === undefined ? undefined : { type: 'pad', device, button };
}

function eventsOf(entry: RecordedInput): TimedEvent[] | undefined {
  const { at, points, turns, values, axis, device = 0, text, wheel, state, x, y } = entry;
  const each = (list: string, make: (first: number, second: number) => InputEvent): TimedEvent[] =>
    list.split(/\s+/).flatMap((word, index) => {
      const [first = 0, second = 0] = word.split(',').map(Number);
      return word === NOTHING ? [] : { ...make(first, second), at: at + index };
    });
  const tap = (press: Press): TimedEvent[] => [true, false].map((down) => ({ ...press, down, at }));

  if (points) return each(points, (x, y) => ({ type: 'move', x, y }));
  if (turns) return each(turns, (dx, dy) => ({ type: 'motion', dx, dy }));
  if (axis && values)
    return each(values, (value) => ({ type: 'axis', device, axis, value, down: value !== 0 }));
  if (wheel !== undefined) return tap({ type: 'wheel', notches: wheel });
  if (entry.tool && text !== undefined) {
    const typed = [...text].flatMap((character) => tap({ type: 'text', text: character }));
    return keptFromJournal(typed, text, entry.secret);
  }

  const press = pressOf(entry);
  if (!press || (x === undefined) !== (y === undefined)) return undefined;
  const isPlaced = press.type === 'button' && x !== undefined && y !== undefined;
  const released = press.type === 'key' ? { ...press, text: undefined } : press;
  return [
    ...(isPlaced ? [{ type: 'move' as const, x, y, at }] : []),
    ...(state === 'up' ? [] : [{ ...press, down: true, at }]),
    ...(state === 'down'
      ? []
      : [{ ...released, down: false, at: at + (state ? 0 : (entry.frames ?? USUAL_FRAMES)) }]),
  ];
}

/** Within one frame, the events come in the order of their inputs. */
export function recordedGesture(tool: string, entries: JsonObject[], isLate: boolean): Gesture {
  const events = entries.flatMap((given, index) => {
    const owner = `${tool}, recorded input ${index + 1}`;
    const own = eventsOf(parseInput(owner, entrySchema, given));
    if (own) return own;
    throw new GabsError(
      'invalid_argument',
      `${owner}: it needs one "key", "button", "action", "finger", "wheel", "points" or "turns"; "axis" with "values"; or "text" with the tool "type". "x" and "y" go together.`,
    );
  });
  return {
    events: events.map((event) => ({ ...event, recorded: true, late: isLate || undefined })),
    frames: events.reduce((last, { at }) => Math.max(last, at), 0) + Number(isLate),
  };
}
