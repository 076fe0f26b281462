import { GabsError, nextAction } from '../base/errors.ts';
import { isObject, nestsTooDeep, parseExactJson, toExactJson } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { Notifier } from '../base/waiting.ts';
import { Ring } from './ring.ts';

export interface GameEvent {
  seq: number;
  channel: string;
  at: string;
  payload: unknown;
}

export interface LoggedEvent {
  seq: number;
  channel: string;
  time: number;
  /** Kept as text, so that the byte bound is real. Missing if it passed a limit: the event then counts as dropped. */
  json: string | undefined;
  byAgent: boolean;
}

const MAX_CHANNEL_LENGTH = 256;

export function toGameEvent({ seq, channel, time, json }: LoggedEvent): GameEvent {
  return { seq, channel, at: new Date(time).toISOString(), payload: parseExactJson(json ?? 'null') };
}

/** A game's recent events. It outlives launches, and reading consumes nothing. */
export class EventLog {
  readonly appended = new Notifier();
  readonly #ring = new Ring<LoggedEvent>(LIMITS.events, LIMITS.eventBytes);

  constructor(private readonly gameId: string) {}

  get last(): number {
    return this.#ring.last;
  }

  append(channel: string, payload: unknown): void {
    const text = nestsTooDeep(payload) ? undefined : toExactJson(payload ?? null);
    const bytes = Buffer.byteLength(text ?? '');
    const json = bytes <= LIMITS.eventBytes ? text : undefined;
    const byAgent = isObject(payload) && payload.source === 'agent';

    const event = {
      seq: this.last + 1,
      channel: channel.slice(0, MAX_CHANNEL_LENGTH),
      time: Date.now(),
      json,
      byAgent,
    };
    this.#ring.push(event, json === undefined ? 0 : bytes);
    this.appended.notify();
  }

  /** The events after `cursor`, and how many more there were that are gone. */
  after(cursor: number): { events: LoggedEvent[]; dropped: number } {
    if (cursor > this.last) {
      throw new GabsError(
        'invalid_argument',
        `The cursor ${cursor} is unknown: this server has seen ${this.last} events. It may be from before a restart of GABS.`,
        { cursor: this.last },
        [nextAction('games_events', this.gameId, 'Read from the beginning', { cursor: 0 })],
      );
    }
    const events = this.#ring.after(cursor).filter(({ json }) => json !== undefined);
    return { events, dropped: this.last - cursor - events.length };
  }

  recent(count: number, notBefore = 0): GameEvent[] {
    return this.after(Math.max(notBefore, this.last - count)).events.map(toGameEvent);
  }
}
