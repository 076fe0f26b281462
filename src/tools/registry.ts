import { attentionTools } from './families/attention.ts';
import { batchTool } from './families/batch.ts';
import { callTool } from './families/call.ts';
import { discoveryTools } from './families/discovery.ts';
import { eventsTool } from './families/events.ts';
import { gameTools } from './families/games.ts';
import { lifecycleTools } from './families/lifecycle.ts';
import { logsTool } from './families/logs.ts';
import { playtestTool } from './families/playtest.ts';
import { readTool } from './families/read.ts';
import { stateTool } from './families/state.ts';
import { waitTool } from './families/wait.ts';
import type { Tool } from './tool.ts';

/** The fixed tool list, sorted by name. */
export const TOOLS: readonly Tool[] = [
  ...gameTools,
  ...lifecycleTools,
  ...discoveryTools,
  ...attentionTools,
  callTool,
  eventsTool,
  logsTool,
  stateTool,
  readTool,
  waitTool,
  batchTool,
  playtestTool,
].sort((a, b) => (a.name < b.name ? -1 : 1));

export const TOOL_NAMES: readonly string[] = TOOLS.map(({ name }) => name);

export const dottedName = (name: string): string => name.replace('_', '.');

const byName = new Map(
  TOOLS.flatMap((tool): [string, Tool][] => [
    [tool.name, tool],
    [dottedName(tool.name), tool],
  ]),
);

export const findTool = (name: string): Tool | undefined => byName.get(name);
