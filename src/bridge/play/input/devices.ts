// What each device takes, and the gesture that comes of it. A tool plays one of these, and a sequence several.

import * as z from 'zod';
import { GabsError } from '../../../base/errors.ts';
import type { JsonObject } from '../../../base/json.ts';
import type { ToolRole } from '../../bridge.ts';
import type { InputDriver, Point, Press } from '../driver.ts';
import { isNamed, type Target } from '../look/aim.ts';
import type { Surface } from '../player.ts';
import { length, lengthOf, shapeFor, state, target, USUAL_FRAMES, within } from './arguments.ts';
import { type Gesture, MOUSE_ACTIONS, pointing, pressing, touching, turning, typingOf } from './gestures.ts';
import { keysOf } from './keyboard.ts';
import { parseKey } from './keys.ts';
import { keptFromJournal } from './secrets.ts';

const MAX_TEXT = 2000;

export const PAD_BUTTONS = [
  ...[
    'a',
    'b',
    'x',
    'y',
    'back',
    'guide',
    'start',
    'leftstick',
    'rightstick',
    'leftshoulder',
    'rightshoulder',
  ],
  ...['dpup', 'dpdown', 'dpleft', 'dpright'],
];
export const PAD_AXES = ['leftx', 'lefty', 'rightx', 'righty', 'triggerleft', 'triggerright'];

export interface Input {
  /** Where it begins, and where it ends. */
  from?: Target;
  to?: Target;
  within?: number;
  /** What it does at `from`. A pointer that presses gets there first, and a finger does not. */
  does?: 'press' | 'hold' | 'release' | 'hover' | 'touch';
  /** `shorter` is 1 if a frame of its length has been spent on getting there. */
  gesture(places: (Point | undefined)[], driver: InputDriver, shorter: number): Gesture;
  /** What it leaves down or lets go, and the argument that says which. */
  holds?: { what: string; field: string };
  /** For the result. */
  says?: JsonObject;
}

export interface Device<Arguments extends z.ZodObject = z.ZodObject> {
  role: ToolRole;
  description: string;
  input: Arguments;
  output?: z.ZodRawShape;
  isMeasured?: boolean;
  read(args: z.output<Arguments>): Input;
}

const device = <Arguments extends z.ZodObject>(definition: Device<Arguments>): Device => definition as Device;

const placeOutput = { x: z.int().optional(), y: z.int().optional() };
const hitOutput = { ...placeOutput, hit: z.object({}).optional(), to: z.object({}).optional() };

/** Nothing if no place is given. */
function targetOf({ ref, text, path, x, y }: Target, refuse: (problem: string) => Error): Target | undefined {
  const ways = [ref, text, path, x ?? y].filter((way) => way !== undefined).length;
  if (ways > 1 || (x === undefined) !== (y === undefined))
    throw refuse(
      'name a place in one way: by "x" and "y" together, or in an engine by "ref", "text" or "path".',
    );
  if (ways === 0) return undefined;
  return x === undefined || y === undefined ? { ref, text, path } : { x: Math.floor(x), y: Math.floor(y) };
}

const refuser =
  (tool: string) =>
  (problem: string): GabsError =>
    new GabsError('invalid_argument', `${tool}: ${problem}`);

const held = (press: Press, what: string, args: { state?: 'down' | 'up'; frames?: number }): Input => ({
  gesture: (_places, driver) => pressing([press], args.state, args.frames ?? USUAL_FRAMES, driver),
  holds: { what, field: 'state' },
});

export const keyDevice = (surface: Surface): Device =>
  device({
    role: 'key',
    description: 'Press a keyboard key, hold it and release it.',
    isMeasured: true,
    input: shapeFor(surface, {
      key: z.string().min(1).max(60).describe('As on the web: ArrowRight, Enter, Space, a, F5, Shift+a.'),
      ...length,
      state,
    }),
    output: surface.isWindow ? { key: z.string() } : {},
    read(args) {
      const chord = parseKey(args.key);
      return {
        gesture: (_places, driver) =>
          pressing(keysOf(chord, driver), args.state, lengthOf(surface, args), driver),
        holds: { what: chord.name, field: 'state' },
        says: surface.isWindow ? { key: chord.name } : {},
      };
    },
  });

export const typeDevice = (surface: Surface): Device =>
  device({
    role: 'type',
    description: 'Type text into the game.',
    input: shapeFor(surface, {
      text: z
        .string()
        .max(MAX_TEXT)
        .refine((text) => !/(?![\b\r\n\t])\p{Cc}/u.test(text), `Send control keys with ${surface.prefix}/key`)
        .describe('Any text. A line break presses Enter.'),
      secret: z.boolean().optional().describe('It is a password: mask it in logs, traces and reports.'),
      frames: z.int().min(1).max(3600).optional().describe('How many frames run, at least.'),
    }),
    output: surface.isWindow ? { typed: z.int() } : {},
    read: ({ text, frames, secret }) => ({
      gesture(_places, driver) {
        const typed = typingOf(text, frames ?? (driver.pace.isStepwise ? 0 : USUAL_FRAMES), driver);
        return { ...typed, events: keptFromJournal(typed.events, text, secret) };
      },
      says: surface.isWindow ? { typed: [...text].length } : {},
    }),
  });

const motion = z.number().min(-1e6).max(1e6).optional();

export const mouseDevice = (surface: Surface): Device =>
  device({
    role: 'mouse',
    description: surface.isWindow
      ? 'Click, move, drag or scroll with the mouse, at a pixel of window/capture.'
      : 'Click, move, drag or scroll with the mouse, on a ref, a text or a path, or at a pixel of screen/capture.',
    input: shapeFor(
      surface,
      {
        ...target,
        to: shapeFor(surface, target, ['text']).optional().describe('Where a drag ends.'),
        action: z
          .enum(MOUSE_ACTIONS)
          .optional()
          .describe('Default: click, or what `to`, `wheel` or `dx` implies.'),
        button: z.enum(['left', 'right', 'middle']).default('left').describe('The button to press.'),
        wheel: z.int().min(-100).max(100).optional().describe('Notches to turn; positive scrolls down.'),
        dx: motion.describe('Relative motion to the right, for a captured mouse.'),
        dy: motion.describe('Relative motion downwards.'),
        ...length,
        within,
      },
      ['text'],
    ),
    output: surface.isWindow ? placeOutput : hitOutput,
    read(args) {
      const refuse = refuser(`${surface.prefix}/mouse`);
      const { button, wheel, dx, dy } = args;
      const [from, to] = [targetOf(args, refuse), args.to && targetOf(args.to, refuse)];
      const isRelative = (dx ?? dy) !== undefined;
      const action =
        args.action ?? (args.to ? 'drag' : wheel !== undefined ? 'wheel' : isRelative ? 'move' : 'click');
      const frames = lengthOf(surface, args);
      if ((action === 'drag') !== (args.to !== undefined))
        throw refuse('the action "drag" and "to" go together. Give both or neither.');
      if (action !== 'wheel' && wheel !== undefined)
        throw refuse('"wheel" goes only with the action "wheel".');
      if (isRelative && (from || action !== 'move'))
        throw refuse('"dx" and "dy" go only with the action "move", and with no place.');
      if (isRelative)
        return {
          gesture: (_places, { pace }) =>
            turning(dx ?? 0, dy ?? 0, args.frames, pace.isStepwise ? 0 : frames),
        };
      if ((!from && (action === 'move' || action === 'drag')) || (args.to && !to))
        throw refuse(`give "x" and "y"${surface.isWindow ? '' : ', "ref", "text" or "path"'}.`);

      const DOES = { click: 'press', double: 'press', drag: 'press', down: 'hold', up: 'release' } as const;
      return {
        from,
        to,
        within: args.within,
        does: DOES[action as keyof typeof DOES] ?? 'hover',
        gesture: ([start, end], { pace }, shorter) =>
          pointing(
            { action, button, from: start, to: end, notches: wheel ?? 1 },
            action === 'click' && frames > shorter ? frames - shorter : frames,
            pace,
          ),
        holds: { what: `${button} button`, field: 'action' },
      };
    },
  });

export const actionDevice = (actions: string[]): Device =>
  device({
    role: 'action',
    description: "Press an action of the project's input map, hold it and release it.",
    isMeasured: true,
    input: z.strictObject({
      // The driver checks the name, since a game may add actions as it runs.
      action: z
        .string()
        .meta({ description: "The action's name.", ...(actions.length > 0 && { enum: actions }) }),
      frames: length.frames,
      state,
      strength: z.number().min(0).max(1).optional().describe('How hard, from 0 to 1.'),
    }),
    read: ({ action, strength = 1, ...args }) =>
      held({ type: 'action', action, strength }, `action ${action}`, args),
  });

export const padDevice = (): Device =>
  device({
    role: 'gamepad',
    description:
      'Press a button of a gamepad or controller, or push a stick or trigger, hold it and release it.',
    isMeasured: true,
    input: z.strictObject({
      button: z.enum(PAD_BUTTONS).optional().describe("By SDL's name."),
      axis: z.enum(PAD_AXES).optional().describe('In place of a button.'),
      value: z
        .number()
        .min(-1)
        .max(1)
        .optional()
        .describe('How far the axis goes. Left and up are negative. Default: 1.'),
      frames: length.frames,
      state,
      device: z.int().min(0).max(7).optional().describe('Which pad, from 0.'),
    }),
    read({ button, axis, value, device = 0, ...args }) {
      const refuse = refuser('input/gamepad');
      if (axis === undefined && button !== undefined && value === undefined)
        return held({ type: 'pad', device, button }, `pad ${device} ${button}`, args);
      if (axis === undefined || button !== undefined)
        throw refuse('give either "button", or "axis" with its "value".');
      if (axis.startsWith('trigger') && (value ?? 1) < 0) throw refuse('a trigger goes from 0 to 1.');
      return held({ type: 'axis', device, axis, value: value ?? 1 }, `pad ${device} ${axis}`, args);
    },
  });

export const touchDevice = (): Device =>
  device({
    role: 'touch',
    description: 'Tap or swipe the touch screen, or put one finger of several down.',
    input: z.strictObject({
      ...target,
      to: z.strictObject(target).optional().describe('Where a swipe ends.'),
      finger: z.int().min(0).max(9).optional().describe('Which finger, from 0. One that is down moves.'),
      frames: length.frames,
      state,
      within,
    }),
    output: hitOutput,
    read({ finger = 0, frames = USUAL_FRAMES, ...args }) {
      const refuse = refuser('input/touch');
      const [from, to] = [targetOf(args, refuse), args.to && targetOf(args.to, refuse)];
      const isRelease = args.state === 'up';
      if ((!from && !isRelease) || (args.to && !to))
        throw refuse('give "x" and "y", "ref", "text" or "path".');
      if (isRelease && to) throw refuse('"to" does not go with the state "up".');
      return {
        // A finger comes up where it is, whatever has become of the thing under it.
        from: isRelease && from && isNamed(from) ? undefined : from,
        to,
        within: args.within,
        does: 'touch',
        gesture: (places) => touching(finger, places, args.state, frames),
        holds: { what: `finger ${finger}`, field: 'state' },
      };
    },
  });
