import * as z from 'zod';
import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { didYouMean } from '../../base/suggest.ts';
import type { GameTool } from '../bridge.ts';
import { parseKey } from '../play/keys.ts';
import { typedSecrets } from '../play/secrets.ts';

const MAX_TEXT = 2000;

// YAML and command lines give a number for `key: 1`.
const text = z.preprocess(
  (value) => (['number', 'bigint'].includes(typeof value) ? String(value) : value),
  z.string(),
);
const oneOf = <const Choices extends [string, ...string[]]>(...choices: Choices) =>
  z.preprocess((value) => (typeof value === 'string' ? value.trim().toLowerCase() : value), z.enum(choices));

const point = {
  x: z.number().describe("Pixels from the left of window/capture's picture."),
  y: z.number().describe('Pixels from its top.'),
};
const window = z.number().optional().describe("An id from window/list. Default: the game's main window.");
const ms = z.number().min(0).max(60_000).default(100).describe('How long it is held.');

const INPUTS = {
  'window/list': z.strictObject({}),
  'window/capture': z.strictObject({ window }),
  'window/key': z.strictObject({
    key: text.describe('As on the web: ArrowRight, Enter, Space, a, F5, Shift+a.'),
    state: oneOf('down', 'up').optional().describe('Only press, or only release. Default: both.'),
    ms,
    window,
  }),
  'window/type': z.strictObject({
    text: text
      .describe(`Any text, up to ${MAX_TEXT} characters. A line break presses Enter.`)
      .refine(
        (typed) => typed.length <= MAX_TEXT && !/(?![\r\n\t])\p{Cc}/u.test(typed),
        `Give at most ${MAX_TEXT} characters, and send control keys with window/key`,
      ),
    secret: z.boolean().optional().describe('It is a password: mask it in results, traces and reports.'),
    window,
  }),
  'window/mouse': z.strictObject({
    ...point,
    action: oneOf('click', 'double', 'move', 'down', 'up', 'drag', 'wheel')
      .optional()
      .describe('Default: click.'),
    button: oneOf('left', 'right', 'middle').default('left').describe('The button to press.'),
    to: z.strictObject(point).optional().describe('Where a drag ends.'),
    wheel: z.int().min(-100).max(100).optional().describe('Notches to turn; positive scrolls down.'),
    ms,
    window,
  }),
};

export type ToolName = keyof typeof INPUTS;
export type Arguments<Name extends ToolName> = z.output<(typeof INPUTS)[Name]>;

export function readArguments<Name extends ToolName>(name: Name, args: JsonObject): Arguments<Name> {
  const given = Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null));
  const known = Object.keys(INPUTS[name].shape);
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown !== undefined) {
    const message = `${name} has no "${unknown}". It takes ${known.join(', ') || 'no arguments'}.`;
    throw new GabsError('unknown_argument', message + didYouMean(unknown, known));
  }

  const { data, error } = INPUTS[name].safeParse(given);
  if (data) return data as Arguments<Name>;
  const { path = [], message } = error?.issues[0] ?? {};
  const problem = given[String(path[0])] === undefined ? 'is required' : `is wrong. ${message}`;
  throw new GabsError('invalid_argument', `${name}: "${path.join('.')}" ${problem}.`);
}

/** Any value but a plain no counts, since a slip must not show a password. */
function heldKey(args: JsonObject): ReturnType<NonNullable<GameTool['holds']>> {
  try {
    const { key, state } = readArguments('window/key', args);
    return (
      state && { what: parseKey(key).name, release: state === 'down' ? { key, state: 'up' } : undefined }
    );
  } catch {
    // The call itself is refused.
    return undefined;
  }
}

function heldButton(args: JsonObject): ReturnType<NonNullable<GameTool['holds']>> {
  const { action, button } = INPUTS['window/mouse'].safeParse(args).data ?? {};
  if (action !== 'down' && action !== 'up') return undefined;
  return { what: `${button} button`, release: action === 'down' ? { ...args, action: 'up' } : undefined };
}

function tool(name: ToolName, description: string, more: Partial<GameTool> = {}): GameTool {
  const { $schema: _dialect, ...inputSchema } = z.toJSONSchema(INPUTS[name], { io: 'input' });
  return { name, description, inputSchema, tags: [], ...more };
}

export const WINDOW_TOOLS: GameTool[] = [
  tool(
    'window/list',
    "List the game's windows, with the text and buttons of a dialog, and `hung` for one that does not answer.",
    {
      tags: ['read-only'],
    },
  ),
  tool(
    'window/capture',
    "Take a screenshot of the game's window. Its pixels are the coordinates that window/mouse takes.",
    {
      tags: ['read-only'],
    },
  ),
  tool('window/key', "Press a keyboard key in the game's window, and hold it for `ms`.", { holds: heldKey }),
  tool('window/type', "Type text into the game's window.", { secrets: typedSecrets }),
  tool(
    'window/mouse',
    "Click, move, drag or scroll with the mouse, at a point of window/capture's picture.",
    {
      holds: heldButton,
    },
  ),
];
