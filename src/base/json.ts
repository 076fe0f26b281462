import { GabsError } from './errors.ts';
import { LIMITS } from './limits.ts';

export type JsonObject = Record<string, unknown>;

// An integer beyond 2^53 is a bigint inside GABS. Whoever serialises one for an agent gets its exact digits.
Object.defineProperty(BigInt.prototype, 'toJSON', {
  configurable: true,
  value(this: bigint): string {
    return this.toString();
  },
});

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value) ?? '');
}

/** A copy with every leaf passed through `change`. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (!isObject(value)) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)]));
}

/** Parses what a game sent. Numbers that a double cannot hold become strings, so nothing is rounded. */
export function parseGameJson(text: string): unknown {
  return JSON.parse(quoteUnsafeNumbers(text, (token) => token));
}

const bigintMark = `\u0000${Math.random()}:`;

/** Parses what an agent sent. Integers beyond 2^53 become bigints, so they reach the game as bare digits. */
export function parseExactJson(text: string): unknown {
  const quoted = quoteUnsafeNumbers(text, (token) => (/^-?\d+$/.test(token) ? bigintMark + token : token));
  if (quoted === text) return JSON.parse(text);

  return JSON.parse(quoted, (_key, value: unknown) =>
    typeof value === 'string' && value.startsWith(bigintMark)
      ? BigInt(value.slice(bigintMark.length))
      : value,
  );
}

const mayBeUnsafe = /(?:^|[:,[\s])-?(?:\d{16}|NaN|Infinity|[\d.]{1,24}[eE]\+?\d{3})/;

/**
 * Rewrites the text instead of using a lossless parser, which builds strings a character at a time
 * and needs gigabytes for a large result.
 */
function quoteUnsafeNumbers(text: string, spell: (token: string) => string): string {
  if (!mayBeUnsafe.test(text)) return text;

  const tokens = /"|-?(?:\d[\d.eE+-]*|NaN|Infinity)/g;
  let rewritten = '';
  let copied = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const [token] = match;
    if (token === '"') {
      tokens.lastIndex = endOfString(text, tokens.lastIndex);
    } else if (isUnsafe(token)) {
      rewritten += text.slice(copied, match.index) + JSON.stringify(spell(token));
      copied = tokens.lastIndex;
    }
  }
  return rewritten + text.slice(copied);
}

function isUnsafe(token: string): boolean {
  if (/^-?\d+$/.test(token)) return !Number.isSafeInteger(Number(token));
  return token.endsWith('NaN') || Math.abs(Number(token)) === Number.POSITIVE_INFINITY;
}

function endOfString(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote !== -1; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === '\\') backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
  return text.length;
}

export function nestsTooDeep(value: unknown, allowed: number = LIMITS.nesting): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (allowed === 0) return true;
  return (Array.isArray(value) ? value : Object.values(value)).some((item) =>
    nestsTooDeep(item, allowed - 1),
  );
}

export function assertNesting(value: unknown, what: string): void {
  if (nestsTooDeep(value)) {
    throw new GabsError(
      'too_large',
      `${what} is nested more than ${LIMITS.nesting} levels deep. Flatten it.`,
    );
  }
}

export function jsonPointer(path: readonly PropertyKey[]): string {
  return path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}
