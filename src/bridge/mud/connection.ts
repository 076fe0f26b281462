import type { Socket } from 'node:net';
import { setImmediate as afterPendingReads } from 'node:timers/promises';
import { GabsError, messageOf, systemCode } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import { maskText, replaceSecrets } from '../../base/secrets.ts';
import { Notifier, sleep } from '../../base/waiting.ts';
import { BOUNDS } from './bounds.ts';
import { assertEncodable, encodeLine, straightQuotes } from './charset.ts';
import { type GmcpMessage, parseGmcp, provesLogin } from './gmcp.ts';
import { Negotiation } from './negotiation.ts';
import type { MudTarget } from './target.ts';
import { OPTION, TELNET, TelnetParser } from './telnet.ts';
import { type Output, TextStream } from './text.ts';
import { hasText, Transcript } from './transcript.ts';

/** GoMud takes each read as one unit, and silently drops a line that follows another within 50 ms. */
const WRITE_GAP_MS = 120;
/** How long an unfinished line waits for its end: briefly, unless it may stop halfway through a secret. */
const HOLD_MS = { line: 25, secret: 2000 };
const KEEPALIVE_MS = 60_000;

/** The socket to a MUD: lines go out well apart, and output and GMCP come in. */
export class MudConnection {
  readonly output = new Notifier<Output[]>();
  readonly gmcp = new Notifier<GmcpMessage>();
  readonly oversized = new Notifier<number>();
  readonly negotiation: Negotiation;
  loggedIn = false;
  heardAt = 0;
  readonly #heard = new Notifier();
  #answersPings = false;

  readonly #ended = new AbortController();
  readonly #stream = new TextStream();
  readonly #recent = new Transcript(BOUNDS.lineChars);
  /** What has come since the last line that answered anything. */
  #unanswered = new Transcript(BOUNDS.lineChars);
  readonly #sentSecrets = new Set<string>();
  readonly #answers: Buffer[] = [];
  #wroteAt = Number.NEGATIVE_INFINITY;
  #answerTimer: NodeJS.Timeout | undefined;
  #holdTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly socket: Socket,
    target: MudTarget,
  ) {
    this.negotiation = new Negotiation(target);
    const parser = new TelnetParser({
      data: (bytes) => this.#publish(this.#stream.push(bytes, this.negotiation.charset)),
      prompt: () => this.#publish(this.#stream.prompt()),
      negotiation: (verb, option) => {
        if (option === OPTION.TIMING_MARK) this.#answersPings = true;
        else this.#queue(this.negotiation.answer(verb, option));
      },
      subnegotiation: (option, payload) => {
        if (option === OPTION.GMCP) this.#receive(parseGmcp(payload));
        if (option === OPTION.CHARSET) this.#queue(this.negotiation.answerCharsets(payload));
      },
      oversized: (_option, bytes) => this.oversized.notify(bytes),
    });

    socket.setKeepAlive(true, KEEPALIVE_MS);
    socket.on('data', (chunk: Buffer) => {
      this.heardAt = performance.now();
      parser.push(chunk);
      this.#heard.notify();
      this.#sendAnswers();
      this.#holdUnfinishedLine();
    });
    socket.on('error', (error) =>
      this.close(`The connection to the MUD broke (${systemCode(error) ?? messageOf(error)}).`),
    );
    socket.on('close', () => this.close('The MUD closed the connection.'));
  }

  /** Aborts with `connection_lost` when the connection ends. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  /** The last line that shows text, with its line end if it has one. A prompt that has been answered is none. */
  get lastLine(): string {
    return this.#unanswered.lines.findLast(hasText)?.text ?? '';
  }

  get lastWords(): string {
    return maskText(this.#recent.text).trim().slice(-BOUNDS.lastWordsChars);
  }

  /** Resolves when a line may be written. */
  async readyToWrite(signal: AbortSignal): Promise<void> {
    while (this.#gapLeft() > 0 || this.#answers.length > 0) {
      await sleep(Math.max(1, this.#gapLeft()), signal);
    }
    signal.throwIfAborted();
  }

  writeLine(line: string): void {
    if (this.socket.writableLength > BOUNDS.unsentBytes) this.close('The MUD has stopped reading commands.');
    this.ended.throwIfAborted();
    assertEncodable(line, this.negotiation.charset);

    if (line !== '') this.#unanswered = new Transcript(BOUNDS.lineChars);
    replaceSecrets(line, (secret) => {
      this.#sentSecrets.add(secret);
      return secret;
    });
    this.#write(encodeLine(line, this.negotiation.charset));
  }

  /**
   * Waits until no output has come for `quietMs()`, which is asked anew after each output.
   * Returns false if the server was still talking after `limitMs`.
   */
  async settle(quietMs: () => number, limitMs: number, signal: AbortSignal): Promise<boolean> {
    const startedAt = performance.now();
    let spokeAt = startedAt;
    const dispose = this.output.listen(() => {
      spokeAt = performance.now();
    });

    try {
      for (;;) {
        const now = performance.now();
        const left = spokeAt + quietMs() - now;
        if (left <= 0 && this.#stream.held === '') return true;
        if (now - startedAt >= limitMs) return false;

        await this.output.next(signal, Math.max(left, HOLD_MS.line));
        // After a stall, timers fire before waiting data is read. That is not silence.
        await afterPendingReads();
        signal.throwIfAborted();
      }
    } finally {
      dispose();
    }
  }

  /** Sends telnet's timing mark, which no game takes for a command. It waits only if the server is known to answer. */
  async ping(signal: AbortSignal): Promise<void> {
    if (!this.negotiation.hasBegun) return;
    this.#queue(Buffer.of(TELNET.IAC, TELNET.DO, OPTION.TIMING_MARK));
    this.#sendAnswers();
    if (this.#answersPings) await this.#heard.next(AbortSignal.any([signal, this.ended]));
  }

  close(reason: string): void {
    if (this.ended.aborted) return;

    clearTimeout(this.#answerTimer);
    clearTimeout(this.#holdTimer);
    this.socket.destroy();
    this.#publish(this.#stream.flush());

    const { lastWords } = this;
    const message = lastWords === '' ? reason : `${reason} Its last words: ${toJson(lastWords)}`;
    this.#ended.abort(new GabsError('connection_lost', message, { lastWords }));
  }

  #publish(received: Output[]): void {
    if (received.length === 0) return;
    const pieces = this.negotiation.straightensQuotes
      ? received.map(({ text, raw }) => ({ text: straightQuotes(text), raw }))
      : received;
    this.#recent.add(pieces);
    this.#unanswered.add(pieces);
    this.output.notify(pieces);
  }

  #queue(answer: Buffer | undefined): void {
    if (answer) this.#answers.push(answer);
  }

  #receive(message: GmcpMessage): void {
    if (provesLogin(message.name)) this.loggedIn = true;
    this.gmcp.notify(message);
  }

  #holdUnfinishedLine(): void {
    clearTimeout(this.#holdTimer);
    if (this.ended.aborted) return;

    const { held } = this.#stream;
    const inSecret = [...this.#sentSecrets].some((secret) => endsWithStartOf(held, secret));
    this.#holdTimer = setTimeout(
      () => this.#publish(this.#stream.flush()),
      inSecret ? HOLD_MS.secret : HOLD_MS.line,
    );
  }

  /** Negotiation keeps its distance from commands too: GoMud loses text that shares a read with it. */
  #sendAnswers(): void {
    clearTimeout(this.#answerTimer);
    if (this.#answers.length === 0 || this.ended.aborted) return;

    if (this.#gapLeft() > 0) this.#answerTimer = setTimeout(() => this.#sendAnswers(), this.#gapLeft());
    else this.#write(Buffer.concat(this.#answers.splice(0)));
  }

  #gapLeft(): number {
    return this.#wroteAt + WRITE_GAP_MS - performance.now();
  }

  #write(data: Buffer): void {
    this.socket.write(data);
    this.#wroteAt = performance.now();
  }
}

function endsWithStartOf(text: string, secret: string): boolean {
  for (let length = Math.min(text.length, secret.length - 1); length > 0; length--) {
    if (text.endsWith(secret.slice(0, length))) return true;
  }
  return false;
}
