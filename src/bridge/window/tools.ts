import * as z from 'zod';
import { type CommonTool, commonTool } from '../play/common-tool.ts';
import { inputTools } from '../play/input-tools.ts';
import { summaryOf, windowsOf } from './choose.ts';
import type { WindowDriver } from './driver.ts';

const HUNG_MS = 1500;

export const WINDOW_TOOLS: CommonTool<WindowDriver>[] = [
  commonTool({
    name: 'window/list',
    role: 'windows',
    description:
      "List the game's windows, with the text and buttons of a dialog, and `hung` for one that does not answer.",
    isReadOnly: true,
    input: z.strictObject({}),
    output: { windows: z.array(z.unknown()) },
    async run(_args, { game }: WindowDriver, { signal }) {
      const described = (await windowsOf(game, signal)).map(async (window) => ({
        ...summaryOf(window),
        ...((await window.answers(HUNG_MS)) === false && { hung: true }),
      }));
      return { windows: await Promise.all(described) };
    },
  }),
  ...inputTools('window'),
];
