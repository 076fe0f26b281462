import { type GabsError, toGabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { maskText } from '../base/secrets.ts';
import type { Agent } from '../calls/agent.ts';
import { ExitWatch } from '../playtest/exits.ts';
import { ErrorWatch } from '../playtest/game-errors.ts';
import { lastLook } from '../playtest/last-look.ts';
import { UNCANCELLED } from '../session/run-claim.ts';

function shown(problem: GabsError | undefined): Error | undefined {
  const tail = problem?.details.outputTail;
  return (
    problem && new Error(maskText(tail ? `${problem.message}\nIts last output:\n${tail}` : problem.message))
  );
}

/** A scenario's last checks, for a test in code. A failure that a call has thrown is the test's own to judge. */
export class Verdict {
  readonly #exits: ExitWatch;
  readonly #errors: ErrorWatch;
  #lastFailure: string | undefined;

  constructor(
    private readonly agent: Agent,
    failOnErrors: boolean | undefined,
  ) {
    const { sessions } = agent.request;
    this.#exits = new ExitWatch(sessions);
    this.#errors = new ErrorWatch(sessions, [], failOnErrors);
    this.#exits.track();
  }

  afterCall(tool: string, args: JsonObject, failure: string | undefined): void {
    this.#lastFailure = failure ?? this.#lastFailure;
    this.#exits.after({ error: failure, wait: tool === 'games_wait' ? args : undefined }, undefined);
  }

  /** While the game runs, since a stop would hide a hang. */
  async beforeStop(): Promise<Error | undefined> {
    const problem = await lastLook(this.agent, UNCANCELLED);
    return problem && problem.code !== this.#lastFailure ? shown(problem) : this.afterStop();
  }

  async afterStop(): Promise<Error | undefined> {
    return shown(
      this.#exits.unforeseen() ?? (await this.#errors.check(UNCANCELLED).then(() => undefined, toGabsError)),
    );
  }
}
