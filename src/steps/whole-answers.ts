import { GabsError } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import type { ShapedResult } from '../calls/tool.ts';
import { describeCut } from '../shape/cuts.ts';
import { excerpt } from './expectations.ts';
import type { Step } from './grammar.ts';

const asksAbout = ({ expect, select }: Step, key: string): boolean =>
  new RegExp(`\\b${key}\\b`).test(toJson([expect, select]));

/** Throws if a game's answer says that it is not what the step asked for, and the step does not look at that. */
export function checkAnswer(step: Step, args: JsonObject, result: ShapedResult): void {
  if (!result.fromGame || result.failure) return;
  const answer = result.selections?.[0]?.from ?? result.seen;
  const { until } = isObject(args.arguments) ? args.arguments : {};

  if (until !== undefined && isObject(answer) && answer.matched === false && !asksAbout(step, 'matched')) {
    const message = `"until" never held: ${toJson(until)}. If that is meant, add "expect: {matched: false}".`;
    throw new GabsError('expectation_failed', message, { actual: excerpt(answer) });
  }

  const cut = (step.expect || step.save) && !asksAbout(step, 'truncated') && describeCut(answer);
  if (cut) throw new GabsError('expectation_failed', cut, { actual: excerpt(answer) });
}
