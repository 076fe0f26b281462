import { GabsError, hasCode, toGabsError } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { maskResult } from '../base/secrets.ts';
import type { Context, PendingResult, ShapedResult } from '../calls/tool.ts';
import { preview } from '../shape/cap.ts';
import { comparedValue, compileCondition } from '../shape/expression.ts';
import { findMismatch } from '../shape/match.ts';
import type { Expectation, Step } from './grammar.ts';
import { interpolate, interpolateExpression, type Lookup, lookUp } from './variables.ts';

/** `error: true` means that the game or a guard said no. A typo, a crash or a hang must not pass for that. */
const REFUSALS = [
  'game_error',
  'blocked_by_policy',
  'blocked_by_attention',
  'wait_timed_out',
  'unsupported',
  'resource_not_found',
  'attention_not_acknowledged',
];

export interface StepOutcome {
  result: ShapedResult;
  /** Why the step failed, if it did. */
  error?: GabsError;
  /** Moves the caller's view on, as far as the result was `shown` to it. */
  settle(shown: boolean): void;
}

/** Runs the steps of one batch or scenario, and holds what they save. */
export class StepRunner {
  readonly #saved = new Map<string, unknown>();
  readonly #lookup: Lookup = (reference) => lookUp(this.#saved, reference);

  constructor(
    private readonly context: Pick<Context, 'invoke' | 'findTool'>,
    private readonly gameId: string | undefined,
    env?: JsonObject,
  ) {
    if (env) this.#saved.set('env', env);
  }

  canRun(step: Step): boolean {
    return step.uses.every((name) => this.#saved.has(name));
  }

  async run(step: Step, passive = false): Promise<StepOutcome> {
    let result: (ShapedResult & Partial<PendingResult>) | undefined;
    let error: GabsError | undefined;
    try {
      result = await this.#call(step, passive);
      this.#checkResult(step, result);
      if (step.save) this.#saved.set(step.save, result.seen);
    } catch (thrown) {
      error = toGabsError(thrown);
      if (step.save) this.#saved.delete(step.save);
    }

    result ??= { value: maskResult(error?.toResult()), seen: undefined, failure: error?.code, error };
    result.record?.({ step, error });
    return { result, error, settle: (shown) => void result.settle?.(shown) };
  }

  #call(step: Step, passive: boolean): Promise<PendingResult> {
    const { delta, ignore, maxBytes, images, timeout } = step;
    const select = step.select && interpolateExpression(step.select, this.#lookup);
    const shaping = Object.fromEntries(
      Object.entries({ select, delta, ignore, maxBytes, images }).filter(([, value]) => value !== undefined),
    );

    const name = String(interpolate(step.tool, this.#lookup) ?? 'games_wait');
    const gameId = interpolate(step.gameId, this.#lookup) ?? this.gameId;
    const written = step.wait ?? step.arguments ?? {};
    const core = this.context.findTool(name);
    if (!core)
      return this.context.invoke(
        'games_call_tool',
        { tool: name, gameId, timeout, arguments: interpolate(written, this.#lookup) },
        { shaping, passive, isStep: true },
      );

    const defaults = Object.entries({ gameId, timeout }).filter(
      ([key, value]) => key in core.input.shape && value !== undefined,
    );
    const args = Object.entries(written).map(([key, value]) => {
      const isExpression = (key === 'select' || key === 'until') && typeof value === 'string';
      return [
        key,
        isExpression ? interpolateExpression(value, this.#lookup) : interpolate(value, this.#lookup),
      ];
    });
    return this.context.invoke(name, Object.fromEntries([...defaults, ...args]), {
      shaping,
      passive,
      isStep: true,
      timeout: 'timeout' in core.input.shape ? undefined : timeout,
    });
  }

  #checkResult(step: Step, result: ShapedResult): void {
    const { failure, error, seen } = result;
    const payload = isObject(seen) ? seen : {};

    if (step.error === undefined && failure) {
      const said = [payload.message, payload.error].find((text) => typeof text === 'string');
      throw (
        error ??
        new GabsError('game_error', said ?? 'The game reported a failure.', { actual: preview(seen) })
      );
    }
    if (step.error !== undefined) {
      const codes = failure ? [failure, payload.code, payload.gabpCode].map(String) : [];
      const matches =
        step.error === true
          ? REFUSALS.includes(failure ?? '') || isRefusedInput(result)
          : codes.includes(step.error);
      if (error && !matches && step.error === true) throw error;
      if (!matches) {
        const expected = step.error === true ? 'a failure' : `the failure ${step.error}`;
        throw new GabsError('expectation_failed', `Expected ${expected}, but got ${failure ?? 'success'}.`, {
          expected: { error: step.error },
          actual: preview(seen),
        });
      }
    }
    for (const expectation of step.expect ?? []) this.#check(expectation, seen);
  }

  #check(expectation: Expectation, seen: unknown): void {
    if (typeof expectation !== 'string') {
      const expected = interpolate(expectation, this.#lookup);
      const mismatch = findMismatch(expected, isObject(seen) ? seen : { value: seen });
      if (!mismatch) return;

      const show = (value: unknown): string =>
        value === undefined ? 'nothing' : toJson(preview(value, 200));
      const message = `Expected ${show(mismatch.expected)} at ${mismatch.path}, but found ${show(mismatch.actual)}.`;
      throw new GabsError('expectation_failed', message, {
        path: mismatch.path,
        expected,
        actual: preview(seen),
      });
    }

    const source = interpolateExpression(expectation, this.#lookup);
    let found = '';
    try {
      if (compileCondition(source)(seen)) return;
      const compared = comparedValue(source, seen);
      if (compared)
        found = `, but found ${compared.actual === null ? 'null or no such field' : toJson(preview(compared.actual, 200))}`;
    } catch (error) {
      if (!hasCode(error, 'invalid_expression') || !error.details.atRunTime) throw error;
      found = `. ${error.message.replace(/\.$/, '')}`;
    }
    throw new GabsError('expectation_failed', `Expected ${source}${found}.`, {
      expected: source,
      actual: preview(seen),
    });
  }
}

/** A bridge's own refusal of a tool's arguments, as opposed to a slip in the step. */
function isRefusedInput({ error }: ShapedResult): boolean {
  return hasCode(error, 'invalid_argument') && error.details.gameId !== undefined;
}
