import * as z from 'zod';
import type { Ability } from '../../config/bridge-types.ts';
import { type CommonTool, commonTool } from './common-tool.ts';
import type { Driver } from './driver.ts';
import { code, lookFor, measuring } from './input/arguments.ts';
import { actionDevice, keyDevice, mouseDevice, padDevice, touchDevice, typeDevice } from './input/devices.ts';
import { deviceTool } from './input/input-tools.ts';
import { impliedBy, outputFor, perform } from './input/perform.ts';
import { sequenceTool } from './input/sequence-tool.ts';
import { lookOf, textsOf } from './look/listing.ts';
import type { Screen } from './look/screen.ts';
import { captureTool } from './pictures/capture-tool.ts';
import { ENGINE, type Player } from './player.ts';

export const STEP_TOOL = 'time/step';

export interface Script {
  language: string;
  /** What such code can see, as a sentence. */
  scope: string;
}

export type EnginePlayer = Player<Driver> & { screen: Screen };
export type EngineTool = CommonTool<EnginePlayer>;

const lookTools = (): EngineTool[] => [
  commonTool({
    name: 'screen/look',
    role: 'look',
    description:
      'See what a player could act on: buttons, fields, rows, links, texts and actors, each with a ref to click, and the controls.',
    isReadOnly: true,
    input: z.strictObject({
      all: z.boolean().optional().describe('Everything, however long that is.'),
      shapes: z.boolean().optional().describe('Also the rectangles, circles and polygons that it draws.'),
    }),
    output: {
      frame: z.int(),
      scene: z.string().optional(),
      size: z.array(z.number()).optional(),
      items: z.array(z.unknown()),
      shapes: z.array(z.unknown()).optional(),
      controls: z.object({}).optional(),
      more: z.int().optional(),
    },
    run: async ({ all = false, shapes }, { screen }: EnginePlayer, { signal }) =>
      lookOf(await screen.look(signal, { whole: true, controls: true, shapes }), all),
  }),
  commonTool({
    name: 'screen/text',
    role: 'text',
    description:
      'List the text on the screen, such as menus, labels and scores, with rectangles in the picture.',
    isReadOnly: true,
    input: z.strictObject({}),
    output: { items: z.array(z.unknown()), more: z.int().optional(), dropped: z.int().optional() },
    run: async (_args, { screen }: EnginePlayer, { signal }) => textsOf(await screen.look(signal)),
  }),
];

function timeTools({ language }: Script): EngineTool[] {
  const switchTo = (frozen: boolean, name: string, description: string): EngineTool =>
    commonTool({
      name,
      role: 'clock',
      description,
      input: z.strictObject({}),
      output: { frame: z.int(), frozen: z.boolean() },
      run: (_args, { driver }: EnginePlayer, call) => driver.freeze(frozen, call),
    });

  return [
    switchTo(true, 'time/freeze', 'Pause the game between two frames. Every other tool still works.'),
    switchTo(false, 'time/resume', 'Let a frozen game run in real time again.'),
    commonTool({
      name: STEP_TOOL,
      role: 'step',
      description: 'Run frames as fast as possible, or until a condition holds, and leave the game frozen.',
      input: z.strictObject({
        frames: z.int().min(1).max(216_000).describe('How many, at 60 a second; with `until`, at most.'),
        until: code
          .optional()
          .describe(`A condition in ${language}, as for script/eval. It is tested after each frame.`),
        look: lookFor(ENGINE),
        ...measuring,
      }),
      output: { stepped: z.int(), matched: z.boolean().optional(), ...outputFor(ENGINE, true) },
      implies: (given) => impliedBy(ENGINE, given),
      async run(args, player: EnginePlayer, call) {
        const { last, stepped, result } = await perform(player, [], { ...args, freeze: true }, call);
        return { frame: last.frame, stepped, matched: last.matched, ...result };
      },
    }),
  ];
}

const evalTool = ({ language, scope }: Script): EngineTool =>
  commonTool({
    name: 'script/eval',
    role: 'eval',
    description: `Run ${language} in the game. ${scope}`,
    input: z.strictObject({ code: code.describe('An expression, or statements with `return`.') }),
    output: { value: z.unknown(), truncated: z.boolean().optional(), waiting: z.boolean().optional() },
    run: (args, { driver }: EnginePlayer, call) => driver.eval(args.code, call),
  });

function inputTools(actions: string[] | undefined): EngineTool[] {
  const devices = [
    ...[keyDevice, typeDevice, mouseDevice].map((device) => device(ENGINE)),
    ...(actions ? [actionDevice(actions)] : []),
    padDevice(),
    touchDevice(),
  ];
  return [...devices.map((device) => deviceTool(ENGINE, device)), sequenceTool(ENGINE, devices)];
}

/** The common tools of an engine. `actions` is its input map, if it has such a thing. */
export const engineTools = (
  script: Script,
  has: (ability: Ability) => boolean,
  actions?: string[],
): EngineTool[] => [
  ...(has('picture') ? [...lookTools(), captureTool(ENGINE)] : []),
  ...(has('input') ? inputTools(actions) : []),
  ...(has('frames') ? timeTools(script) : []),
  evalTool(script),
];
