import { matchesGlob } from '../../base/glob.ts';
import { toGameEvent } from '../../trace/event-log.ts';
import { markOf } from '../mark.ts';
import { includes, span, union } from '../ranges.ts';

import { assertStillThere, DIAL_MS, dial, type Match, pause, type Watch } from './watch.ts';

export async function waitForEvent(
  watch: Watch,
  glob: string,
  cursor: number | undefined,
  signal: AbortSignal,
): Promise<Match> {
  const { session } = watch;
  const { view } = watch.context;
  let position = cursor ?? markOf(session, view).event;
  let run = session.run;
  let hadConnection = false;

  for (;;) {
    const { awaited } = view.of(session.id);
    const { events, dropped } = session.events.after(position);
    position = session.events.last;
    if (dropped > 0)
      watch.hint = `${dropped} events were dropped from the log before they could be looked at.`;

    for (const event of events) {
      if ((includes(awaited, event.seq) && cursor === undefined) || !matchesGlob(glob, event.channel))
        continue;
      const { payload, channel, seq } = toGameEvent(event);
      if (!watch.holds(payload)) continue;
      // Those before the mark can match no more, which keeps the set small.
      view.showEvents(session.id, 'awaited', union(span(0, markOf(session, view).event), span(seq - 1, seq)));
      return { value: payload, channel, cursor: seq };
    }

    await assertStillThere(run, hadConnection, signal);
    if (!session.connection)
      await dial(watch, signal).catch((error: unknown) => {
        // The events of a game's last moments may be the very ones awaited.
        if (session.events.last === position) throw error;
      });
    run = session.run ?? run;
    hadConnection ||= session.connection !== undefined;

    const channels = session.connection?.bridge.events?.channels ?? [];
    if (
      channels.length > 0 &&
      !channels.some((channel) => matchesGlob(glob, channel) || matchesGlob(channel, glob))
    ) {
      watch.hint = `The game advertises no such channel; it has ${channels.slice(0, 20).join(', ')}.`;
    } else if (!glob.includes('*') && !session.subscriptions.wants(glob)) {
      watch.hint = 'That channel is not subscribed; games_events can subscribe to it.';
    }
    if (session.events.last === position)
      await pause(session, session.connection ? undefined : DIAL_MS, signal, true);
  }
}
