import * as z from 'zod';
import { fitArguments } from '../base/arguments/fit.ts';
import { hasCode } from '../base/errors.ts';
import { isObject, type JsonObject } from '../base/json.ts';
import { rememberSecret } from '../base/secrets.ts';
import { REPEATABLE } from '../bridge/bridge.ts';
import { loadKind } from '../bridge/kinds.ts';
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
import { marker } from '../calls/view/mark.ts';
import { bridgeTypeOf } from '../config/bridge-types.ts';
import { noteTypedSecret } from '../logs/typed-secrets.ts';
import { CALL_MS, requestFromGame } from '../session/call.ts';
import type { MirroredTool } from '../session/link/catalog.ts';
import { slashed } from '../session/link/names.ts';
import { assertAllowed } from '../session/policy.ts';
import type { Session } from '../session/session.ts';

/** A tool that times itself out needs a moment more to say so. */
const REPLY_MARGIN_MS = 5000;
const LONGEST_UNASKED_MS = 45_000;

/** Real mods report many failures inside a successful reply. */
function gameOutput(value: unknown): ToolOutput {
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

function noteHeld(
  { id: gameId, launched }: Session,
  { tool }: MirroredTool,
  args: JsonObject,
  { held }: Context,
): void {
  for (const { tool: holder, what, release } of tool.holds?.(args) ?? []) {
    const key = `${gameId} ${holder} ${what}`;
    if (release) held.set(key, { gameId, launch: launched.number, tool: holder, release });
    else held.delete(key);
  }
}

/** A call that never reaches the game is still recorded, and there is then no tool to say what is secret in it. */
async function rememberUnsentSecrets(session: Session, args: JsonObject): Promise<void> {
  const game = session.game();
  const type = bridgeTypeOf(game);
  for (const name of [...(type === 'none' ? [] : [type]), ...(game.window ? (['window'] as const) : [])])
    for (const secret of (await loadKind(name)).secrets?.(args) ?? []) rememberSecret(secret);
}

export async function callGameTool(
  reached: Reached,
  name: string,
  given: JsonObject,
  timeout: number | undefined,
  context: Context,
): Promise<ToolOutput> {
  const { session, connection } = reached;
  if (isProtocolMethod(name) && !session.catalog.find(name))
    return callProtocolMethod(reached, name, given, context);

  const mirrored = await findMirrored(name, reached, context);
  const { args, warnings, misnamed } = fitArguments(given, mirrored?.tool.inputSchema ?? {});
  for (const secret of mirrored?.tool.secrets?.(args) ?? []) noteTypedSecret(session.home.folder, secret);
  for (const implied of mirrored?.tool.implies?.(args) ?? [])
    assertAllowed(session.game(), session.catalog, implied, true);
  const timeoutMs = deadlineOf(timeout, args, mirrored, context);
  const isLook = mirrored?.tool.tags.includes('read-only');
  const id = isLook || context.passive ? undefined : context.callId;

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
          onSent() {
            marker(session, context)?.();
            if (mirrored) noteHeld(session, mirrored, args, context);
          },
          tool: {
            name: wireName,
            tags: mirrored?.tool.tags ?? [],
            listed: mirrored !== undefined,
            shownAs: name,
          },
          send: (signal, onSent) => connection.bridge.call(wireName, args, signal, onSent, id),
        },
        context,
      );
      const repeatable = isObject(value) ? (value as { [REPEATABLE]?: JsonObject })[REPEATABLE] : undefined;
      return { warnings, misnamed, repeatable, isLook, question: [wireName, args], ...gameOutput(value) };
    } catch (error) {
      const saysUnknown =
        !mirrored &&
        hasCode(error, 'game_error') &&
        /tool/i.test(error.message) &&
        /not found|unknown/i.test(error.message);
      // A mismatch with the schema may be why the game refused.
      if (hasCode(error, 'game_error') && !saysUnknown) throw error.with({ warnings, misnamed });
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
    const reached = await reach(session, context, tool).catch(async (error: unknown) => {
      await rememberUnsentSecrets(session, given);
      throw error;
    });
    return callGameTool(reached, tool, given, timeout, context);
  },
});
