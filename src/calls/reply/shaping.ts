import { createHash } from 'node:crypto';
import { type GabsError, hasCode, nextAction } from '../../base/errors.ts';
import { isObject, toJson, toPlain } from '../../base/json.ts';
import { mask, maskResult } from '../../base/secrets.ts';
import type { Session } from '../../session/session.ts';
import { markChangedUnknown } from '../../shape/baseline.ts';
import { compact } from '../../shape/compact.ts';
import { afterPartOfDelta, computeDelta } from '../../shape/delta.ts';
import type { Expression } from '../../shape/expression.ts';
import type { Context, ShapedResult, Shaping, ToolOutput } from '../tool.ts';
import type { View } from '../view/view.ts';
import { extractImages } from './images.ts';

type Shape = (output: ToolOutput, session: Session | undefined, call: unknown) => ShapedResult;

const LONG_KEY = 256;

/** JMESPath loads on first use, to keep the server's start quick. */
export const loadExpressions = (): Promise<typeof import('../../shape/expression.ts')> =>
  import('../../shape/expression.ts');

/** Compiles first, so that a bad expression is refused before the game is called. */
export async function prepareShaping(shaping: Shaping, context: Context): Promise<Shape> {
  const select = shaping.select ? (await loadExpressions()).compileSelection(shaping.select) : undefined;
  const startedAt = Date.now();

  return (output, session, call) => {
    const maxBytes = shaping.maxBytes ?? output.maxBytes;
    if (output.failure) return { ...shapeFailure(output), maxBytes };

    const seen = select ? selectFrom(output, select, session, context) : output.value;
    const result: ShapedResult = {
      ...output,
      // After a selection, a key no longer says whose word is under it.
      value: output.fromGame ? seen : select ? selectMasked(output, select, seen) : maskResult(seen),
      seen,
      maxBytes,
      keptAt: select ? undefined : output.keptAt,
    };
    if (shaping.select)
      result.selections = [...(output.selections ?? []), { source: shaping.select, from: output.value }];
    if (context.passive) return result;

    if (output.question !== undefined && session) {
      const found = extractImages(result.value, session, shaping.images ?? 'inline', startedAt);
      result.value = found.value;
      result.images = [...(output.images ?? []), ...found.images];
      result.warnings = [...(output.warnings ?? []), ...found.warnings];
    }
    if (output.question === undefined && !shaping.delta) return result;

    const key = baselineKey([session?.id, output.question ?? call, shaping.select]);
    return againstBaseline(Object.assign(result, toPlain(result.value)), key, shaping, context.view);
  };
}

export function failureOutput(error: GabsError): ToolOutput {
  const { warnings, misnamed, ...value } = error.toResult();
  return {
    value,
    failure: error.code,
    error,
    warnings: warnings as string[] | undefined,
    misnamed: misnamed as string | undefined,
  };
}

export function shapeFailure(output: ToolOutput): ShapedResult {
  return { ...output, seen: output.value, value: output.fromGame ? output.value : maskResult(output.value) };
}

/** Masks a selection from GABS's own result, unless all that it took was left alone there. */
function selectMasked({ value }: ToolOutput, select: Expression, seen: unknown): unknown {
  const masked = maskResult(value);
  if (toJson(masked) === toJson(value)) return seen;
  return toJson(select(masked)) === toJson(seen) ? seen : mask(seen);
}

/** Makes the delta or the compact form, and notes what the caller will then have been shown. */
function againstBaseline(
  result: ShapedResult & { json: string },
  key: string,
  { delta, ignore, select }: Shaping,
  view: View,
): ShapedResult {
  const { value, json } = result;
  if (delta) {
    const baseline = view.baseline(key);
    view.setBaseline(key, json, baseline);
    const change =
      baseline === undefined ? { full: value } : computeDelta(JSON.parse(baseline), value, ignore);
    const showOnly = (shown: unknown): void => {
      if (baseline !== undefined && 'changed' in change)
        view.setBaseline(key, toJson(afterPartOfDelta(JSON.parse(baseline), value, shown)), baseline);
    };
    return { ...result, value: change, whole: value, showOnly, json: undefined, keptAt: undefined };
  }

  const shown = result.compact && !select ? toPlain(compact(value)) : { value, json };
  const baseline = shown.json === json ? undefined : view.baseline(key);
  if (shown.json === json) view.setBaseline(key, json);
  else if (baseline) view.setBaseline(key, toJson(markChangedUnknown(JSON.parse(baseline), value)), baseline);
  return Object.assign(result, shown);
}

/** By now the call has run, so if the expression does not fit its result, that result is kept rather than lost. */
function selectFrom(
  { value, keptAt, fromGame }: ToolOutput,
  select: Expression,
  session: Session | undefined,
  context: Context,
): unknown {
  try {
    return select(value);
  } catch (error) {
    if (!hasCode(error, 'invalid_expression') || context.passive) throw error;
    const uri =
      keptAt ?? context.kept.keep(session?.id ?? 'gabs', toJson(fromGame ? value : maskResult(value)));
    throw error.with({ executed: true, uri }, [
      nextAction('games_read', undefined, 'Select again from the kept result; the call has already run', {
        uri,
      }),
    ]);
  }
}

/** The same whatever the order of the arguments. */
function baselineKey(question: unknown): string {
  const key = toJson(sortKeys(question));
  return key.length > LONG_KEY ? createHash('sha256').update(key).digest('hex') : key;
}

function sortKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(sortKeys);
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, sortKeys(value[key])]),
  );
}
