import * as z from 'zod';
import type { Ability } from '../../config/bridge-types.ts';
import { type CommonTool, commonTool } from './common-tool.ts';
import type { Driver } from './driver.ts';
import { inputTools } from './input-tools.ts';

export const STEP_TOOL = 'time/step';

export interface Script {
  language: string;
  /** What such code can see, as a sentence. */
  scope: string;
}

const code = z.string().min(1).max(100_000);

const textTool = (): CommonTool<Driver> =>
  commonTool({
    name: 'screen/text',
    role: 'text',
    description:
      'List the text on the screen, such as menus, labels and scores, with rectangles in the picture.',
    isReadOnly: true,
    input: z.strictObject({}),
    output: { items: z.array(z.unknown()), more: z.int().optional(), dropped: z.int().optional() },
    async run(_args, driver: Driver, { signal }) {
      const { items, dropped } = await driver.items(signal);
      return { items: items.map(({ at: _at, isControl: _is, ...item }) => item), more: dropped, dropped };
    },
  });

function timeTools({ language }: Script): CommonTool<Driver>[] {
  const switchTo = (frozen: boolean, name: string, description: string): CommonTool<Driver> =>
    commonTool({
      name,
      role: 'clock',
      description,
      input: z.strictObject({}),
      output: { frame: z.int(), frozen: z.boolean() },
      run: (_args, driver: Driver, call) => driver.freeze(frozen, call),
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
      }),
      output: { frame: z.int(), stepped: z.int(), matched: z.boolean().optional() },
      run: (args, driver: Driver, call) => driver.run({ events: [], freeze: true, ...args }, call),
    }),
  ];
}

const evalTool = ({ language, scope }: Script): CommonTool<Driver> =>
  commonTool({
    name: 'script/eval',
    role: 'eval',
    description: `Run ${language} in the game. ${scope}`,
    input: z.strictObject({ code: code.describe('An expression, or statements with `return`.') }),
    output: { value: z.unknown(), truncated: z.boolean().optional(), waiting: z.boolean().optional() },
    run: (args, driver: Driver, call) => driver.eval(args.code, call),
  });

/** The common tools of an engine, apart from that for its actions. */
export const engineTools = (script: Script, has: (ability: Ability) => boolean): CommonTool<Driver>[] => [
  ...(has('input') ? inputTools('engine') : []),
  ...(has('picture') ? [textTool()] : []),
  ...(has('frames') ? timeTools(script) : []),
  evalTool(script),
];
