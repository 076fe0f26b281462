import { createHash } from 'node:crypto';
import { hasCode, nextAction } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import type { Session } from '../session/session.ts';
import { compact } from '../shape/compact.ts';
import { computeDelta } from '../shape/delta.ts';
import type { Expression } from '../shape/expression.ts';
import { extractImages } from './images.ts';
import type { Context, ShapedResult, Shaping, ToolOutput } from './tool.ts';

type Shape = (output: ToolOutput, session: Session | undefined, call: unknown) => ShapedResult;

const LONG_KEY = 256;

/** JMESPath loads on first use, to keep the server's start quick. */
export const loadExpressions = (): Promise<typeof import('../shape/expression.ts')> =>
  import('../shape/expression.ts');

/** Compiles first, so that a bad expression is refused before the game is called. */
export async function prepareShaping(shaping: Shaping, context: Context): Promise<Shape> {
  const select = shaping.select ? (await loadExpressions()).compileSelection(shaping.select) : undefined;
  const startedAt = Date.now();

  return (output, session, call) => {
    const maxBytes = shaping.maxBytes ?? output.maxBytes;
    if (output.failure) return { ...output, seen: output.value, maxBytes };

    const seen = select ? selectFrom(output, select, session, context) : output.value;
    const result: ShapedResult = {
      ...output,
      value: seen,
      seen,
      maxBytes,
      keptAt: select ? undefined : output.keptAt,
    };
    if (context.passive) return result;

    if (output.question !== undefined && session) {
      const found = extractImages(seen, session, shaping.images ?? 'inline', startedAt);
      result.value = found.value;
      result.images = [...(output.images ?? []), ...found.images];
      result.warnings = [...(output.warnings ?? []), ...found.warnings];
    }

    if (output.question !== undefined || shaping.delta) {
      result.json = JSON.stringify(result.value);
      const key = baselineKey([session?.id, output.question ?? call, shaping.select]);
      const baseline = context.sessions.kept.swapBaseline(key, result.json);

      if (shaping.delta) {
        const value =
          baseline === undefined
            ? { full: result.value }
            : computeDelta(JSON.parse(baseline), result.value, shaping.ignore);
        return { ...result, value, json: undefined, keptAt: undefined };
      }
    }
    return output.compact && !select ? { ...result, value: compact(result.value), json: undefined } : result;
  };
}

/** By now the call has run, so if the expression does not fit its result, that result is kept rather than lost. */
function selectFrom(
  { value, keptAt }: ToolOutput,
  select: Expression,
  session: Session | undefined,
  context: Context,
): unknown {
  try {
    return select(value);
  } catch (error) {
    if (!hasCode(error, 'invalid_expression') || context.passive) throw error;
    const uri = keptAt ?? context.sessions.kept.keep(session?.id ?? 'gabs', JSON.stringify(value));
    throw error.with({ executed: true, uri }, [
      nextAction('games_read', undefined, 'Select again from the kept result; the call has already run', {
        uri,
      }),
    ]);
  }
}

/** The same whatever the order of the arguments. */
function baselineKey(question: unknown): string {
  const key = JSON.stringify(question, (_key, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
  return key.length > LONG_KEY ? createHash('sha256').update(key).digest('hex') : key;
}
