import * as z from 'zod';
import { parseInput } from '../base/arguments/parse.ts';
import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import type { StateSource } from '../bridge/bridge.ts';
import { CALL_MS, requestFromGame } from '../session/call.ts';
import { slashed } from '../session/link/names.ts';
import type { Reached } from './routing.ts';
import { type Context, jsonObject, type ToolOutput } from './tool.ts';
import { marker } from './view/mark.ts';

// GABP's own methods, which an agent may call by name as if they were tools.

const channelsInput = z.strictObject({ channels: z.array(z.string().min(1)).min(1) });
const getInput = z.strictObject({
  components: z.array(z.string()).optional(),
  playerId: z.string().optional(),
});
const setInput = z.strictObject({
  updates: jsonObject,
  playerId: z.string().optional(),
  validate: z.boolean().optional(),
});

export const isProtocolMethod = (name: string): boolean =>
  ['events/subscribe', 'events/unsubscribe', 'state/get', 'state/set'].includes(slashed(name));

function stateOf({ session, connection }: Reached): StateSource {
  if (connection.bridge.state) return connection.bridge.state;
  throw new GabsError('unsupported', `Game "${session.id}" has no mod, so it has no state to read or set.`);
}

export function changeSubscriptions(
  reached: Reached,
  globs: string[],
  on: boolean,
  context: Context,
): Promise<string[]> {
  const { session, connection } = reached;
  const send = (signal: AbortSignal): Promise<string[]> =>
    session.subscriptions.change(connection.bridge, globs, on, signal);
  return requestFromGame(session, reached, { timeoutMs: CALL_MS, send }, context);
}

export async function callProtocolMethod(
  reached: Reached,
  name: string,
  given: JsonObject,
  context: Context,
): Promise<ToolOutput> {
  const { session } = reached;
  const method = slashed(name);

  if (method === 'state/get') {
    const params = parseInput(method, getInput, given);
    const send = (signal: AbortSignal): Promise<unknown> => stateOf(reached).get(params, signal);
    return {
      value: await requestFromGame(session, reached, { timeoutMs: CALL_MS, send }, context),
      fromGame: true,
      question: [method, params],
    };
  }

  if (method === 'state/set') {
    const params = parseInput(method, setInput, given);
    const tool = { name: method, tags: [], listed: true, shownAs: method };
    const send = (signal: AbortSignal, onSent: () => void): Promise<unknown> => {
      onSent();
      return stateOf(reached).set(params, signal);
    };
    return {
      value: await requestFromGame(
        session,
        reached,
        { timeoutMs: CALL_MS, tool, onSent: marker(session, context), send },
        context,
      ),
      fromGame: true,
    };
  }

  const on = method === 'events/subscribe';
  const changed = await changeSubscriptions(
    reached,
    parseInput(method, channelsInput, given).channels,
    on,
    context,
  );
  return { value: { [on ? 'subscribed' : 'unsubscribed']: changed } };
}
