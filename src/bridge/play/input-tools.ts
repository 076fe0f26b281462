// The tools that engines and the window share. A window counts in milliseconds, and a game may have several.

import * as z from 'zod';
import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { type CommonTool, commonTool } from './common-tool.ts';
import type { InputDriver, Point } from './driver.ts';
import { MOUSE_ACTIONS, pointing, pressing, typingOf } from './gestures.ts';
import { keysOf } from './keyboard.ts';
import { parseKey } from './keys.ts';
import { typedSecrets } from './secrets.ts';
import { placeOfText } from './targets.ts';

export const USUAL_FRAMES = 6;
/** What a plan's frame stands for in a window, which has none. */
export const WINDOW_FRAME_MS = 20;
const MAX_TEXT = 2000;
const USUAL_MS = 100;

const pixel = z.number().min(0);
const x = pixel.describe('Pixels from the left of the picture.');
const y = pixel.describe('Pixels from its top.');
const frames = z.int().min(1).max(3600).optional();
const window = z.number().optional().describe("An id from window/list. Default: the game's main window.");
const length = {
  frames: frames.meta({
    description: 'How long it lasts. A frozen game advances by that.',
    default: USUAL_FRAMES,
  }),
  ms: z
    .number()
    .min(0)
    .max(60_000)
    .optional()
    .meta({ description: 'How long it is held.', default: USUAL_MS }),
};
const state = z.enum(['down', 'up']).optional().describe('Only press, or only release. No frame runs.');

/** Only optional arguments are left out, so the type still holds. */
const without = <Shape extends z.ZodRawShape>(names: string[], shape: Shape): z.ZodObject<Shape> =>
  z.strictObject(
    Object.fromEntries(Object.entries(shape).filter(([name]) => !names.includes(name))) as Shape,
  );

const pixelAt = ({ x, y }: Point): Point => ({ x: Math.floor(x), y: Math.floor(y) });

/** `field` is the argument that says "down" or "up". */
function held(what: string, field: string, value: unknown, given: JsonObject): { what: string } | undefined {
  if (value !== 'down' && value !== 'up') return undefined;
  return { what, ...(value === 'down' && { release: { ...given, [field]: 'up' } }) };
}

export function inputTools(on: 'engine' | 'window'): CommonTool<InputDriver>[] {
  const isWindow = on === 'window';
  const [prefix, capture] = isWindow ? ['window', 'window/capture'] : ['input', 'screen/capture'];
  const unused = isWindow ? ['frames'] : ['ms', 'window'];
  const ran: z.ZodRawShape = isWindow ? { warning: z.string().optional() } : { frame: z.int() };
  const lengthOf = ({ frames = USUAL_FRAMES, ms = USUAL_MS }: { frames?: number; ms?: number }): number =>
    isWindow ? ms / WINDOW_FRAME_MS : frames;
  const refuse = (problem: string): GabsError =>
    new GabsError('invalid_argument', `${prefix}/mouse: ${problem}`);
  /** Pressing a thing may change its text. */
  const lastPresses = new WeakMap<InputDriver, { text?: string; at: Point }>();

  async function locate(
    args: Partial<Point> & { text?: string },
    isRelease: boolean,
    driver: InputDriver,
    signal: AbortSignal,
  ): Promise<Point> {
    const { x, y, text } = args;
    if (text === undefined && x !== undefined && y !== undefined) return pixelAt({ x, y });
    if (text === undefined || !driver.items || (x ?? y) !== undefined)
      throw refuse(isWindow ? 'give "x" and "y".' : 'give either "x" and "y", or "text".');
    const pressed = lastPresses.get(driver);
    if (isRelease && pressed?.text === text) return pressed.at;
    return placeOfText(text, (await driver.items(signal)).items);
  }

  return [
    commonTool({
      name: capture,
      role: 'capture',
      description: `Take a screenshot of the game. Its pixels are the coordinates that ${prefix}/mouse takes.`,
      isReadOnly: true,
      input: without(unused, { window }),
      output: {
        image: z.string(),
        width: z.int(),
        height: z.int(),
        ...(isWindow ? { dialogs: z.array(z.unknown()).optional() } : { note: z.string().optional() }),
      },
      run: (args, driver: InputDriver, { signal }) => driver.capture(args, signal),
    }),

    commonTool({
      name: `${prefix}/key`,
      role: 'key',
      description: 'Press a keyboard key, hold it and release it.',
      input: without(unused, {
        key: z.string().min(1).max(60).describe('As on the web: ArrowRight, Enter, Space, a, F5, Shift+a.'),
        state,
        ...length,
        window,
      }),
      output: { ...ran, ...(isWindow && { key: z.string() }) },
      holds: (args, given) => held(parseKey(args.key).name, 'state', args.state, given),
      async run(args, driver: InputDriver, call) {
        const chord = parseKey(args.key);
        const plan = pressing(keysOf(chord, driver), args.state, lengthOf(args), driver);
        const { frame, warning } = await driver.run({ ...plan, window: args.window }, call);
        return isWindow ? { key: chord.name, warning } : { frame };
      },
    }),

    commonTool({
      name: `${prefix}/type`,
      role: 'type',
      description: 'Type text into the game.',
      input: without(unused, {
        text: z
          .string()
          .max(MAX_TEXT)
          .refine((text) => !/(?![\b\r\n\t])\p{Cc}/u.test(text), `Send control keys with ${prefix}/key`)
          .describe('Any text. A line break presses Enter.'),
        secret: z.boolean().optional().describe('It is a password: mask it in logs, traces and reports.'),
        frames: frames.describe('How many frames run, at least.'),
        window,
      }),
      output: { ...ran, ...(isWindow && { typed: z.int() }) },
      secrets: typedSecrets,
      async run(args, driver: InputDriver, call) {
        const { frames: least = driver.pace.isStepwise ? 0 : USUAL_FRAMES, window } = args;
        const { frame, warning } = await driver.run({ ...typingOf(args.text, least, driver), window }, call);
        return isWindow ? { typed: [...args.text].length, warning } : { frame };
      },
    }),

    commonTool({
      name: `${prefix}/mouse`,
      role: 'mouse',
      description: `Click, move, drag or scroll with the mouse, at a pixel of ${capture}${isWindow ? '' : ' or on a text'}.`,
      input: without(isWindow ? [...unused, 'text'] : unused, {
        x: x.optional(),
        y: y.optional(),
        text: z.string().min(1).max(200).optional().describe('A text on the screen, in place of x and y.'),
        action: z.enum(MOUSE_ACTIONS).optional().describe('Default: click, or what `to` or `wheel` implies.'),
        button: z.enum(['left', 'right', 'middle']).default('left').describe('The button to press.'),
        to: z.strictObject({ x, y }).optional().describe('Where a drag ends.'),
        wheel: z.int().min(-100).max(100).optional().describe('Notches to turn; positive scrolls down.'),
        ...length,
        window,
      }),
      output: { x: z.int(), y: z.int(), ...ran },
      holds: (args, given) => held(`${args.button} button`, 'action', args.action, given),
      async run(args, driver: InputDriver, call) {
        const { button, to, wheel, text, window } = args;
        const action = args.action ?? (to ? 'drag' : wheel === undefined ? 'click' : 'wheel');
        if ((action === 'drag') !== (to !== undefined))
          throw refuse('the action "drag" and "to" go together. Give both or neither.');
        if (action !== 'wheel' && wheel !== undefined)
          throw refuse('"wheel" goes only with the action "wheel".');

        const from = await locate(args, action === 'up', driver, call.signal);
        const gesture = { action, button, from, to: to ? pixelAt(to) : from, notches: wheel ?? 1 };
        const plan = pointing(gesture, lengthOf(args), driver.pace);
        const { frame, warning } = await driver.run({ ...plan, window }, call);
        if (action === 'down') lastPresses.set(driver, { text, at: from });
        else if (action !== 'move') lastPresses.delete(driver);
        return { x: Math.ceil(from.x), y: Math.ceil(from.y), frame, warning };
      },
    }),
  ];
}

export const actionTool = (actions: string[]): CommonTool<InputDriver> =>
  commonTool({
    name: 'input/action',
    role: 'action',
    description: "Press an action of the project's input map, hold it and release it.",
    input: z.strictObject({
      // The driver checks the name, since a game may add actions as it runs.
      action: z
        .string()
        .meta({ description: "The action's name.", ...(actions.length > 0 && { enum: actions }) }),
      state,
      frames: length.frames,
    }),
    output: { frame: z.int() },
    holds: (args, given) => held(`action ${args.action}`, 'state', args.state, given),
    async run({ action, ...args }, driver: InputDriver, call) {
      const plan = pressing([{ type: 'action', action }], args.state, args.frames ?? USUAL_FRAMES, driver);
      return { frame: (await driver.run(plan, call)).frame };
    },
  });
