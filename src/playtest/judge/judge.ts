import { GabsError, hasCode, toGabsError } from '../../base/errors.ts';
import type { Bridge } from '../../bridge/bridge.ts';
import type { Agent } from '../../calls/agent.ts';
import { DropWatch } from './drops.ts';
import { endGame } from './ending.ts';
import { ErrorWatch } from './errors.ts';
import { type Action, ExitWatch, expectsExit } from './exits.ts';
import { lastLook } from './last-look.ts';

export type { Action };

type Problem = GabsError | undefined;

/**
 * Decides whether the games of one test are broken, from before their first launch until after their last stop.
 * Scenarios, `gameTest` and the explorer all ask here. Each method returns the problem that it finds.
 */
export class Judge {
  readonly #exits: ExitWatch;
  readonly #drops: DropWatch;
  readonly #errors: ErrorWatch;
  readonly #pinged = new WeakSet<Bridge>();
  /** The failure that the test expected of its last action. */
  #foreseen: Action['error'];

  /** Make it before the launch, so that the errors of the start count. */
  constructor(
    private readonly agent: Agent,
    gameIds: string[],
    failOnErrors: boolean | undefined,
    ignoredErrors: string[] = [],
  ) {
    const { sessions } = agent.request;
    this.#exits = new ExitWatch(sessions);
    this.#drops = new DropWatch(sessions);
    this.#errors = new ErrorWatch(sessions, gameIds, failOnErrors, ignoredErrors);
  }

  /** Takes note of the launches and connections that there are by now. */
  track(): void {
    this.#exits.track();
    this.#drops.track();
    for (const { run } of this.agent.request.sessions.all()) {
      const bridge = run?.modLink?.connection?.bridge;
      if (!run || !bridge || this.#pinged.has(bridge)) continue;
      this.#pinged.add(bridge);
      // Only an answer now can show that silence at the end means a hang.
      void bridge.ping?.(run.lifetime).catch(() => {});
    }
  }

  async before(action: Action, signal: AbortSignal): Promise<Problem> {
    // Ending a game would hide that it had hung, unless the test knows that and this is its way out.
    const mayHideHang =
      /^games[._](stop|restart|kill)$/.test(action.tool ?? '') && this.#foreseen !== 'call_timed_out';
    const seen = mayHideHang ? await this.#look(signal) : undefined;
    return hasCode(seen, 'call_timed_out')
      ? seen
      : (this.#exits.before(action) ?? this.#drops.before(action));
  }

  /** After an action that went as the test expected. */
  after(action: Action, gameId: string | undefined): void {
    this.#foreseen = action.error;
    if (expectsExit(action)) this.#errors.excuseCrash(gameId);
    this.#exits.after(action, gameId);
    this.#drops.after(action, gameId);
    this.track();
  }

  /** A server that has hung up, if one of these actions would log in afresh and so hide that. */
  hangUp(actions: Action[]): Problem {
    return actions.map((action) => this.#drops.before(action)).find(Boolean);
  }

  /** The first error, or the crash that it has led to. */
  async errors(signal: AbortSignal): Promise<Problem> {
    const error = await this.#errors.check(signal);
    if (!error) return undefined;
    // A crash prints its error just before the process goes, so the game is asked whether it is still there.
    await this.#look(signal)
      .then(() => this.#drops.atEnd(signal))
      .catch(() => {});
    const crash = this.#exits.unforeseen();
    return crash ? new GabsError(crash.code, `${crash.message} ${error.message}`, crash.details) : error;
  }

  /** Whether every game is alive, linked and answering, or was meant not to be. */
  async inspect(signal: AbortSignal, knowsOfAttention = false): Promise<Problem> {
    const seen = await this.#look(signal);
    if (seen && !(knowsOfAttention && seen.code === 'blocked_by_attention')) return seen;
    return (
      (await this.#drops.atEnd(signal)) ??
      this.#exits.unforeseen() ??
      (await this.errors(signal)) ??
      this.#errors.unheard()
    );
  }

  /** Lets go of what is held, and ends the games that the test launched. After a failure it asks them nothing. */
  async end(hasFailed: boolean, hurry: AbortSignal): Promise<Problem> {
    const { sessions, held } = this.agent.request;
    const wasHolding = held.size > 0;
    this.track();
    await this.agent.close();
    const seen = wasHolding && !hasFailed ? await this.#look(hurry).catch(() => undefined) : undefined;

    const ended = await Promise.all(
      sessions.all().map((session) => endGame(this.agent, session, !hasFailed && !seen, hurry)),
    );
    const problem = ended.find(Boolean) ?? (hasCode(seen, 'call_timed_out') ? seen : undefined);
    if (problem || hasFailed) return problem;
    return (
      this.#exits.unforeseen() ?? (await this.errors(hurry).catch(toGabsError)) ?? this.#exits.failedClose()
    );
  }

  /** What did not fail the test, or was not the failure that is reported. */
  warnings(failure?: string): string[] {
    return [...this.#exits.warnings(), ...this.#errors.warnings(failure)];
  }

  async #look(signal: AbortSignal): Promise<Problem> {
    for (const session of this.agent.request.sessions.all()) {
      const problem = await lastLook(this.agent, session, signal);
      if (problem) return problem;
    }
    return undefined;
  }
}
