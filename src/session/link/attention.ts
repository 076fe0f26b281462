import { GabsError, hasCode, nextAction } from '../../base/errors.ts';
import { atMost, Queue } from '../../base/waiting.ts';
import type { AttentionItem, AttentionSource, GameTool } from '../../bridge/bridge.ts';

const ASK_MS = 2000;

const EXEMPT_TAGS = [
  'attention-bypass',
  'diagnostic',
  'diagnostics',
  'health',
  'lifecycle',
  'observation',
  'read-only',
  'status',
  'telemetry',
];
const EXEMPT_WORDS = [
  'attention',
  'diagnostic',
  'diagnostics',
  'health',
  'idle',
  'journal',
  'log',
  'logs',
  'operation',
  'operations',
  'ping',
  'ready',
  'status',
  'telemetry',
];

/** Tools that help to look into a problem stay callable while it is open. */
export function isExempt({ name, tags }: Pick<GameTool, 'name' | 'tags'>): boolean {
  return (
    tags.some((tag) => EXEMPT_TAGS.includes(tag.trim().toLowerCase().replaceAll('_', '-'))) ||
    name
      .toLowerCase()
      .split(/[/._:\s-]/)
      .some((word) => EXEMPT_WORDS.includes(word))
  );
}

export const isBlocking = (item: AttentionItem | null): item is AttentionItem =>
  item?.blocking === true && item.state !== 'cleared';

export function blockedByAttention(gameId: string, attention: AttentionItem, tool?: string): GabsError {
  return new GabsError(
    'blocked_by_attention',
    `${tool ? 'Not run: the' : 'The'} game needs attention. ${attention.summary}`,
    { executed: false, status: 'blocked_by_attention', gameId, tool, attention },
    [
      nextAction('games_ack_attention', gameId, 'Go on, once you have taken this into account', {
        attentionId: attention.attentionId,
      }),
    ],
  );
}

/** Holds calls back while the game has a blocking item open. One per connection. */
export class AttentionGate {
  #source: AttentionSource | undefined;
  #current: AttentionItem | null = null;
  #keptCurrent = false;
  #updates = 0;
  readonly #queue = new Queue();
  #inFlight = 0;
  /** Set when a call was given up on, which the mod may still be running. */
  #gaveUp = false;

  get supported(): boolean {
    return this.#source !== undefined;
  }

  async open(source: AttentionSource | undefined, subscribed: string[], signal: AbortSignal): Promise<void> {
    this.#source = source;
    if (!source || !(await this.#tryRefresh(signal))) return;
    this.#keptCurrent =
      source.channels.length > 0 && source.channels.every((channel) => subscribed.includes(channel));
  }

  update(item: AttentionItem): void {
    this.#updates++;
    if (item.state !== 'cleared') this.#current = item;
    else if (item.attentionId === this.#current?.attentionId) this.#current = null;
  }

  async refresh(signal: AbortSignal): Promise<AttentionItem | null> {
    const before = this.#updates;
    const item = (await this.#source?.current(signal)) ?? null;
    return this.#accept(item, before);
  }

  async acknowledge(
    id: string,
    signal: AbortSignal,
  ): Promise<{ acknowledged: boolean; current: AttentionItem | null }> {
    const before = this.#updates;
    const reply = (await this.#source?.acknowledge(id, signal)) ?? { acknowledged: false, current: null };
    this.#accept(reply.current, before);
    return reply;
  }

  /** The open item, as last heard. */
  get current(): AttentionItem | null {
    return this.#current;
  }

  /**
   * Sends a call, unless `refuse` is given and a blocking item is open. A mod that answers one call at a time
   * may open one in answer to a call in flight, so then it is asked, and its answer is awaited.
   */
  async pass<T>(
    send: (onSent: () => void) => Promise<T>,
    refuse: ((item: AttentionItem) => Error) | undefined,
    signal: AbortSignal,
  ): Promise<T> {
    if (!this.#source) return send(() => {});

    const endTurn = refuse ? await this.#queue.enter(signal) : undefined;
    try {
      if (refuse) {
        // Events spare the round trip, but a refusal is always checked with the game first.
        const isBusy = this.#inFlight > 0 || this.#gaveUp;
        if (isBusy || !this.#keptCurrent || isBlocking(this.#current))
          await this.#tryRefresh(signal, isBusy ? Number.POSITIVE_INFINITY : ASK_MS);
        this.#gaveUp = false;
        if (isBlocking(this.#current)) throw refuse(this.#current);
      }
      this.#inFlight++;
      return await send(() => endTurn?.()).finally(() => {
        this.#inFlight--;
        this.#gaveUp ||= signal.aborted;
      });
    } finally {
      endTurn?.();
    }
  }

  /** An event that opened an item while we were asking may be newer than the answer. */
  #accept(item: AttentionItem | null, updatesBefore: number): AttentionItem | null {
    const open = item?.state === 'cleared' ? null : item;
    this.#current = this.#updates === updatesBefore ? open : (this.#current ?? open);
    return open;
  }

  /** A busy mod answers late; what the events last said then stands. */
  async #tryRefresh(signal: AbortSignal, ms: number = ASK_MS): Promise<boolean> {
    try {
      return (await atMost(ms, [signal], (waiting) => this.refresh(waiting))) !== undefined;
    } catch (error) {
      if (hasCode(error, 'game_error', 'unsupported')) return false;
      throw error;
    }
  }
}
