import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { GabsError, messageOf, toGabsError } from '../../base/errors.ts';
import { assertNesting, isObject, type JsonObject, parseGameJson, toExactJson } from '../../base/json.ts';
import { LIMITS, mebibytes } from '../../base/limits.ts';
import { log } from '../../base/log.ts';
import { atMost, Notifier, onAbort } from '../../base/waiting.ts';
import { encodeFrame, FrameReader } from './frames.ts';

/** Requests that were given up on are remembered, oldest dropped first, only to delay closing. */
const MAX_ABANDONED = 1024;

/** How long the true reply has to arrive, after a broken frame that names no request. */
const LATE_ANSWER_MS = 500;

/** JSON-RPC's code for text that does not parse. */
export const NOT_JSON = -32700;

/** Sees the traffic, for conformance checks. */
export interface Observer {
  message(message: JsonObject): void;
  irregular(what: string): void;
}

/** Matches GABP replies to requests over one socket. */
export class Connection {
  readonly closed: Promise<GabsError>;
  readonly #pending = new Map<string, (reply: JsonObject | GabsError) => void>();
  readonly #abandoned = new Set<string>();
  readonly #answered = new Notifier();
  #closure: GabsError | undefined;
  #resolveClosed!: (error: GabsError) => void;
  /** Since when a reply has been owed with nothing heard. */
  #quietSince: number | undefined;

  constructor(
    private readonly socket: Socket,
    private readonly onEvent: (channel: string, payload: unknown) => void,
    private readonly observer: Observer,
  ) {
    this.closed = new Promise((resolve) => {
      this.#resolveClosed = resolve;
    });

    const reader = new FrameReader({
      message: (message) => this.#receive(message),
      unreadable: (text) => this.#receiveUnreadable(text),
      irregular: (what) => observer.irregular(what),
    });
    socket.on('data', (chunk: Buffer) => {
      try {
        reader.push(chunk);
      } catch (error) {
        this.#shut(toGabsError(error));
      }
    });
    socket.on('error', (error) =>
      this.#shut(new GabsError('connection_lost', `The connection to the game broke (${messageOf(error)}).`)),
    );
    socket.on('close', () => this.#shut(new GabsError('connection_lost', 'The game closed the connection.')));
  }

  /** Resolves to the result. A reply with an error rejects with `game_error`. */
  async request(
    method: string,
    params: JsonObject,
    signal: AbortSignal,
    onSent?: () => void,
  ): Promise<unknown> {
    signal.throwIfAborted();
    if (this.#closure) throw this.#closure;

    const id = randomUUID();
    const frame = encodeFrame(toExactJson({ v: 'gabp/1', id, type: 'request', method, params }));
    if (frame.length + this.socket.writableLength > LIMITS.frameBytes) {
      throw new GabsError(
        'too_large',
        `The request, with what the game has not read yet, passes ${mebibytes(LIMITS.frameBytes)}. Send less.`,
      );
    }

    const reply = await new Promise<JsonObject>((resolve, reject) => {
      this.#quietSince ??= Date.now();
      // Closing in mid-call can crash a mod, so giving up keeps the socket and drops the late reply.
      const dispose = onAbort(signal, () => {
        this.#abandon(id);
        reject(signal.reason);
      });
      this.#pending.set(id, (answer) => {
        dispose();
        if (answer instanceof GabsError) reject(answer);
        else resolve(answer);
      });
      onSent?.();
      this.socket.write(frame);
    });

    // Lib.GAB always sends both keys, the unused one null.
    assertNesting(reply.error ?? reply.result, "The game's reply");
    if (reply.error !== null && reply.error !== undefined) throw gameError(reply.error);
    return reply.result ?? null;
  }

  silentMs(): number {
    return Date.now() - (this.#quietSince ?? Date.now());
  }

  async close(graceMs: number): Promise<void> {
    await atMost(graceMs, [], async (signal) => {
      while (this.#owesReplies()) await this.#answered.next(signal);
    });
    this.#shut(new GabsError('connection_lost', 'GABS closed the connection.'));
  }

  #owesReplies(): boolean {
    return this.#pending.size + this.#abandoned.size > 0;
  }

  #abandon(id: string): void {
    this.#pending.delete(id);
    this.#abandoned.add(id);
    if (this.#abandoned.size > MAX_ABANDONED)
      this.#abandoned.delete(this.#abandoned.values().next().value as string);
  }

  #receive(message: unknown): void {
    if (!isObject(message) || this.#closure) return;
    this.observer.message(message);

    if (message.type === 'event' && typeof message.channel === 'string') {
      this.onEvent(message.channel, message.payload ?? null);
    } else if (message.type === 'response' && typeof message.id === 'string') {
      this.#settle(message.id, message);
    }
    this.#quietSince = this.#pending.size > 0 ? Date.now() : undefined;
  }

  /** A reply that is not JSON fails its request, which would otherwise wait as if the game hung. */
  #receiveUnreadable(text: string): void {
    if (/"type"\s*:\s*"event"/.test(text)) return;

    const ids = [...this.#pending.keys()];
    const named = [...ids, ...this.#abandoned].find((id) => text.includes(id));
    const [only] = ids.length === 1 ? ids : [];
    if (named) this.#settle(named, notJson(text));
    else if (only) setTimeout((error) => this.#settle(only, error), LATE_ANSWER_MS, notJson(text)).unref();
  }

  #settle(id: string, answer: JsonObject | GabsError): void {
    const settle = this.#pending.get(id);
    if (!settle) log.debug({ id }, 'dropped a late reply');
    this.#pending.delete(id);
    this.#abandoned.delete(id);
    if (this.#pending.size === 0) this.#quietSince = undefined;
    settle?.(answer);
    this.#answered.notify();
  }

  #shut(error: GabsError): void {
    if (this.#closure) return;
    this.#closure = error;
    this.socket.destroy();

    for (const settle of this.#pending.values()) settle(error);
    this.#pending.clear();
    this.#abandoned.clear();
    this.#answered.notify();
    this.#resolveClosed(error);
  }
}

function notJson(text: string): GabsError {
  let cause = '';
  try {
    parseGameJson(text);
  } catch (error) {
    cause = messageOf(error);
  }
  // The envelope comes first and says nothing, so the excerpt is taken round the fault.
  const at = Number(/position (\d+)/.exec(cause)?.[1] ?? text.length);
  const excerpt = text.slice(Math.max(0, at - 60), at + 40);
  return new GabsError(
    'game_error',
    `The game's reply is not valid JSON, near: ${excerpt}\nThe request reached the mod. Mend how it writes this reply; a locale's decimal comma is a common cause.`,
    { gabpCode: NOT_JSON },
  );
}

function gameError(error: unknown): GabsError {
  const { code, message, data } = isObject(error)
    ? error
    : { message: error, code: undefined, data: undefined };
  const text =
    typeof message === 'string' && message ? message : 'The game reported an error without a message.';
  // .NET hides the cause of a synchronous throw behind this wording.
  const hint = text.includes('target of an invocation')
    ? " The cause is in the game's log: see games_logs."
    : '';
  return new GabsError('game_error', text + hint, { gabpCode: code, data: data ?? undefined });
}
