import { GabsError } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import { within } from '../../base/waiting.ts';
import type { MudConnection } from './connection.ts';
import { asks, explainsConnect, PRELIMINARIES, type Prompts, promptsOf } from './prompts.ts';
import type { MudTarget } from './target.ts';
import { hasText, Transcript } from './transcript.ts';

const QUIET_MS = 200;
const GREETING_MS = 3000;
const LOGIN_MS = 20_000;
/** Not every server with GMCP sends a package that proves the login. */
const PROOF_MS = 5000;
/** A server that has been silent this long is waiting for us. */
const SILENCE_MS = 3000;
const UNKNOWN_WORDS =
  'Set bridge.prompts to the texts that this server uses, or leave out the user and log in by hand.';

const poolFull = /^[! ]*(?:AI )?connection pool is full/im;

const asksForSecret = /\b(?:pass ?(?:word|phrase|code)|try again|once more)\b.*[:?] *$/i;

type Question = 'user' | 'password' | 'kick';

/** Takes a new connection through the greeting and, given an account, into the game. */
export class Login {
  /** Whether the greeting asked for `connect <name> <password>`. */
  usesConnect = false;
  readonly warnings: string[] = [];

  readonly #prompts: Prompts;
  /** What the server has said since the last answer. */
  #said = new Transcript();
  /** The line with which each answered question was asked. */
  readonly #answered = new Map<Question, string | undefined>();
  readonly #preliminaries = new Set(PRELIMINARIES);
  #answeredAt = 0;
  #heardAt = 0;

  constructor(
    private readonly connection: MudConnection,
    private readonly target: MudTarget,
  ) {
    this.#prompts = promptsOf(target);
  }

  async run(signal: AbortSignal): Promise<void> {
    const { connection } = this;
    const { user, password } = this.target;
    const dispose = connection.output.listen((pieces) => {
      this.#said.add(pieces);
      this.#heardAt = performance.now();
    });

    try {
      await within(
        LOGIN_MS,
        [signal, connection.ended],
        () => this.#stalled(),
        async (bounded) => {
          await connection.settle(() => (this.#spoke ? QUIET_MS : GREETING_MS), GREETING_MS, bounded);
          if (poolFull.test(this.#said.text)) throw this.#hungUp();

          this.usesConnect = explainsConnect(this.#said.text);
          if (user && password) await this.#logIn(user, password, bounded);
        },
      );
    } catch (error) {
      throw error === connection.ended.reason ? this.#hungUp() : error;
    } finally {
      dispose();
    }
  }

  get #spoke(): boolean {
    return this.#said.lines.some(hasText);
  }

  async #logIn(user: string, password: string, signal: AbortSignal): Promise<void> {
    const { connection } = this;

    for (;;) {
      await connection.readyToWrite(signal);
      if (connection.loggedIn) return;
      if (this.#answered.size > 0 && this.#refused()) throw this.#failure('The MUD refused the account');

      const line = connection.lastLine;
      const isFirst = this.#answered.size === 0;
      const preliminary =
        isFirst && [...this.#preliminaries].find(([prompt]) => this.#spoke && prompt.test(line));
      const question = explainsConnect(line) ? undefined : this.#question();
      this.usesConnect ||= isFirst && explainsConnect(this.#said.text);

      if (preliminary) {
        this.#preliminaries.delete(preliminary);
        this.#type(preliminary[1]);
        await connection.settle(() => (this.#spoke ? QUIET_MS : GREETING_MS), GREETING_MS, signal);
      } else if (question) {
        this.#answered.set(question, line.trim());
        this.#type({ user, password, kick: 'y' }[question]);
      } else if (isFirst && this.usesConnect) {
        // A banner's last line is no question, so its return would prove nothing.
        this.#answered.set('password', undefined);
        this.#type(`connect ${user.includes(' ') ? `"${user}"` : user} ${password}`);
      } else if (this.#acceptedWithoutProof()) {
        connection.loggedIn = true;
        this.warnings.push(
          `Nothing proves that "${user}" is logged in, though the MUD did not refuse. It last said ${this.#lastLines()}.`,
        );
        return;
      } else if (!this.#answered.has('password') && this.#isSilent() && /[:?>)\]] *$/.test(line)) {
        throw this.#failure('The MUD asked something that GABS cannot answer', UNKNOWN_WORDS);
      }
      await connection.settle(() => QUIET_MS, GREETING_MS, signal);
    }
  }

  #question(): Question | undefined {
    const line = this.connection.lastLine;
    const open: Question[] = this.#answered.has('password') ? ['kick'] : ['user', 'password', 'kick'];

    return open.find(
      (question) =>
        this.#spoke &&
        !this.#answered.has(question) &&
        // By the time of the kick question, other players may be audible.
        (question !== 'kick' || !line.endsWith('\n')) &&
        asks(line, this.#prompts[question], false),
    );
  }

  #type(answer: string): void {
    this.#answeredAt = performance.now();
    this.#said = new Transcript();
    this.connection.writeLine(answer);
  }

  /** A server refuses in words, or by asking the same thing again. */
  #refused(): boolean {
    const askedAgain = this.#spoke && [...this.#answered.values()].includes(this.connection.lastLine.trim());
    const isBannerAgain =
      this.usesConnect && this.#answered.has('password') && explainsConnect(this.#said.text);
    const line = this.connection.lastLine;
    const wantsAccountAgain =
      this.#spoke &&
      this.#answered.has('password') &&
      !line.endsWith('\n') &&
      (asks(line, this.#prompts.user, false) ||
        asks(line, this.#prompts.password, false) ||
        asksForSecret.test(line));
    return askedAgain || isBannerAgain || wantsAccountAgain || this.#prompts.failed.test(this.#said.text);
  }

  #acceptedWithoutProof(): boolean {
    if (!this.#answered.has('password')) return false;
    if (this.connection.negotiation.gmcp) return performance.now() - this.#answeredAt > PROOF_MS;
    return this.#spoke || this.#isSilent();
  }

  #isSilent(): boolean {
    return performance.now() - Math.max(this.#answeredAt, this.#heardAt) > SILENCE_MS;
  }

  #lastLines(): string {
    return toJson(this.connection.lastWords.split('\n').slice(-3).join('\n').trim());
  }

  #hungUp(): GabsError {
    const { lastWords, loggedIn } = this.connection;
    const where = `${this.target.host}:${this.target.port}`;

    if (this.#answered.size === 0 && poolFull.test(this.#said.text)) {
      return new GabsError(
        'bridge_not_connected',
        `The connection pool of the MUD at ${where} is full. Disconnect another client, or raise the server's limit (Network.AI.MaxConnections in GoMud).`,
        { retry: false, lastWords },
      );
    }
    if (!loggedIn && (this.#answered.has('password') || (this.#answered.size > 0 && this.#refused()))) {
      return this.#failure('The MUD refused the account');
    }
    return new GabsError(
      'bridge_not_connected',
      `The MUD at ${where} closed the connection at once. Its last words: ${toJson(lastWords)}`,
      { lastWords },
    );
  }

  #stalled(): GabsError {
    if (this.connection.lastWords === '') {
      const { host, port } = this.target;
      return new GabsError('bridge_not_connected', `${host}:${port} says nothing. Check that it is a MUD.`);
    }
    return this.#failure(`The login did not finish within ${LOGIN_MS / 1000} s`, UNKNOWN_WORDS);
  }

  #failure(what: string, advice = 'Check the user and the password.'): GabsError {
    const { lastWords } = this.connection;
    const said = this.#lastLines();
    return new GabsError('login_failed', `${what} (user "${this.target.user}"). It said ${said}. ${advice}`, {
      lastWords,
    });
  }
}
