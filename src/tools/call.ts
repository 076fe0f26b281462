import * as z from 'zod';
import { hasCode } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import { rememberSecret } from '../base/secrets.ts';
import { callProtocolMethod, isProtocolMethod } from '../calls/protocol-methods.ts';
import { findMirrored, gameOfTool, type Reached, reach, reachGame, toolNotFound } from '../calls/routing.ts';
import {
  type Context,
  defineTool,
  jsonObject,
  msOf,
  optionalGameId,
  shapingSchema,
  type ToolOutput,
} from '../calls/tool.ts';
import { CALL_MS, requestFromGame } from '../session/call.ts';
import type { MirroredTool } from '../session/link/catalog.ts';
import { slashed } from '../session/link/names.ts';
import { fitArguments } from '../shape/arguments.ts';

/** A tool that times itself out needs a moment more to say so. */
const REPLY_MARGIN_MS = 5000;
const LONGEST_UNASKED_MS = 45_000;

/** Real mods report many failures inside a successful reply. */
export function gameOutput(value: unknown): ToolOutput {
  const failed =
    isObject(value) &&
    (value.success === false ||
      (typeof value.error === 'string' && value.error !== '' && value.success !== true));
  return { value, fromGame: true, failure: failed ? 'game_error' : undefined };
}

/** The longest of what the caller and the tool's own arguments ask for. */
function deadlineOf(
  timeout: number | undefined,
  args: JsonObject,
  mirrored: MirroredTool | undefined,
  context: Context,
): number {
  const withMargin = (ms: unknown): number =>
    Number(ms) > 0 ? (msOf(Number(ms) / 1000) ?? 0) + REPLY_MARGIN_MS : 0;
  const asked = Math.max(
    msOf(timeout) ?? 0,
    msOf(Number(args.timeout)) ?? 0,
    withMargin(args.timeoutMs),
    withMargin(args.durationMs),
  );
  if (asked > 0) context.allow(asked);
  if (msOf(timeout)) return asked;

  const { properties } = mirrored?.tool.inputSchema ?? {};
  const declared =
    isObject(properties) && isObject(properties.timeoutMs) && !args.timeoutMs
      ? withMargin(properties.timeoutMs.default)
      : 0;
  return Math.max(CALL_MS, asked, Math.min(declared, LONGEST_UNASKED_MS));
}

export async function callGameTool(
  reached: Reached,
  name: string,
  given: JsonObject,
  timeout: number | undefined,
  context: Context,
): Promise<ToolOutput> {
  const { session, connection } = reached;
  if (isProtocolMethod(name) && !connection.catalog.find(name))
    return callProtocolMethod(reached, name, given, context);

  const mirrored = await findMirrored(name, reached, context);
  const { args, warnings } = fitArguments(given, mirrored?.tool.inputSchema ?? {});
  const timeoutMs = deadlineOf(timeout, args, mirrored, context);

  // Some mods answer to tools that they do not list.
  const whole = slashed(name);
  const guesses = whole.includes('/')
    ? [whole, ...(whole.startsWith(`${session.id}/`) ? [whole.slice(session.id.length + 1)] : [])]
    : [];

  for (const wireName of mirrored ? [mirrored.tool.name] : guesses) {
    try {
      const value = await requestFromGame(
        session,
        reached,
        {
          timeoutMs,
          passive: context.passive,
          tool: {
            name: wireName,
            tags: mirrored?.tool.tags ?? [],
            listed: mirrored !== undefined,
            shownAs: name,
          },
          send: (signal, onSent) => connection.bridge.call(wireName, args, signal, onSent),
        },
        context,
      );
      return { ...gameOutput(value), warnings, question: [wireName, args] };
    } catch (error) {
      const saysUnknown =
        !mirrored &&
        hasCode(error, 'game_error') &&
        /tool/i.test(error.message) &&
        /not found|unknown/i.test(error.message);
      // A mismatch with the schema may be why the game refused.
      if (hasCode(error, 'game_error') && !saysUnknown) throw error.with({ warnings });
      if (!saysUnknown && !hasCode(error, 'tool_not_found')) throw error;
    }
  }
  throw await toolNotFound(name, session, context);
}

export const callTool = defineTool({
  name: 'games_call_tool',
  description: "Call one of a game's tools. An oversize result is shortened and kept whole for games_read.",
  effect: 'changes',
  shaped: true,
  input: z.strictObject({
    tool: z.string().trim().min(1),
    gameId: optionalGameId,
    arguments: jsonObject.optional(),
    timeout: z.number().optional().describe('Seconds, default 30'),
    ...shapingSchema.shape,
  }),

  async run({ tool, gameId, arguments: given = {}, timeout }, context) {
    // Now, since a call that never reaches the game still goes into the journal.
    if (String(given.secret).toLowerCase() === 'true') rememberSecret(String(given.command ?? '').trim());

    if (isProtocolMethod(tool)) {
      // Called directly, these have nowhere else to name their game.
      const { gameId: named, ...params } = given;
      return callGameTool(
        await reachGame(gameId ?? (named as string | undefined), context),
        tool,
        params,
        timeout,
        context,
      );
    }

    const session = await gameOfTool(tool, gameId, context);
    context.bind(session);
    return callGameTool(await reach(session, context), tool, given, timeout, context);
  },
});
