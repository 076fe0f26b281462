import { mapLeaves, toExactJson } from '../base/json.ts';
import { mask, maskResult, maskText, replaceSecrets } from '../base/secrets.ts';
import type { TraceRecord } from './trace-format.ts';

/** A step that is cut cannot be replayed, so it gets more room than what is only looked at. */
const STEP_CHARACTERS = 4 * 1024 * 1024;

/** GABS's own words, which a secret that happens to be one must not rewrite. */
const OWN_KEYS = new Set(['type', 'id', 'at', 'ms', 'tool', 'status', 'kind', 'cut', 'pictures', 'signal']);

const unnamedSecrets = new Map<string, string>();

/** An export renumbers these. The pid keeps two writers' secrets apart. */
function variableFor(secret: string, envName: string | undefined): string {
  if (!envName && !unnamedSecrets.has(secret))
    unnamedSecrets.set(secret, `GABS_SECRET_${process.pid}_${unnamedSecrets.size}`);
  return `\${env.${envName ?? unnamedSecrets.get(secret)}}`;
}

/** The secret that this process has put a variable for, or else the environment's value. */
export const valueOfVariable = (name: string): string | undefined =>
  [...unnamedSecrets].find(([, variable]) => variable === name)?.[0] ?? process.env[name];

/** A step with a variable in place of each secret, so that it can be stored and still be replayed. */
export function withoutSecrets(step: object): object {
  const hide = (leaf: unknown): unknown =>
    typeof leaf === 'string' ? replaceSecrets(leaf, variableFor) : leaf;
  return Object.fromEntries(
    Object.entries(step).map(([key, value]) => [key, key === 'tool' ? value : mapLeaves(value, hide)]),
  );
}

function hideSecrets(key: string, value: unknown): unknown {
  if (OWN_KEYS.has(key)) return value;
  if (key === 'step') return withoutSecrets(value as object);
  return key === 'failure' ? maskResult(value) : mask(value);
}

/** A record as one line: masked, and with no value longer than `maxCharacters`. */
export function toLine(record: TraceRecord, maxCharacters: number): string {
  // Nearly every record is short and holds no secret, and one look at its text shows that.
  const plain = toExactJson(record);
  const isClean = !plain.includes('\\') && maskText(plain) === plain;
  if (isClean && plain.length <= maxCharacters) return plain;

  const cut = new Set(record.cut);
  const members = Object.entries(record).flatMap(([key, value]) => {
    if (value === undefined || key === 'cut') return [];
    const json = toExactJson(isClean ? value : hideSecrets(key, value));
    const room = key === 'step' ? STEP_CHARACTERS : maxCharacters;
    // Whoever makes these keeps them short, since a reader relies on their shape.
    if (json.length <= room || ['lines', 'failure', 'pictures', 'warnings'].includes(key))
      return `"${key}":${json}`;

    const text = cut.has(key) ? (JSON.parse(json) as string) : json;
    cut.add(key);
    return `"${key}":${toExactJson(text.slice(0, maxCharacters).replace(/[\uD800-\uDBFF]$/, ''))}`;
  });
  return `{${members.join(',')}${cut.size > 0 ? `,"cut":${toExactJson([...cut])}` : ''}}`;
}
