import { Agent, type AgentOptions } from '../calls/agent.ts';
import type { Tool } from '../calls/tool.ts';
import type { Sessions } from '../session/sessions.ts';
import { attentionTools } from './attention.ts';
import { batchTool } from './batch.ts';
import { callTool } from './call.ts';
import { discoveryTools } from './discovery.ts';
import { eventsTool } from './events.ts';
import { gameTools } from './games.ts';
import { lifecycleTools } from './lifecycle.ts';
import { logsTool } from './logs.ts';
import { playtestTool } from './playtest.ts';
import { readTool } from './read.ts';
import { stateTool } from './state.ts';
import { waitTool } from './wait.ts';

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

export const createAgent = (sessions: Sessions, options: AgentOptions): Agent =>
  new Agent(sessions, findTool, options);
