import * as z from 'zod';
import { GabsError, hasCode, nextAction } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import { callProtocolMethod } from '../calls/protocol-methods.ts';
import { type Reached, reachGame } from '../calls/routing.ts';
import {
  type Context,
  defineTool,
  jsonObject,
  optionalGameId,
  shapingSchema,
  type ToolOutput,
} from '../calls/tool.ts';
import { callGameTool } from './call.ts';

interface Query {
  components?: string[];
  playerId?: string;
}

async function fromStateTool(
  reached: Reached,
  tool: string,
  { components, playerId }: Query,
  context: Context,
): Promise<ToolOutput> {
  // Looking is not acting, so event waits do not look back to this call.
  const output = await callGameTool(reached, tool, playerId ? { playerId } : {}, undefined, {
    ...context,
    passive: true,
  });
  const { value } = output;
  if (!components?.length || !isObject(value) || output.failure) return output;

  const missing = components.filter((name) => !Object.hasOwn(value, name));
  return {
    ...output,
    value: Object.fromEntries(Object.entries(value).filter(([name]) => components.includes(name))),
    warnings:
      missing.length > 0
        ? [`The state has no ${missing.join(', ')}; it has ${Object.keys(value).slice(0, 30).join(', ')}.`]
        : [],
  };
}

async function fromProtocol(reached: Reached, query: Query, context: Context): Promise<ToolOutput> {
  try {
    const output = await callProtocolMethod(reached, 'state/get', query as JsonObject, context);
    return {
      ...output,
      value: isObject(output.value) && 'state' in output.value ? output.value.state : output.value,
    };
  } catch (error) {
    if (!hasCode(error, 'unsupported')) throw error;
    const advice =
      'Call one of its tools with select or delta instead, or have the user name one as "stateTool" in the config.';
    throw new GabsError('unsupported', `${error.message} ${advice}`, error.details, [
      nextAction('games_tool_names', reached.session.id, 'Find a tool that reads the state', {
        query: 'get state',
      }),
    ]);
  }
}

export const stateTool = defineTool({
  name: 'games_state',
  description:
    "Read the game's state. Long lists become a count and a sample, unless you use select, delta or preset full.",
  effect: 'changes',
  shaped: true,
  input: z.strictObject({
    gameId: optionalGameId,
    components: z.array(z.string()).optional(),
    playerId: z.string().optional(),
    preset: z.enum(['compact', 'full']).optional(),
    set: jsonObject.optional().describe('Updates to write instead'),
    ...shapingSchema.shape,
  }),

  async run({ gameId, components, playerId, preset, set }, context) {
    const reached = await reachGame(gameId, context);
    if (set) return callProtocolMethod(reached, 'state/set', { updates: set, playerId }, context);

    const query = { components: components?.length ? components : undefined, playerId };
    const { stateTool: tool } = reached.session.game();
    const output = await (tool
      ? fromStateTool(reached, tool, query, context)
      : fromProtocol(reached, query, context));
    return { ...output, compact: preset !== 'full', question: ['games_state', query] };
  },
});
