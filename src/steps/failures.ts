import { GabsError } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import { isRefusal, MOD_EXCEPTION } from '../calls/refusal.ts';
import type { ShapedResult } from '../calls/tool.ts';
import { excerpt } from './expectations.ts';
import type { Step } from './grammar.ts';

const ON_EXCEPTIONS = `An exception in the mod (${MOD_EXCEPTION}) is no refusal. Lib.GAB mods also refuse with that code: where that is meant, write "error: ${MOD_EXCEPTION}".`;

/** Throws unless the call failed, or did not, as the step says that it must. */
export function checkFailure(
  step: Step,
  { failure, error, seen, misnamed }: ShapedResult,
  isWait: boolean,
): void {
  const payload = isObject(seen) ? seen : {};
  const wantsRefusal = step.error === true || step.mayFail;
  if (wantsRefusal && failure && misnamed)
    throw new GabsError('unknown_argument', `${misnamed} The game's complaint about a name is no refusal.`);
  // A wait that a guard stopped has watched nothing.
  if (wantsRefusal && isRefusal(failure, seen) && (!isWait || failure === 'wait_timed_out')) return;

  if (error && wantsRefusal && Number(payload.gabpCode) === MOD_EXCEPTION)
    throw new GabsError(
      error.code,
      `${error.message.replace(/(?<![.!?])$/, '.')} ${ON_EXCEPTIONS}`,
      error.details,
    );
  if (error && (typeof step.error !== 'string' || payload.inconclusive)) throw error;

  if (step.error === undefined) {
    if (!failure) return;
    const said = [payload.message, payload.error].find((text) => typeof text === 'string');
    throw new GabsError('game_error', said ?? 'The game reported a failure.', { actual: excerpt(seen) });
  }
  if (
    failure &&
    [failure, payload.code, payload.gabpCode].some(
      (code) => code !== undefined && String(code) === step.error,
    )
  )
    return;

  const expected = step.error === true ? 'a failure' : `the failure ${step.error}`;
  throw new GabsError('expectation_failed', `Expected ${expected}, but got ${failure ?? 'success'}.`, {
    expected: { error: step.error },
    actual: excerpt(seen),
  });
}
