import { isObject } from '../base/json.ts';
import type { AttentionItem } from '../bridge/bridge.ts';
import type { Session } from '../session/session.ts';
import { takeRidingEvents } from './riding-events.ts';
import type { View } from './view.ts';

export interface Riding {
  events?: unknown;
  attention?: AttentionItem;
  warning?: string;
}

/** The open attention item, if the caller has not yet been shown it in this state. */
export function takeAttention({ id, connection }: Session, view: View): AttentionItem | undefined {
  const item = connection?.gate.current ?? undefined;
  const version = item && `${item.attentionId} ${item.latestSequence} ${item.summary}`;
  if (version === view.of(id).attention) return undefined;
  view.show(id, { attention: version });
  return item;
}

/** What has happened in the game since this caller's last reply, to ride on the one that carries `value`. */
export function takeRiding(session: Session, view: View, value: unknown): Riding {
  const mode = view.of(session.id).eventMode ?? session.host.config.settings.events?.mode ?? 'minimal';
  const news = takeAttention(session, view);
  // A refusal quotes the item itself.
  const isQuoted =
    isObject(value) &&
    [value.attention, value.currentAttention].some(
      (item) => isObject(item) && item.attentionId === news?.attentionId,
    );
  return { ...takeRidingEvents(session, view, mode), attention: isQuoted ? undefined : news };
}
