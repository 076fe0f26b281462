import * as z from 'zod';
import { hasCode } from '../base/errors.ts';
import { matchesAny } from '../base/glob.ts';
import { takePage } from '../calls/paging.ts';
import { changeSubscriptions } from '../calls/protocol-methods.ts';
import { reach } from '../calls/routing.ts';
import { defineTool, optionalGameId } from '../calls/tool.ts';
import { toGameEvent } from '../trace/event-log.ts';

const globs = z.array(z.string().min(1)).optional();

export const eventsTool = defineTool({
  name: 'games_events',
  description:
    "Read the game's event log, which outlives a crash. All channels are subscribed unless you change that.",
  effect: 'reads',
  input: z.strictObject({
    gameId: optionalGameId,
    channels: globs.describe('Globs'),
    cursor: z.int().min(0).optional().describe('0 is the beginning; default: after the last read'),
    limit: z.int().min(1).optional(),
    subscribe: globs,
    unsubscribe: globs,
  }),

  async run({ gameId, channels, cursor, limit = 50, subscribe, unsubscribe }, context) {
    const session = await context.sessions.choose(gameId, context.signal);
    const log = session.events;
    const warnings: string[] = [];

    const change = async (patterns: string[] | undefined, on: boolean): Promise<string[] | undefined> =>
      patterns?.length
        ? changeSubscriptions(await reach(session, context), patterns, on, context)
        : undefined;
    const unsubscribed = await change(unsubscribe, false);
    const subscribed = await change(subscribe, true);

    const refused =
      subscribe?.filter((glob) => !subscribed?.some((channel) => matchesAny([glob], channel))) ?? [];
    if (refused.length > 0) warnings.push(`The game confirmed no channel for ${refused.join(', ')}.`);

    // A game that this server has never dialled would otherwise seem to have nothing to say.
    if (!session.firstUsedAt) {
      await reach(session, context).catch((error: unknown) => {
        if (!hasCode(error, 'game_not_running', 'bridge_not_connected', 'blocked_by_active_runtime_owner'))
          throw error;
        warnings.push(error.message);
      });
    }

    const { events: held, dropped } = log.after(cursor ?? log.readCursor);
    const matching = channels?.length ? held.filter(({ channel }) => matchesAny(channels, channel)) : held;
    const events = takePage(matching.slice(0, limit), toGameEvent, context);
    const more = events.length < matching.length;
    const next = more ? (events.at(-1)?.seq ?? 0) : log.last;

    if (!context.passive) log.readCursor = next;
    // What has just been read need not ride on the next result.
    if (!channels?.length && (cursor ?? 0) <= log.rideCursor) log.rideCursor = Math.max(log.rideCursor, next);
    return {
      value: {
        events,
        cursor: next,
        more: more || undefined,
        dropped: dropped || undefined,
        subscribed,
        unsubscribed,
      },
      fromGame: true,
      warnings,
    };
  },
});
