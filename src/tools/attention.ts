import * as z from 'zod';
import { GabsError, nextAction } from '../base/errors.ts';
import { reachGame } from '../calls/routing.ts';
import { type Context, defineTool, optionalGameId, type Tool, waitMs } from '../calls/tool.ts';
import { requestFromGame } from '../session/call.ts';
import type { AttentionGate } from '../session/link/attention.ts';
import { isBlocking } from '../session/link/attention.ts';

const ASK_MS = 10_000;

const input = z.strictObject({ gameId: optionalGameId, timeout: z.number().optional() });

/** The answer is missing if the game's mod has no attention. */
async function ask<T>(
  args: z.infer<typeof input>,
  context: Context,
  send: (gate: AttentionGate, signal: AbortSignal) => Promise<T>,
): Promise<{ gameId: string; answer?: T }> {
  const reached = await reachGame(args.gameId, context);
  const {
    session,
    connection: { gate },
  } = reached;
  if (!gate.supported) return { gameId: session.id };

  const timeoutMs = waitMs(args.timeout, ASK_MS, context);
  const answer = await requestFromGame(
    session,
    reached,
    { timeoutMs, send: (signal) => send(gate, signal) },
    context,
  );
  return { gameId: session.id, answer };
}

const get = defineTool({
  name: 'games_get_attention',
  description: 'The problem that the game has raised, if any. A blocking one holds calls back.',
  effect: 'reads',
  input,

  async run(args, context) {
    const { gameId, answer } = await ask(args, context, (gate, signal) => gate.refresh(signal));
    if (answer === undefined) return { value: { gameId, supported: false, attention: null } };
    return { value: { gameId, supported: true, blocking: isBlocking(answer), attention: answer } };
  },
});

const acknowledge = defineTool({
  name: 'games_ack_attention',
  description: 'Acknowledge an attention item, so that calls go through again.',
  effect: 'starts',
  input: input.extend({ attentionId: z.string().min(1) }),

  async run({ attentionId, ...args }, context) {
    const { gameId, answer } = await ask(args, context, (gate, signal) =>
      gate.acknowledge(attentionId, signal),
    );
    const value = {
      gameId,
      supported: answer !== undefined,
      acknowledged: answer?.acknowledged ?? false,
      attentionId,
      currentAttention: answer?.current ?? null,
    };
    if (answer && !answer.acknowledged) {
      throw new GabsError(
        'attention_not_acknowledged',
        `"${attentionId}" is not the open attention item.`,
        value,
        [nextAction('games_get_attention', gameId, 'See which one is open')],
      );
    }
    return { value };
  },
});

export const attentionTools: Tool[] = [get, acknowledge];
