import * as z from 'zod';
import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import { maskResult } from '../base/secrets.ts';
import { fit, sizeCap } from '../calls/reply/reply.ts';
import { defineTool, jsonObject, optionalGameId } from '../calls/tool.ts';

export const batchTool = defineTool({
  name: 'games_batch',
  description:
    'Act and verify in one turn. A step is {tool, arguments} (a game tool or games_*) or {wait: games_wait arguments}, plus any of: ' +
    'expect (partial object or JMESPath), error (true or a code), mayFail, save (later steps use ${name.field}), timeout, select, delta.',
  effect: 'changes',
  input: z.strictObject({
    gameId: optionalGameId,
    steps: z.array(jsonObject),
    continueOnError: z.boolean().optional(),
  }),

  async run({ gameId, steps: given, continueOnError }, context) {
    if (given.length > LIMITS.batchSteps) {
      throw new GabsError(
        'too_large',
        `A batch takes at most ${LIMITS.batchSteps} steps, and this has ${given.length}. Split it.`,
      );
    }
    const [{ checkSteps }, { StepRunner }] = await Promise.all([
      import('../steps/grammar.ts'),
      import('../steps/engine.ts'),
    ]);

    const { steps, problems } = checkSteps(given, {
      findTool: context.findTool,
      toolNames: context.sessions.options.reservedNames,
      known: new Set(),
    });
    if (problems[0]) {
      const { path, error } = problems[0];
      const code = error.code === 'invalid_expression' ? error.code : 'invalid_argument';
      throw new GabsError(
        code,
        `${path.length > 0 ? `Step ${path[0]}: ` : ''}${error.message} Nothing was run.`,
        { ...error.details, step: path[0] },
      );
    }

    const runner = new StepRunner(context, gameId && context.sessions.find(gameId).id);
    const results: unknown[] = [];
    const images: Buffer[] = [];
    const warnings: string[] = [];
    let first: JsonObject | undefined;

    for (const [index, step] of steps.entries()) {
      const { result, error, settle } = await runner.run(step, context.signal);
      if (result.session) context.bind(result.session);
      images.push(...(result.images ?? []));
      warnings.push(...(result.warnings ?? []).map((warning) => `Step ${index}: ${warning}`));

      const fitted = fit(result, {}, context);
      const shown = fitted.isWhole ? result.value : fitted.value;
      const failure: JsonObject | undefined =
        error && maskResult(error.with({ warnings: undefined }).toResult());
      const keepsPayload = !failure || (result.failure === failure.code && !result.error);
      // The first failure's details stand once, at the top.
      results.push(keepsPayload ? shown : first ? failure : { code: failure.code, message: failure.message });

      settle(keepsPayload);

      if (!failure) continue;
      first ??= {
        ...failure,
        message: `Step ${index}${step.name ? ` (${step.name})` : ''} failed. ${failure.message}`,
        step: index,
      };
      if (!continueOnError || context.signal.aborted) break;
    }

    // A step that raises or lifts its own cap would gain nothing if the batch's then cut it.
    const caps = steps.flatMap(({ maxBytes }) => maxBytes ?? []);
    const maxBytes = caps.includes(0) ? 0 : caps.reduce((sum, cap) => sum + cap, sizeCap(context));
    return {
      value: { ...first, results },
      failure: first?.code as string | undefined,
      fromGame: true,
      images,
      warnings,
      maxBytes,
    };
  },
});
