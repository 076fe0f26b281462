import { matchesGlob } from '../../base/glob.ts';
import { didYouMean } from '../../base/suggest.ts';
import { readingProblem } from '../../logs/advice.ts';
import type { Session } from '../../session/session.ts';

/** Why no event on `glob` can reach GABS, so that hearing none would prove nothing. */
export function whyUnheard(session: Session, glob: string): string | undefined {
  const { run, connection, subscriptions, events } = session;
  if (run && !run.modLink) return 'This game has no mod, so it sends no events.';
  if (!connection) return undefined;

  const advertised = connection.bridge.events?.channels ?? [];
  let channels = advertised.flatMap((channel) => {
    if (matchesGlob(glob, channel)) return channel;
    return matchesGlob(channel, glob) ? glob : [];
  });
  // Some mods send on channels that they do not advertise.
  if (channels.length === 0)
    channels = events.after(0).events.flatMap(({ channel }) => (matchesGlob(glob, channel) ? channel : []));

  if (channels.length === 0) {
    const known = advertised.slice(0, 20).join(', ') || 'none';
    return `The game advertises no such channel as ${glob}; it has ${known}.${didYouMean(glob, advertised)}`;
  }
  return channels.some((channel) => subscriptions.wants(channel))
    ? undefined
    : `The channel ${glob} is not subscribed; games_events can subscribe to it.`;
}

/** Why a line that the game wrote might not be found in its logs. */
export function whyUnread({ logs, isAttach }: Session): string | undefined {
  if (isAttach && !logs.files.some(({ exists }) => exists))
    return 'GABS did not launch this game, so it has no log of it. Name one in logFiles.';
  return logs.files.map(readingProblem).find(Boolean);
}

export const droppedText = (count: number): string =>
  `${count} events were dropped from the log before they could be looked at.`;
