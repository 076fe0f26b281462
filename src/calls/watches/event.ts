import { matchesGlob } from '../../base/glob.ts';
import { Turns } from '../../base/turns.ts';
import { toGameEvent } from '../../trace/event-log.ts';
import { markOf } from '../view/mark.ts';
import { includes, span, union } from '../view/ranges.ts';
import { droppedText, whyUnheard } from './blind-spots.ts';
import { assertStillThere, DIAL_MS, dial, type Match, pause, type Watch } from './watch.ts';

export async function waitForEvent(
  watch: Watch,
  glob: string,
  cursor: number | undefined,
  signal: AbortSignal,
): Promise<Match> {
  const { session } = watch;
  const { view } = watch.context;
  const turns = new Turns();
  let position = cursor ?? markOf(session, view).event;
  let run = session.run;
  let hadConnection = session.connection !== undefined;
  let [lost, unread, wasCutOff] = [0, 0, false];

  watch.whyInconclusive = () => {
    if (lost > 0) return droppedText(lost);
    if (unread > 0) return `${unread} events were still to be looked at.`;
    if (wasCutOff || !session.connection)
      return 'The bridge was not connected throughout, so events may have been missed.';
    return whyUnheard(session, glob);
  };

  for (;;) {
    const { events, dropped } = session.events.after(position);
    const { awaited } = view.of(session.id);
    position = session.events.last;
    lost += dropped;
    unread = events.length;

    for (const event of events) {
      if (turns.isOver) await turns.next(signal);
      unread--;
      if ((includes(awaited, event.seq) && cursor === undefined) || !matchesGlob(glob, event.channel))
        continue;
      const { payload, channel, seq } = toGameEvent(event);
      if (!watch.holds(payload)) continue;
      // Those before the mark can match no more, which keeps the set small.
      view.showEvents(session.id, 'awaited', union(span(0, markOf(session, view).event), span(seq - 1, seq)));
      return { value: payload, channel, cursor: seq };
    }
    // Whatever came while others had their turn is looked at before the game's end is.
    if (session.events.last !== position && run?.lifetime.aborted) continue;

    await assertStillThere(run, hadConnection, signal);
    if (!session.connection) {
      wasCutOff ||= hadConnection;
      await dial(watch, signal).catch((error: unknown) => {
        // The events of a game's last moments may be the very ones awaited.
        if (session.events.last === position) throw error;
      });
    }
    run = session.run ?? run;
    hadConnection ||= session.connection !== undefined;

    if (session.events.last === position) {
      await pause(session, session.connection ? undefined : DIAL_MS, signal, true);
      turns.begin();
    }
  }
}
