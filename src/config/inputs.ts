import { createRequire } from 'node:module';
import type { RE2JS } from 're2js';
import type { LaunchInput } from './schema.ts';

export const DEFAULT_MAX_LENGTH = 1024;

/** Go GABS's patterns are RE2, which RegExp reads differently. Few configs have one, so it loads on first use. */
export function compilePattern(pattern: string): RE2JS {
  const library: { RE2JS: typeof RE2JS } = createRequire(import.meta.url)('re2js');
  return library.RE2JS.compile(pattern);
}

/** Why `value` is not acceptable for this input, if it is not. Values are never coerced. */
export function inputValueProblem(input: LaunchInput, value: unknown): string | undefined {
  if (input.type === 'boolean') return typeof value === 'boolean' ? undefined : 'must be true or false';

  if (input.type === 'integer') {
    if (typeof value !== 'bigint' && !Number.isSafeInteger(value)) return 'must be an integer';
    const integer = BigInt(value as number);
    if (BigInt.asIntN(64, integer) !== integer) return 'must fit in 64 bits';
    if (input.minimum !== undefined && integer < input.minimum) return `must be at least ${input.minimum}`;
    if (input.maximum !== undefined && integer > input.maximum) return `must be at most ${input.maximum}`;
    return undefined;
  }

  const maxLength = input.maxLength ?? DEFAULT_MAX_LENGTH;
  if (typeof value !== 'string') return 'must be a string';
  if (value.includes('\0')) return 'must not contain NUL';
  if ([...value].length > maxLength) return `must be at most ${maxLength} characters long`;
  if (input.enum?.length && !input.enum.includes(value)) return `must be one of ${input.enum.join(', ')}`;
  if (input.pattern && !compilePattern(input.pattern).matches(value)) return `must match ${input.pattern}`;
  return undefined;
}
