import type { Session } from '../../session/session.ts';
import type { Context } from '../tool.ts';
import { LOG_START, markLog } from './log-mark.ts';
import type { Mark, View } from './view.ts';

/** What a wait looks back to: this caller's last call into the game, or else the launch. */
export function markOf(session: Session, view: View): Mark {
  const { mark } = view.of(session.id);
  const { number, event } = session.launched;
  return mark?.launch === number ? mark : { launch: number, event, log: LOG_START };
}

/** Moves the mark as a call is sent. A poll or an invariant moves none. */
export function marker(session: Session, { view, passive }: Context): (() => void) | undefined {
  if (passive) return undefined;
  return () => {
    session.actions++;
    const mark = { launch: session.launched.number, event: session.events.last, log: markLog(session) };
    view.note(session.id, { mark });
  };
}
