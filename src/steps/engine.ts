import { asCancelled, type GabsError, toGabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { maskResult } from '../base/secrets.ts';
import { Turns } from '../base/turns.ts';
import { sleep } from '../base/waiting.ts';
import { chooseGame } from '../calls/choose-game.ts';
import { invoke } from '../calls/dispatch.ts';
import { recordSleep } from '../calls/record.ts';
import type { PendingResult, Request, ShapedResult } from '../calls/tool.ts';
import { now } from '../trace/trace.ts';
import { EventChecks, isChecked } from './event-checks.ts';
import { checkExpectation, checkSelections } from './expectations.ts';
import { checkFailure } from './failures.ts';
import type { Step } from './grammar.ts';
import { interpolate, interpolateExpression, type Lookup, lookUp } from './variables.ts';
import { checkAnswer } from './whole-answers.ts';

export interface StepOutcome {
  result: ShapedResult;
  /** The game that the step was about, where that is known. */
  gameId?: string;
  /** Why the step failed, if it did. */
  error?: GabsError;
  /** It passed without being checked, as `mayFail` allows. */
  isWaived?: boolean;
  /** Moves the caller's view on, as far as the result was `shown` to it. */
  settle(shown: boolean): void;
}

type Result = ShapedResult & Partial<PendingResult>;

const defined = (object: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

/** Runs the steps of one batch or scenario, and holds what they save. */
export class StepRunner {
  readonly #saved = new Map<string, unknown>();
  readonly #lookup: Lookup = (reference) => lookUp(this.#saved, reference);
  /** The names that have no value because `mayFail` allowed a refusal. */
  readonly #waived = new Set<string>();
  readonly #events = new EventChecks();

  constructor(
    private readonly request: Omit<Request, 'signal'>,
    private readonly gameId: string | undefined,
    env?: JsonObject,
  ) {
    if (env) this.#saved.set('env', env);
  }

  canRun(step: Step): boolean {
    return step.uses.every((name) => this.#saved.has(name));
  }

  /** Never throws. Once `signal` has aborted, every step fails, whatever failure it expects. */
  async run(step: Step, signal: AbortSignal, isInvariant = false): Promise<StepOutcome> {
    const lacking = step.mayFail && step.uses.find((name) => this.#waived.has(name));
    if (lacking) {
      this.#save(step, undefined);
      const warnings = [`This step did not run, as the step that saves "${lacking}" was refused.`];
      return { result: { value: null, seen: null, warnings }, isWaived: true, settle: () => {} };
    }

    // Each expression of a step may take most of a second.
    const turns = new Turns();
    let result: Result | undefined;
    let error: GabsError | undefined;
    let gameId: string | undefined;
    let isWaived: boolean | undefined;
    try {
      const { tool, args } = this.#callOf(step, isInvariant);
      result = await (step.sleep === undefined
        ? this.#call(step, tool, args, signal, isInvariant)
        : this.#sleep(step.sleep, signal));
      if (signal.aborted && result.error) throw result.error;

      // It binds no game, so that no events come with its result.
      const isUnbound = tool === 'games_events' && !result.error;
      const session = isUnbound
        ? await chooseGame(args.gameId as string | undefined, { ...this.request, signal })
        : result.session;
      gameId = session?.id ?? (args.gameId as string | undefined);

      const warnings = this.#events.verify(step, tool, args, { ...result, session }, isInvariant);
      checkFailure(step, result, tool === 'games_wait');
      checkAnswer(step, args, result);
      // A refusal that `mayFail` allows leaves nothing to check or to save.
      isWaived = step.mayFail && result.failure !== undefined;
      if (!isWaived) warnings.push(...(await this.#checkValue(step, result, turns, signal)));
      if (warnings.length > 0) result.warnings = [...new Set([...(result.warnings ?? []), ...warnings])];
      this.#save(step, isWaived ? undefined : result);
    } catch (thrown) {
      error = toGabsError(thrown);
      if (step.save) this.#saved.delete(step.save);
    }

    result ??= { value: maskResult(error?.toResult()), seen: undefined, failure: error?.code, error };
    result.record?.({ step, error });
    return { result, gameId, error, isWaived, settle: (shown) => void result.settle?.(shown) };
  }

  /** Without a result, the step was waived. */
  #save({ save }: Step, result: Result | undefined): void {
    if (!save) return;
    if (result) {
      this.#saved.set(save, result.seen);
      this.#waived.delete(save);
    } else {
      this.#saved.delete(save);
      this.#waived.add(save);
    }
  }

  async #sleep(seconds: number, signal: AbortSignal): Promise<Result> {
    this.request.allow?.(seconds * 1000);
    const startedAt = now();
    await sleep(seconds * 1000, signal).catch((reason: unknown) => {
      throw asCancelled(reason);
    });
    recordSleep({ ...this.request, signal }, this.gameId, seconds, startedAt);
    const value = { slept: seconds };
    return { value, seen: value };
  }

  /** The call that a step stands for, with its references filled in. */
  #callOf(step: Step, isInvariant: boolean): { tool: string; args: JsonObject } {
    const name = String(interpolate(step.tool, this.#lookup) ?? 'games_wait');
    const gameId = interpolate(step.gameId, this.#lookup) ?? this.gameId;
    const { timeout } = step;
    const written = step.wait ?? step.arguments ?? {};
    const core = this.request.findTool(name);
    if (!core) {
      const args = { tool: name, gameId, timeout, arguments: interpolate(written, this.#lookup) };
      return { tool: 'games_call_tool', args };
    }

    const defaults = Object.entries(defined({ gameId, timeout })).filter(([key]) => key in core.input.shape);
    const given = Object.entries(written).map(([key, value]) => {
      const isExpression = (key === 'select' || key === 'until') && typeof value === 'string';
      return [
        key,
        isExpression ? interpolateExpression(value, this.#lookup) : interpolate(value, this.#lookup),
      ];
    });
    const args = Object.fromEntries([...defaults, ...given]);
    return { tool: core.name, args: this.#events.widen(step, core.name, args, isInvariant) };
  }

  #call(step: Step, tool: string, args: JsonObject, signal: AbortSignal, passive: boolean): Promise<Result> {
    const { delta, ignore, maxBytes, images } = step;
    const select = step.select && interpolateExpression(step.select, this.#lookup);
    // The size cap is for what is shown. It must not shorten the page that a check reads.
    const uncapped =
      (['games_events', 'games_logs'].includes(tool) && isChecked(step)) || this.request.uncapped;
    return invoke({ ...this.request, signal, uncapped }, tool, args, {
      shaping: defined({ select, delta, ignore, maxBytes, images }),
      passive,
      isStep: true,
      timeout: this.request.findTool(tool)?.input.shape.timeout ? undefined : step.timeout,
    });
  }

  /** Returns warnings. */
  async #checkValue(step: Step, result: ShapedResult, turns: Turns, signal: AbortSignal): Promise<string[]> {
    if (!isChecked(step)) return [];
    const expectations = (step.expect ?? []).map((one) =>
      typeof one === 'string' ? interpolateExpression(one, this.#lookup) : interpolate(one, this.#lookup),
    );

    if (turns.isOver) await turns.next(signal);
    const warnings = checkSelections(result, expectations);
    for (const expectation of expectations) {
      if (turns.isOver) await turns.next(signal);
      warnings.push(...checkExpectation(expectation, result.seen));
    }
    return warnings;
  }
}
