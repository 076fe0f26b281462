import { GabsError } from '../base/errors.ts';
import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { mask } from '../base/secrets.ts';
import type { ShapedResult } from '../calls/tool.ts';
import { preview } from '../shape/cap.ts';
import { compileCondition, examineSelection, expectsNull, explainFailure } from '../shape/expression.ts';
import { findMismatch } from '../shape/match.ts';
import type { Expectation } from './grammar.ts';

/** Anything longer stands in `expected` or `actual` alone, so that it is quoted once. */
const QUOTED_CHARACTERS = 100;
const EXPLAINED_MS = 400;

/** Masked before it is cut, which could otherwise halve a secret. */
export const excerpt = (value: unknown): unknown => preview(mask(value));

const isLong = (value: unknown): boolean => (toJson(value) ?? '').length > QUOTED_CHARACTERS;

function quote(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (!isLong(value)) return toJson(value);
  return typeof value === 'string' ? `a text of ${value.length} characters` : 'a large value';
}

/** The whole result, unless that would be cut and might lose what the message could not quote. */
function actualOf(seen: unknown, found: unknown): unknown {
  const whole = excerpt(seen);
  return isLong(found) && typeof whole === 'string' ? excerpt(found) : whole;
}

function checkMatch(expected: JsonObject, seen: unknown): void {
  const mismatch = findMismatch(expected, isObject(seen) ? seen : { value: seen });
  if (!mismatch) return;
  throw new GabsError(
    'expectation_failed',
    `Expected ${quote(mismatch.expected)} at ${mismatch.path}, but found ${quote(mismatch.actual)}.`,
    { path: mismatch.path, expected: excerpt(expected), actual: actualOf(seen, mismatch.actual) },
  );
}

function checkCondition(source: string, seen: unknown): string[] {
  const startedAt = performance.now();
  const { holds, flaw, warnings } = compileCondition(source)(seen);
  if (holds) return warnings;

  // Explaining it evaluates it again, which a slow one would make others wait for.
  const isSlow = performance.now() - startedAt > EXPLAINED_MS;
  const { part, actual } = flaw || isSlow ? {} : explainFailure(source, seen);
  const found = actual === null ? 'null or no such field' : quote(actual);
  const named = (text: string, otherwise: string): string =>
    text.length > 2 * QUOTED_CHARACTERS ? otherwise : text;
  let outcome = actual === undefined ? '.' : `, but found ${found}.`;
  if (part)
    outcome = `, but ${named(part, 'a part of it')} does not hold${actual === undefined ? '' : `: found ${found}`}.`;

  const message = [`Expected ${named(source, 'the condition to hold')}${outcome}`, flaw?.message ?? []]
    .flat()
    .join(' ');
  throw new GabsError('expectation_failed', message, {
    expected: excerpt(source),
    actual: actualOf(seen, actual),
  });
}

/** Throws unless it holds. Returns warnings. The references in it are filled in already. */
export function checkExpectation(expectation: Expectation, seen: unknown): string[] {
  if (typeof expectation === 'string') return checkCondition(expectation, seen);
  checkMatch(expectation, seen);
  return [];
}

/** A `select` with a misspelt field gives null, of which almost any `!=` is true. Returns warnings. */
export function checkSelections({ selections = [] }: ShapedResult, expectations: Expectation[]): string[] {
  const meansNull = expectations.some((one) =>
    typeof one === 'string' ? expectsNull(one) : one.value === null,
  );
  return selections.flatMap(({ source, from }) => {
    const { flaw, warnings } = examineSelection(source, from, meansNull);
    if (!flaw) return warnings;
    throw new GabsError('expectation_failed', `The selection ${source} cannot be checked. ${flaw.message}`, {
      actual: excerpt(from),
    });
  });
}
