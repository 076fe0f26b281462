import * as z from 'zod';
import { GabsError, hasCode } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { atMost } from '../base/waiting.ts';
import { gameOfTool } from '../calls/routing.ts';
import { loadExpressions } from '../calls/shaping.ts';
import { defineTool, jsonObject, optionalGameId, waitMs } from '../calls/tool.ts';
import {
  type Match,
  type Watch,
  waitForEvent,
  waitForLog,
  waitForStatus,
  waitForValue,
} from '../calls/watches/watch.ts';
import { STATUSES } from '../session/lifecycle/status.ts';
import { preview } from '../shape/cap.ts';

const WAIT_MS = 30_000;
const KINDS = ['event', 'tool', 'state', 'log', 'status'] as const;

export const waitInput = z.strictObject({
  gameId: optionalGameId,
  event: z.string().min(1).optional().describe('Channel glob; looks back to your last game call'),
  tool: z.string().min(1).optional().describe('A game tool to poll'),
  arguments: jsonObject.optional(),
  state: z.boolean().optional(),
  log: z.string().min(1).optional().describe('Text in a line of output'),
  status: z.string().optional().describe('connected, running or stopped'),
  until: z.string().optional().describe('JMESPath on the payload, result or state'),
  select: z.string().optional(),
  timeout: z.number().optional().describe('Seconds, default 30'),
  cursor: z.int().min(0).optional(),
});

/** Checks what can be checked without a game. Values that are not known yet may be any type. */
export function assertWaitable(args: JsonObject): void {
  const kinds = KINDS.filter((kind) => args[kind] !== undefined && args[kind] !== false);
  const [kind] = kinds;
  const refuse = (message: string): GabsError => new GabsError('invalid_argument', message);

  if (kinds.length !== 1)
    throw refuse(
      `A wait takes exactly one of ${KINDS.join(', ')}; this has ${kinds.join(' and ') || 'none'}.`,
    );
  if (args.arguments && kind !== 'tool') throw refuse('"arguments" goes with "tool".');
  if (args.until === '') throw refuse('"until" is empty. Write a condition, or leave it out.');
  if (kind === 'state' && !args.until)
    throw refuse('A wait on the state needs "until", such as saved >= `1`.');
  if (args.until && (kind === 'log' || kind === 'status'))
    throw refuse(`"until" does not apply to "${kind}".`);
  if (args.cursor !== undefined && kind !== 'event' && kind !== 'log')
    throw refuse('"cursor" goes with "event" or "log".');
  if (
    typeof args.status === 'string' &&
    !args.status.includes('${') &&
    !STATUSES.includes(args.status.toLowerCase() as never)
  ) {
    throw refuse(`"status" must be one of ${STATUSES.join(', ')}.`);
  }
}

export const waitTool = defineTool({
  name: 'games_wait',
  description:
    'Wait for one of: event, tool, state, log, status. Ends at once if the game dies. Use this instead of polling.',
  effect: 'changes',
  input: waitInput,

  async run(args, context) {
    assertWaitable(args);
    const { gameId, timeout, select, cursor, ...expected } = args;
    const expressions = args.until || select ? await loadExpressions() : undefined;
    const condition = args.until ? expressions?.compileCondition(args.until) : undefined;
    const selection = select ? expressions?.compileSelection(select) : undefined;

    const { sessions, signal } = context;
    const session = await (args.tool && !context.findTool(args.tool)
      ? gameOfTool(args.tool, gameId, context)
      : sessions.choose(gameId, signal));
    context.bind(session);

    const watch: Watch = {
      session,
      context,
      holds(value) {
        watch.lastSeen = value;
        try {
          return condition?.(value) ?? true;
        } catch (error) {
          // The value may take the expected shape later.
          if (!hasCode(error, 'invalid_expression')) throw error;
          watch.hint = error.message;
          return false;
        }
      },
    };

    const startedAt = Date.now();
    const timeoutMs = waitMs(timeout, WAIT_MS, context);
    const match = await atMost(timeoutMs, [signal], (waiting): Promise<Match> => {
      if (args.event) return waitForEvent(watch, args.event, cursor, waiting);
      if (args.log) return waitForLog(watch, args.log, cursor, waiting);
      if (args.status) return waitForStatus(watch, args.status.toLowerCase(), waiting);
      return waitForValue(watch, args.tool ?? 'games_state', args.arguments ?? {}, waiting);
    });

    if (!match) {
      const compared =
        args.until && watch.lastSeen !== undefined && !watch.hint
          ? expressions?.comparedValue(args.until, watch.lastSeen)
          : undefined;
      throw new GabsError(
        'wait_timed_out',
        `Nothing matched ${JSON.stringify(expected).slice(0, 300)} within ${timeoutMs / 1000} s. ${watch.hint ?? ''}`.trim(),
        {
          gameId: session.id,
          expected,
          actual: compared && preview(compared.actual),
          lastSeen: preview(watch.lastSeen ?? null),
          waitedMs: Date.now() - startedAt,
        },
      );
    }

    const { value, ...rest } = match;
    return {
      value: {
        matched: true,
        value: selection ? selection(value) : value,
        waitedMs: Date.now() - startedAt,
        ...rest,
      },
      fromGame: true,
    };
  },
});
