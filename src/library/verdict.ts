import { type GabsError, toGabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { maskText } from '../base/secrets.ts';
import type { Agent } from '../calls/agent.ts';
import { type Action, Judge } from '../playtest/judge/judge.ts';
import { UNCANCELLED } from '../session/run-claim.ts';

const actionOf = (name: string, args: JsonObject): Action =>
  name === 'games_wait' ? { wait: args } : { tool: name === 'games_call_tool' ? String(args.tool) : name };

/**
 * Tells the judge what a test in code does, and keeps the first problem for the test's end, where no `catch` can
 * swallow it. A failure that a call has thrown counts as foreseen: the test has seen it.
 */
export class Verdict {
  readonly #judge: Judge;
  #problem: GabsError | undefined;
  #lastFailure: string | undefined;
  #isInspected = false;
  #isDismissed = false;

  constructor(
    agent: Agent,
    private readonly gameId: string,
    failOnErrors: boolean | undefined,
  ) {
    this.#judge = new Judge(agent, [gameId], failOnErrors);
  }

  get problem(): Error | undefined {
    if (!this.#problem) return undefined;
    const { message, details } = this.#problem;
    return new Error(
      maskText(details.outputTail ? `${message}\nIts last output:\n${details.outputTail}` : message),
    );
  }

  /** Returns what to call with the call's failure, if it has one. */
  async beforeCall(name: string, args: JsonObject): Promise<(failure: string | undefined) => void> {
    const action = actionOf(name, args);
    const problem = await this.#judge.before(action, UNCANCELLED);
    return (error) => {
      this.#lastFailure = error ?? this.#lastFailure;
      // Only a call that went through has hidden the problem from the test.
      if (!error && !/^games_(logs|events|status)$/.test(name)) this.#problem ??= problem;
      this.#judge.after({ ...action, error }, this.gameId);
    };
  }

  /** While the game runs, since a stop would hide a hang. */
  async inspect(): Promise<void> {
    if (this.#isInspected) return;
    this.#isInspected = true;
    const knowsOfAttention = this.#lastFailure === 'blocked_by_attention';
    this.#problem ??= await this.#judge.inspect(UNCANCELLED, knowsOfAttention).catch(toGabsError);
  }

  /** The test has failed by itself, so its game is asked nothing more. */
  dismiss(): void {
    this.#isInspected = this.#isDismissed = true;
  }

  /** Ends the game, if it still runs. */
  async end(): Promise<void> {
    await this.inspect();
    const problem = await this.#judge.end(this.#isDismissed || this.#problem !== undefined, UNCANCELLED);
    this.#problem ??= problem;
  }
}
