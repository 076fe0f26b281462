import * as z from 'zod';
import { type CommonTool, commonTool } from '../play/common-tool.ts';
import { keyDevice, mouseDevice, typeDevice } from '../play/input/devices.ts';
import { deviceTool } from '../play/input/input-tools.ts';
import { sequenceTool } from '../play/input/sequence-tool.ts';
import { captureTool } from '../play/pictures/capture-tool.ts';
import { type Player, WINDOW } from '../play/player.ts';
import { summaryOf, windowsOf } from './choose.ts';
import type { WindowDriver } from './driver.ts';

const HUNG_MS = 1500;

const DEVICES = [keyDevice, typeDevice, mouseDevice].map((device) => device(WINDOW));

export const WINDOW_TOOLS: CommonTool<Player<WindowDriver>>[] = [
  commonTool({
    name: 'window/list',
    role: 'windows',
    description:
      "List the game's windows, with the text and buttons of a dialog, and `hung` for one that does not answer.",
    isReadOnly: true,
    input: z.strictObject({}),
    output: { windows: z.array(z.unknown()) },
    async run(_args, { driver: { game } }: Player<WindowDriver>, { signal }) {
      const described = (await windowsOf(game, signal)).map(async (window) => ({
        ...summaryOf(window),
        ...((await window.answers(HUNG_MS)) === false && { hung: true }),
      }));
      return { windows: await Promise.all(described) };
    },
  }),
  captureTool(WINDOW),
  ...DEVICES.map((device) => deviceTool(WINDOW, device)),
  sequenceTool(WINDOW, DEVICES),
];
