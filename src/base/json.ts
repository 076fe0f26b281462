import { GabsError } from './errors.ts';
import { LIMITS } from './limits.ts';

export type JsonObject = Record<string, unknown>;

// An integer beyond 2^53 is a bigint everywhere inside GABS, so JSON is read and written only through this file.

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function jsonBytes(value: unknown): number {
  return Buffer.byteLength(toJson(value) ?? '');
}

/** A copy with every leaf passed through `change`. */
export function mapLeaves(value: unknown, change: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, change));
  if (!isObject(value)) return change(value);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapLeaves(item, change)]));
}

const bigintMark = `\u0000${Math.random()}:`;
const markedBigint = new RegExp(
  `${JSON.stringify(bigintMark).slice(0, -1).replace(/[\\.]/g, '\\$&')}(-?\\d+)"`,
  'g',
);

const withBigints = (value: unknown, indent: number | undefined, prefix: string): string =>
  JSON.stringify(value, (_key, item: unknown) => (typeof item === 'bigint' ? prefix + item : item), indent);

/** Nothing if `value` holds a bigint. Few values do, and a replacer is several times slower. */
function withoutBigints(value: unknown, indent?: number): { json: string } | undefined {
  try {
    return { json: JSON.stringify(value, null, indent) };
  } catch (error) {
    if (error instanceof TypeError) return undefined;
    throw error;
  }
}

/** Half a character makes some clients hang. JSON.stringify escapes only the halves that stand alone. */
const wellFormed = (json: string): string =>
  json?.includes('\\ud')
    ? json.replace(/\\(?:ud[89a-f][0-9a-f]{2}|.)/g, (escaped) => (escaped.length > 2 ? '\uFFFD' : escaped))
    : json;

/** JSON for an agent or a person, whose parser would round a large integer: it becomes a string of its digits. */
export function toJson(value: unknown, indent?: number): string {
  return wellFormed((withoutBigints(value, indent) ?? { json: withBigints(value, indent, '') }).json);
}

/** `toJson`, with the value that it spells, which any library can serialise. */
export function toPlain<T>(value: T): { value: T; json: string } {
  const plain = withoutBigints(value);
  const json = wellFormed(plain ? plain.json : withBigints(value, undefined, ''));
  return { value: plain && json === plain.json ? value : JSON.parse(json), json };
}

/** JSON for a game or a file: a large integer stays a number, digit for digit. */
export function toExactJson(value: unknown, indent?: number): string {
  const plain = withoutBigints(value, indent);
  return plain ? plain.json : withBigints(value, indent, bigintMark).replace(markedBigint, '$1');
}

/** Large integers become bigints. NaN and the infinities, which JSON lacks, become strings. */
export function parseExactJson(text: string): unknown {
  const quoted = mayBeUnsafe.test(text) ? rewrite(text, quoteUnsafeNumber) : text;
  if (quoted === text) return JSON.parse(text);

  return JSON.parse(quoted, (_key, value: unknown) =>
    typeof value === 'string' && value.startsWith(bigintMark)
      ? BigInt(value.slice(bigintMark.length))
      : value,
  );
}

/** Also takes what engines write in place of JSON: `nan`, `inf`, and bare control characters in a string. */
export function parseGameJson(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch {
    return parseExactJson(rewrite(text, spellInFull, escapeControls));
  }
}

const mayBeUnsafe = /(?:^|[:,[\s])-?(?:\d{16}|NaN|Infinity|[\d.]{1,24}[eE]\+?\d{3})/;

function quoteUnsafeNumber(token: string): string {
  if (/^-?\d+$/.test(token))
    return Number.isSafeInteger(Number(token)) ? token : JSON.stringify(bigintMark + token);
  return token.endsWith('NaN') || Math.abs(Number(token)) === Number.POSITIVE_INFINITY ? `"${token}"` : token;
}

const spellInFull = (token: string): string => token.replace(/^-?nan$/, 'NaN').replace(/inf$/, 'Infinity');

const escapeControls = (quoted: string): string =>
  quoted.replace(/[^ -\uffff]/g, (control) => JSON.stringify(control).slice(1, -1));

/**
 * Passes each number, and each string if asked, through a function. A lossless parser would build strings
 * a character at a time, and need gigabytes for a large result.
 */
function rewrite(
  text: string,
  number: (token: string) => string,
  string?: (quoted: string) => string,
): string {
  const tokens = /"|-?(?:\d[\d.eE+-]*|NaN|nan|Infinity|inf)/g;
  let rewritten = '';
  let copied = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const isString = match[0] === '"';
    if (isString) tokens.lastIndex = endOfString(text, tokens.lastIndex);
    const token = text.slice(match.index, tokens.lastIndex);
    const spelt = isString ? (string?.(token) ?? token) : number(token);
    if (spelt === token) continue;
    rewritten += text.slice(copied, match.index) + spelt;
    copied = tokens.lastIndex;
  }
  return rewritten + text.slice(copied);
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

/** The length, at most `longest`, at which `part(length)` fits in `maxBytes` of JSON. */
export function fittingLength(
  part: (length: number) => string,
  maxBytes: number,
  longest: number = maxBytes,
): number {
  let length = Math.max(0, longest);
  while (length > 0 && jsonBytes(part(length)) > maxBytes) length = Math.floor(length * 0.94);
  return length;
}
