import { type ErrorCode, GabsError, type NextAction } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { maskResult } from '../base/secrets.ts';
import type { Agent } from '../calls/agent.ts';
import { notRunningResult, stopOrKill, whyNotReady } from '../calls/lifecycle-client.ts';
import { captureScreen, takeScreenshot } from '../calls/screen.ts';
import { connectBudgetMs } from '../config/defaults.ts';
import { notRunning } from '../session/last-exit.ts';
import { UNCANCELLED } from '../session/run-claim.ts';
import type { Session } from '../session/session.ts';
import type { Sessions } from '../session/sessions.ts';
import { createAgent } from '../tools/registry.ts';
import { scriptCall } from '../tools/script-call.ts';
import type * as Public from './types.ts';
import { Verdict } from './verdict.ts';

type Result = Public.Result;

function toError(result: JsonObject): GabsError {
  const { code, message, causeClass, nextActions, ...details } = result;
  // Without a cause class, this is the game's own report of a failure, and its keys mean what the game says.
  if (causeClass)
    return new GabsError(code as ErrorCode, String(message), details, nextActions as NextAction[]);
  const said = [message, result.error].find((text) => typeof text === 'string');
  return new GabsError('game_error', said ?? 'The game reported a failure.', result);
}

function assertReady(result: Result): Result {
  const problem = whyNotReady(result);
  if (problem) throw problem;
  return result;
}

export class LibraryGame implements Public.Game {
  readonly #agent: Agent;
  readonly #session: Session;
  #closing: Promise<void> | undefined;
  #stopping: Promise<Result> | undefined;
  /** For the game of a `gameTest`. */
  verdict: Verdict | undefined;

  /** `release` is given for a game that was launched, and frees what it used once it has ended. */
  constructor(
    private readonly sessions: Sessions,
    readonly id: string,
    private readonly release?: () => Promise<void>,
  ) {
    this.#session = sessions.of(id);
    this.#agent = createAgent(sessions, {
      name: 'library',
      uncapped: true,
      startWait: 'full',
      bridgeWaitMs: connectBudgetMs(sessions.config.settings),
    });
  }

  /** False if the game is somebody else's. */
  async start({ signal, ...args }: Omit<Public.LaunchOptions, 'configDir' | 'fixture'>): Promise<boolean> {
    const result = await this.call('games_start', args, { signal });
    return (
      !['already_running', 'operation_in_progress'].includes(result.code) && Boolean(assertReady(result))
    );
  }

  async join({ timeout, signal }: Public.ConnectOptions): Promise<void> {
    if (!this.#session.isAttach && !this.sessions.mayBeRunning(this.id))
      throw toError(maskResult(notRunning(this.#session).toResult()));
    const result = await this.call('games_connect', {}, { timeout, signal });
    if (result.foreignOwner) throw new GabsError('blocked_by_active_runtime_owner', result.message, result);
  }

  async call<T = Result>(tool: string, args: object = {}, options: Public.CallOptions = {}): Promise<T> {
    if (!['games_logs', 'games_events'].includes(tool)) this.#assertOpen();
    return this.#call(tool, args, options) as Promise<T>;
  }

  state<T = Result>({ signal, ...args }: Public.StateOptions = {}): Promise<T> {
    return this.call('games_state', args, { signal });
  }

  wait<T = Result>({ signal, ...args }: Public.WaitOptions): Promise<T> {
    return this.call('games_wait', args, { signal });
  }

  events({ signal, ...args }: Public.EventsOptions = {}): Promise<Public.EventsResult> {
    return this.call('games_events', args, { signal });
  }

  logs({ signal, ...args }: Public.LogsOptions = {}): Promise<Public.LogsResult> {
    return this.call('games_logs', args, { signal });
  }

  async screenshot(): Promise<Buffer> {
    this.#assertOpen();
    const { screenshot, error } = await takeScreenshot(this.#agent, this.#session, {});
    if (screenshot) return screenshot.png;
    if (error) throw toError(maskResult(error.toResult()));
    throw new GabsError(
      'unsupported',
      `Game "${this.id}" gave no picture. Set "window": true in its config, or have its mod offer screen/capture.`,
    );
  }

  async restart({ signal, ...args }: Public.RestartOptions = {}): Promise<Result> {
    return assertReady(await this.call('games_restart', args, { signal }));
  }

  stop(): Promise<Result> {
    this.#stopping ??= this.#end().finally(() => this.#leave());
    return this.#stopping;
  }

  async saveTrace(folder: string): Promise<boolean> {
    this.#session.recorder.flush();
    return this.#session.recorder.trace.keep(folder);
  }

  async close(): Promise<void> {
    await (this.release ? this.stop() : this.#leave());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** Before the start: begins to watch for what would fail a scenario. */
  judge(failOnErrors: boolean | undefined): void {
    this.verdict = new Verdict(this.#agent, this.id, failOnErrors);
  }

  /** Puts the game's picture in the trace, if one can be had quickly. */
  async noteScreen(): Promise<void> {
    if (!this.#closing) await captureScreen(this.#agent, this.#session, UNCANCELLED);
  }

  /** Puts a test's failure in the trace. */
  noteFailure(title: string, detail: JsonObject, pictures: Record<string, Buffer | undefined> = {}): void {
    const shown = Object.entries(pictures).filter(
      (entry): entry is [string, Buffer] => entry[1] !== undefined,
    );
    const captions = shown.length > 0 ? shown.map(([caption]) => caption) : undefined;
    this.#session.recorder.trace.add(
      { type: 'note', kind: 'FAIL', title, detail, captions },
      shown.map(([, bytes]) => bytes),
    );
  }

  /** Once it is closed, its folder may be another launch's. */
  #assertOpen(): void {
    if (this.#closing)
      throw new GabsError('game_not_running', `Game "${this.id}" has been stopped or closed.`, {
        gameId: this.id,
      });
  }

  async #call(
    tool: string,
    given: object,
    { signal, timeout, ...shaping }: Public.CallOptions,
  ): Promise<Result> {
    const { name, args } = scriptCall(this.id, tool, given as JsonObject, timeout);
    const afterCall = await this.verdict?.beforeCall(name, args);
    const { text, isError } = await this.#agent.call(name, args, { signal, shaping });
    // From the text, so that it is just what would be printed and shares nothing with GABS's own state.
    const value: Result = JSON.parse(text);
    afterCall?.(isError ? (value.code ?? 'game_error') : undefined);
    if (isError) throw toError(value);
    return value;
  }

  async #end(): Promise<Result> {
    const isOurs = (): boolean =>
      !this.release || Boolean(this.#session.run?.launchedHere || this.#session.operation);
    this.#assertOpen();
    if (!this.#session.operation) await this.verdict?.end();
    if (this.#session.isAttach || !isOurs()) return notRunningResult(this.id);

    await this.#agent.close();
    return stopOrKill(this.id, (tool) => this.#call(tool, {}, {}));
  }

  #leave(): Promise<void> {
    this.#closing ??= this.#agent
      .close()
      .then(() => this.sessions.leave())
      .finally(this.release);
    return this.#closing;
  }
}
