import * as z from 'zod';
import { matchesAny } from '../base/glob.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { changeSubscriptions } from '../calls/protocol-methods.ts';
import { takePage } from '../calls/reply/paging.ts';
import { reach } from '../calls/routing.ts';
import { defineTool, optionalGameId } from '../calls/tool.ts';
import { rangesOf, span, without } from '../calls/view/ranges.ts';
import { unseenEvents } from '../calls/view/unseen-events.ts';
import { isUnreachable } from '../session/reach.ts';
import type { LoggedEvent } from '../trace/event-log.ts';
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
    const session = await chooseGame(gameId, context);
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
        if (!isUnreachable(error)) throw error;
        warnings.push(error.message);
      });
    }

    const { id } = session;
    const { view } = context;
    const { events: held, dropped } =
      cursor === undefined ? unseenEvents(log, view.of(id).read) : log.after(cursor);
    const isWanted = ({ channel }: LoggedEvent): boolean =>
      !channels?.length || matchesAny(channels, channel);
    const matching = held.filter(isWanted);
    const events = takePage(matching.slice(0, limit), toGameEvent, context);
    const more = events.length < matching.length;
    const next = more ? (events.at(-1)?.seq ?? 0) : log.last;

    if (channels?.length) {
      const passedOver = rangesOf(held.filter((event) => !isWanted(event)).map(({ seq }) => seq));
      view.showEvents(id, 'read', without(span(cursor ?? 0, next), passedOver));
    } else {
      // A read from a cursor also says where the next one goes on.
      view.showEvents(id, 'read', span(0, next), cursor === undefined ? [] : span(next, log.last));
      // What has just been read need not come with the next result.
      view.showEvents(id, 'attached', span(cursor ?? 0, next));
    }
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
