import * as z from 'zod';
import { parseInput } from '../../../base/arguments/parse.ts';
import { GabsError } from '../../../base/errors.ts';
import { isObject, type JsonObject } from '../../../base/json.ts';
import { REPEATABLE, type ToolRole } from '../../bridge.ts';
import { type CommonTool, commonTool } from '../common-tool.ts';
import { briefly } from '../look/things.ts';
import type { Player, Surface } from '../player.ts';
import { code, lookFor, measuring, shapeFor, WINDOW_FRAME_MS, window } from './arguments.ts';
import { type Device, PAD_BUTTONS } from './devices.ts';
import { MOUSE_ACTIONS } from './gestures.ts';
import { endOf, heldBy, withoutRefs } from './input-tools.ts';
import { impliedBy, outputFor, perform } from './perform.ts';
import { recordedGesture } from './recorded.ts';
import { typedSecrets } from './secrets.ts';
import { outlineOf, type TimedInput } from './timeline.ts';

const MOST_INPUTS = 1000;
const MOST_FRAMES = 216_000;
const MOST_EVENTS = 30_000;

/** The `tool` of an entry with which the explorer sees the game in the middle of a sequence. */
export const MARK = 'mark';

const markDevice: Pick<Device, 'input' | 'read'> = {
  input: z.strictObject({ probes: z.record(z.string(), code).optional() }),
  read: (args) => ({ gesture: () => ({ events: [{ type: 'mark', ...args, at: 0 }], frames: 0 }) }),
};

/** Which tool's arguments these are. A text alone is a click on it, and a finger is named. */
function roleOf(entry: JsonObject, { isWindow }: Surface): ToolRole {
  const has = (...names: string[]): boolean => names.some((name) => entry[name] !== undefined);
  const hasPlace = has('x', 'y', 'ref', 'text', 'path', 'dx', 'dy', 'wheel');
  if (has('tool')) return String(entry.tool).replace(/^.*\//, '') as ToolRole;
  if (has('key')) return 'key';
  if (has('finger') || (has('state') && hasPlace)) return 'touch';
  if (has('axis', 'device') || PAD_BUTTONS.includes(String(entry.button).toLowerCase())) return 'gamepad';
  if (has('secret') || (isWindow && has('text'))) return 'type';
  const isClick = MOUSE_ACTIONS.some((action) => action === entry.action) && has('button');
  return has('action') && !hasPlace && !isClick ? 'action' : 'mouse';
}

const entriesOf = ({ inputs }: JsonObject): JsonObject[] =>
  Array.isArray(inputs) ? inputs.filter(isObject) : [];

export function sequenceTool(surface: Surface, devices: Device[]): CommonTool<Player> {
  const { prefix, isWindow } = surface;
  const name = `${prefix}/sequence`;
  const start = z.strictObject({
    at: isWindow ? z.number().min(0).max(60_000).optional() : z.int().min(0).max(MOST_FRAMES).optional(),
  });

  function read(
    { at, tool, ...given }: JsonObject,
    index: number,
  ): TimedInput & { tool: string; given: JsonObject } {
    const owner = `${name}, input ${index + 1}`;
    const role = roleOf({ tool, ...given }, surface);
    const device = tool === MARK && !isWindow ? markDevice : devices.find((one) => one.role === role);
    if (!device) {
      const tools = devices.map((one) => one.role).join(', ');
      throw new GabsError(
        'invalid_argument',
        `${owner}: this game has no ${prefix}/${role}. "tool" may be ${tools}.`,
      );
    }
    const input = device.read(parseInput(`${owner} (${role})`, device.input, given));
    const when = parseInput(owner, start, { at }).at ?? 0;
    return { ...input, at: isWindow ? when / WINDOW_FRAME_MS : when, tool: `${prefix}/${role}`, given };
  }

  return commonTool({
    name,
    role: 'sequence',
    description: `Play several inputs on one timeline, such as a jump while running: [{at: 0, key: "ArrowRight", ${isWindow ? 'ms: 700}, {at: 300' : 'frames: 40}, {at: 20'}, key: "Space"}].`,
    input: shapeFor(surface, {
      inputs: z
        .array(z.looseObject({}))
        .min(1)
        .max(MOST_INPUTS)
        .describe(
          `Each has the arguments of another ${prefix} tool, and \`at\`, the ${isWindow ? 'millisecond' : 'frame'} at which it begins. Where that is not clear, \`tool\` names it, as "type".`,
        ),
      frames: z
        .int()
        .min(1)
        .max(MOST_FRAMES)
        .optional()
        .describe('How many run. Default: until the last input ends.'),
      until: code.optional().describe('A condition that ends it early, as for time/step.'),
      recorded: z
        .union([z.boolean(), z.literal('mid-frame')])
        .optional()
        .describe('Set by GABS in what it records. The inputs are then given exactly as they came.'),
      look: lookFor(surface),
      ...measuring,
      window,
    }),
    output: {
      ...outputFor(surface, true),
      ...(!isWindow && {
        stepped: z.int(),
        matched: z.boolean().optional(),
        hits: z.array(z.unknown()).optional(),
      }),
    },
    secrets: typedSecrets,
    implies: (given) => [
      ...impliedBy(surface, { ...given, watch: given.watch ?? given.until }),
      ...new Set(
        entriesOf(given).flatMap((entry) =>
          entry.tool !== MARK ? `${prefix}/${roleOf(entry, surface)}` : entry.probes ? 'script/eval' : [],
        ),
      ),
    ],
    holds: ({ inputs, recorded }) =>
      (recorded ? [] : inputs)
        .map(read)
        .sort((a, b) => a.at - b.at)
        .flatMap((input) => heldBy(input, input.given).map((held) => ({ ...held, tool: input.tool }))),

    async run({ inputs: entries, recorded, ...asked }, player: Player, call, given) {
      const gesture = recorded && recordedGesture(name, entries, recorded === 'mid-frame');
      const inputs: TimedInput[] = gesture ? [{ at: 0, gesture: () => gesture }] : entries.map(read);
      const stretch = gesture ? { ...asked, freeze: true } : asked;
      const events = inputs.reduce((sum, input) => sum + outlineOf(input, player.driver).events.length, 0);
      if (events > MOST_EVENTS)
        throw new GabsError(
          'too_large',
          `${name}: that makes more than ${MOST_EVENTS} events. Split it into several calls.`,
        );

      const { aims, result, stepped, last } = await perform(player, inputs, stretch, call);
      const aimsOf = (index: number): ReturnType<typeof aims.get> & {} =>
        aims.get(inputs[index] as TimedInput) ?? [];
      const hits = inputs.flatMap((input, index) => {
        const [start, end] = aimsOf(index);
        return start?.hit ? { ...briefly(start.hit), ...start.point, ...endOf(input, end) } : [];
      });
      const hasRefs = [...aims.values()].flat().some((aimed) => aimed?.lasting);
      return {
        frame: last.frame,
        ...(!isWindow && { stepped, matched: stretch.until ? last.matched === true : undefined }),
        hits: hits.length > 0 ? hits : undefined,
        ...result,
        [REPEATABLE]: hasRefs
          ? { ...given, inputs: entries.map((entry, index) => withoutRefs(entry, aimsOf(index))) }
          : undefined,
      };
    },
  });
}
