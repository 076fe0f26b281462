import { isObject } from '../../base/json.ts';
import type { AttentionItem } from '../../bridge/bridge.ts';
import type { EventMode } from '../../config/schema.ts';
import type { GameError } from '../../logs/errors/tally.ts';
import type { Session } from '../../session/session.ts';
import type { View } from '../view/view.ts';
import { takeAttachedErrors } from './attached-errors.ts';
import { takeAttachedEvents } from './attached-events.ts';
import { takeCodeChange } from './code-changes.ts';

export interface Attachments {
  events?: unknown;
  errors?: GameError[];
  attention?: AttentionItem;
  warning?: string;
}

/** The open attention item, if the caller has not yet been shown it in this state. */
function takeAttention({ id, connection }: Session, view: View): AttentionItem | undefined {
  const item = connection?.gate.current ?? undefined;
  const version = item && `${item.attentionId} ${item.latestSequence} ${item.summary}`;
  if (version === view.of(id).attention) return undefined;
  view.show(id, { attention: version });
  return item;
}

function takeBridgeWarning({ id, connection }: Session, view: View): string | undefined {
  const bridgeWarnings = connection?.bridge.warnings;
  if (!bridgeWarnings?.length || bridgeWarnings === view.of(id).bridgeWarnings) return undefined;
  view.show(id, { bridgeWarnings });
  return bridgeWarnings.join(' ');
}

const modeOf = ({ id, host }: Session, view: View): EventMode =>
  view.of(id).eventMode ?? host.config.settings.events?.mode ?? 'minimal';

/** A start, a status or a log is no call into a game, but carries the errors of the one that it can only be about. */
export function takeErrorsAlone(sessions: Session[], view: View, value: unknown): Attachments {
  const named = isObject(value) && value.gameId;
  const [session, other] = sessions.filter(({ id }) => (named ? id === named : view.of(id).usedAt));
  if (!session || other) return {};

  const { errors, warning } = takeAttachedErrors(session, view, modeOf(session, view));
  return {
    errors,
    warning: [takeBridgeWarning(session, view), takeCodeChange(session), warning].filter(Boolean).join(' '),
  };
}

/** What has happened in the game since this caller's last reply, to come with the one that carries `value`. */
export function takeAttachments(session: Session, view: View, value: unknown): Attachments {
  const mode = modeOf(session, view);
  const news = takeAttention(session, view);
  // A refusal quotes the item itself.
  const isQuoted =
    isObject(value) &&
    [value.attention, value.currentAttention].some(
      (item) => isObject(item) && item.attentionId === news?.attentionId,
    );
  const events = takeAttachedEvents(session, view, mode);
  const errors = takeAttachedErrors(session, view, mode);
  const warning = [takeBridgeWarning(session, view), takeCodeChange(session), events.warning, errors.warning]
    .filter(Boolean)
    .join(' ');
  return { errors: errors.errors, events: events.events, attention: isQuoted ? undefined : news, warning };
}
