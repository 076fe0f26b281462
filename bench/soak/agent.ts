import { setTimeout as sleep } from 'node:timers/promises';
import type { Command, Sandbox } from '../support/sandbox.ts';
import { type Json, Server } from '../support/server.ts';
import type { Checks, Tally } from './checks.ts';

/** GABS promises an answer within 50 s. */
const ANSWER_MS = 55_000;
/** A server that leaves stays up to 30 s for an answer that a game owes it, and some calls here never get one. */
const LEAVE_MS = 40_000;

export type Ending = 'SIGKILL' | 'SIGTERM' | 'EOF';

export interface Answer {
  /** GABS's code, `ok` if it gave none, or why there is no answer. */
  code: string;
  value?: Json;
}

/** One server and its client. It holds the server to account for every request. */
export class Agent {
  readonly server: Server;
  isEnding = false;
  #sent: Ending | undefined;
  readonly #ready: Promise<unknown>;
  readonly #gone: Promise<void>;

  constructor(
    sandbox: Sandbox,
    program: Command,
    private readonly checks: Checks,
    private readonly codes: Tally,
  ) {
    const server = new Server(sandbox, program, ['--grace', '1s']);
    this.server = server;
    // A server that ends this early is judged below, like any other.
    this.#ready = server.initialize().catch(() => {});
    this.#gone = server.exited.then((how) => {
      const problem = `server ${server.pid} ended (${how}) with ${server.unexpected.length} stray replies\n${server.stderrTail}`;
      const wasAsked = this.isEnding && (how === '0' || how === this.#sent);
      checks.expect(
        'No server crashed or answered twice',
        wasAsked && server.unexpected.length === 0,
        problem,
      );
      this.isEnding = true;
    });
  }

  async ask(name: string, args: object, cancelAfterMs?: number): Promise<Answer> {
    await this.#ready;
    if (this.isEnding) return { code: '(server ended)' };

    const { id, reply } = this.server.send('tools/call', { name, arguments: args });
    const timer = new AbortController();
    const answer = await Promise.race([reply, sleep(cancelAfterMs ?? ANSWER_MS, undefined, timer)]);
    timer.abort();

    const request = `${name} ${JSON.stringify(args)}`;
    if (!answer && cancelAfterMs !== undefined) {
      this.server.notify('notifications/cancelled', { requestId: id });
      return this.#counted({ code: '(cancelled)' });
    }
    if (answer?.error && this.isEnding) return this.#counted({ code: '(server ended)' });

    this.checks.expect('No request unanswered', answer !== undefined, request);
    if (!answer) return this.#counted({ code: '(unanswered)' });

    const value = answer.result?.structuredContent;
    const code = value?.code ?? (value && !answer.result.isError ? 'ok' : 'internal_error');
    this.checks.expect(
      'No internal error',
      code !== 'internal_error',
      `${request}: ${JSON.stringify(answer)}`,
    );
    // Every game here reads its token and has its port to itself.
    const isMixUp =
      ['bridge_auth_failed', 'stale_bridge_credential'].includes(code) ||
      value?.status === 'endpoint_cache_in_use';
    this.checks.expect('No launch mistaken for another', !isMixUp, `${request}: ${JSON.stringify(value)}`);
    return this.#counted({ code, value });
  }

  async end(how: Ending): Promise<void> {
    this.isEnding = true;
    this.#sent = how;
    if (how !== 'EOF') this.server.child.kill(how);
    await this.server.close(LEAVE_MS);
    await this.#gone;
  }

  #counted(answer: Answer): Answer {
    this.codes.add(answer.code);
    return answer;
  }
}
