import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { abortable, within } from '../../base/waiting.ts';
import { BOUNDS } from './bounds.ts';
import type { MudConnection } from './connection.ts';
import { Reply } from './reply.ts';
import type { Rounds } from './rounds.ts';
import { Transcript } from './transcript.ts';

const REPLY_MS = 5000;
const TURN_MS = 10 * 60_000;

export interface Sending {
  command: string;
  raw: boolean;
  signal: AbortSignal;
  /** Called just before the line is written, and again if it has to be sent once more. */
  onSent(): void;
}

/** Sends commands one at a time, in order, and tells their replies from the rest of the output. */
export class Sender {
  /** Output that belongs to no reply. */
  readonly unread = new Transcript();
  /** Resolves when every command queued so far has had its turn. */
  drained: Promise<unknown> = Promise.resolve();
  waiting = 0;

  #reply: Reply | undefined;
  #echoes = false;

  constructor(
    private readonly connection: MudConnection,
    private readonly rounds: Rounds,
    private readonly droppedNotice: RegExp,
  ) {
    connection.output.listen((pieces) => (this.#reply ?? this.unread).add(pieces));
  }

  silentMs(): number {
    const sentAt = this.#reply?.sentAt;
    return sentAt !== undefined && sentAt > this.connection.heardAt ? performance.now() - sentAt : 0;
  }

  async send(sending: Sending): Promise<JsonObject> {
    if (this.waiting >= BOUNDS.queuedCommands) {
      throw new GabsError(
        'too_large',
        `${BOUNDS.queuedCommands} commands are already waiting to be sent. Wait for their replies first.`,
      );
    }

    this.waiting++;
    const turn = this.drained.then(() => this.#deliver(sending)).finally(() => this.waiting--);
    // A turn outlasts a caller who gives up, so that its reply is not taken for the next one's.
    this.drained = turn.catch(() => undefined);
    return abortable(turn, sending.signal);
  }

  async #deliver(sending: Sending): Promise<JsonObject> {
    const { ended } = this.connection;
    let mayHaveRun = false;

    try {
      for (const resent of [false, true]) {
        await this.#awaitTurn(sending.signal);
        const round = this.rounds.count;

        sending.onSent();
        this.connection.writeLine(sending.command);
        this.rounds.spend();
        mayHaveRun = true;

        const result = await this.#collect(sending);
        if (result) return { ...result, ...(resent && { resent }) };
        this.rounds.refuse(round);
      }
    } catch (error) {
      throw error instanceof GabsError && error === ended.reason ? error.with({ mayHaveRun }) : error;
    }

    throw new GabsError(
      'game_error',
      "The MUD dropped the command twice, so it did not run. Lower commandsPerRound to the server's limit.",
      { mayHaveRun: false },
    );
  }

  async #awaitTurn(caller: AbortSignal): Promise<void> {
    const late = (): GabsError =>
      new GabsError('call_timed_out', 'The next round never began.', { mayHaveRun: false });

    await within(TURN_MS, [caller, this.connection.ended], late, async (signal) => {
      await this.rounds.room(signal);
      await this.connection.readyToWrite(signal);
    });
    caller.throwIfAborted();
  }

  /** The reply to the line just written, or nothing if the server says that it dropped the line. */
  async #collect({ command, raw, signal }: Sending): Promise<JsonObject | undefined> {
    const { connection, unread } = this;
    const echo = { offered: connection.negotiation.offersEcho, expected: this.#echoes };
    const reply = new Reply(command, echo, unread);

    this.#reply = reply;
    try {
      const complete = await connection.settle(() => reply.quietMs(), REPLY_MS, connection.ended);
      this.#echoes = reply.echoed;
      if (reply.saysDropped(this.droppedNotice)) return undefined;
      signal.throwIfAborted();

      const unreadChars = unread.text.trim().length;
      return {
        ...reply.transcript.take(raw),
        ...(!complete && { incomplete: true }),
        ...(unreadChars > 0 && { unreadChars }),
      };
    } finally {
      this.#reply = undefined;
      reply.transcript.moveTo(unread);
    }
  }
}
