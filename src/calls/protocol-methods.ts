import * as z from 'zod';
import type { JsonObject } from '../base/json.ts';
import { CALL_MS, requestFromGame } from '../session/call.ts';
import { slashed } from '../session/link/names.ts';
import { parseInput } from './input.ts';
import type { Reached } from './routing.ts';
import { type Context, jsonObject, type ToolOutput } from './tool.ts';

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
  const { session, connection } = reached;
  const method = slashed(name);

  if (method === 'state/get') {
    const params = parseInput(method, getInput, given);
    const send = (signal: AbortSignal): Promise<unknown> => connection.bridge.getState(params, signal);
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
      return connection.bridge.setState(params, signal);
    };
    return {
      value: await requestFromGame(
        session,
        reached,
        { timeoutMs: CALL_MS, tool, passive: context.passive, send },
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
