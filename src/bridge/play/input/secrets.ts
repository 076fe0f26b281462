import { isObject, type JsonObject } from '../../../base/json.ts';
import { maskText } from '../../../base/secrets.ts';
import type { TimedEvent } from '../driver.ts';

/** The text of a `type` call that is marked secret, alone or in a sequence. Any doubt about the mark counts for it. */
export const typedSecrets = ({ secret, text, inputs }: JsonObject): string[] => [
  ...(secret && secret !== 'false' && text !== undefined ? [String(text).trim()] : []),
  ...(Array.isArray(inputs) ? inputs.filter(isObject).flatMap(typedSecrets) : []),
];

/** Marks the events that type `text`, if that is or holds a secret. */
export const keptFromJournal = (events: TimedEvent[], text: string, isSecret = false): TimedEvent[] =>
  isSecret || maskText(text) !== text ? events.map((event) => ({ ...event, unlogged: true })) : events;
