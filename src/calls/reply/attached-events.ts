import { jsonBytes, parseExactJson, toJson } from '../../base/json.ts';
import type { EventMode } from '../../config/schema.ts';
import { ERROR_CHANNEL } from '../../session/link/subscriptions.ts';
import type { Session } from '../../session/session.ts';
import { shortenToFit } from '../../shape/cap.ts';
import { type LoggedEvent, toGameEvent } from '../../trace/event-log.ts';
import { span } from '../view/ranges.ts';
import { unseenEvents } from '../view/unseen-events.ts';
import type { View } from '../view/view.ts';

const MINIMAL_BYTES = 600;
/** Room for the entry that counts the channels left out. */
const OVERFLOW_BYTES = 50;
const USEFUL_PAYLOAD_BYTES = 24;

/** Takes what has arrived since the last reply, in the form that comes with the next. */
export function takeAttachedEvents(
  { id, events: log, connection }: Session,
  view: View,
  mode: EventMode,
): { events?: unknown; warning?: string } {
  const { events, dropped } = unseenEvents(log, view.of(id).attached);
  if (events.length + dropped === 0) return {};
  view.showEvents(id, 'attached', span(0, log.last));
  if (mode === 'none') return {};

  // The open item comes by itself, so the events that announce it would only repeat it.
  const open = connection?.gate.current?.attentionId;
  const announcesOpen = ({ channel, json }: LoggedEvent): boolean =>
    open !== undefined &&
    /^attention\/(opened|updated)$/i.test(channel) &&
    json?.includes(toJson(open)) === true;
  // Errors come by themselves too.
  const isNews = ({ byAgent, channel }: LoggedEvent): boolean => !byAgent && channel !== ERROR_CHANNEL;
  const shown = events.filter((event) => !announcesOpen(event) && (mode === 'full' || isNews(event)));
  return {
    events: shown.length === 0 ? undefined : mode === 'full' ? shown.map(toGameEvent) : summarise(shown),
    warning:
      dropped > 0
        ? `${dropped} more events were dropped from the log before they could be shown.`
        : undefined,
  };
}

function summarise(events: LoggedEvent[]): unknown {
  const channels = new Map<string, { count: number; json: string }>();
  for (const { channel, json = 'null' } of events)
    channels.set(channel, { count: (channels.get(channel)?.count ?? 0) + 1, json });

  // Counts come first, then the payloads share what is left, the smallest first.
  const summary = new Map<string, { count: number; channels?: number; last?: unknown }>();
  const overflow = { count: 0, channels: 0 };
  let left = MINIMAL_BYTES - OVERFLOW_BYTES;
  for (const [channel, { count }] of channels) {
    const bytes = jsonBytes({ [channel]: { count } });
    if (bytes <= left) {
      summary.set(channel, { count });
      left -= bytes;
    } else {
      overflow.count += count;
      overflow.channels++;
    }
  }

  const payloads = [...summary].map(([channel, entry]) => ({
    entry,
    json: channels.get(channel)?.json ?? 'null',
  }));
  for (const [index, { entry, json }] of payloads.sort((a, b) => a.json.length - b.json.length).entries()) {
    const share = Math.floor(left / (payloads.length - index)) - ',"last":'.length;
    const fitsWhole = Buffer.byteLength(json) <= share;
    if (!fitsWhole && share < USEFUL_PAYLOAD_BYTES) continue;

    const payload: unknown = parseExactJson(json);
    entry.last = fitsWhole
      ? payload
      : shortenToFit(payload, share, ({ value }) => jsonBytes(value) <= share).value;
    left -= jsonBytes(entry.last) + ',"last":'.length;
  }

  if (overflow.channels > 0) summary.set('(other)', overflow);
  return Object.fromEntries(summary);
}
