import type { EventLog, LoggedEvent } from '../../trace/event-log.ts';
import { includes, type Ranges, sizeOf, span, without } from './ranges.ts';

/** The events that are not among `seen`, and how many more of them the log no longer holds. */
export function unseenEvents(log: EventLog, seen: Ranges): { events: LoggedEvent[]; dropped: number } {
  const unseen = without(span(0, log.last), seen);
  if (!unseen[0]) return { events: [], dropped: 0 };

  const events = log.after(unseen[0][0] - 1).events.filter(({ seq }) => includes(unseen, seq));
  return { events, dropped: sizeOf(unseen) - events.length };
}
