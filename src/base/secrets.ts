import { mapLeaves } from './json.ts';

export const MASK = '***';

/** Launch tokens pile up in a long-lived server, so only the latest are kept. Passwords are never forgotten. */
const KEPT_TOKENS = 64;

const secrets = new Map<string, string | undefined>();
const tokens = new Set<string>();
let pattern: RegExp | undefined;

/** From now on `value` is masked in all that GABS reports. `envName` lets an exported scenario refer to it. */
export function rememberSecret(value: string | undefined, envName?: string): void {
  if (!value?.trim()) return;
  if (!secrets.has(value)) pattern = undefined;
  secrets.set(value, envName ?? secrets.get(value));
}

export function rememberToken(token: string): void {
  if (token === '' || tokens.has(token)) return;
  tokens.add(token);
  if (tokens.size > KEPT_TOKENS) tokens.delete(tokens.values().next().value as string);
  pattern = undefined;
}

function secretPattern(): RegExp {
  // Reports quote values as JSON, so that spelling is hidden too.
  const spellings = [...secrets.keys(), ...tokens].flatMap((secret) => [
    secret,
    JSON.stringify(secret).slice(1, -1),
  ]);
  const alternatives = [...new Set(spellings)]
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      // A very short secret is masked only as a whole word, or it would shred every text.
      return secret.length < 4 ? `(?<!\\w)${literal}(?!\\w)` : literal;
    });
  return new RegExp(alternatives.join('|') || '(?!)', 'g');
}

export function replaceSecrets(text: string, replace: (secret: string, envName?: string) => string): string {
  pattern ??= secretPattern();
  return text.replace(pattern, (secret) => replace(secret, secrets.get(secret)));
}

export function maskText(text: string): string {
  return replaceSecrets(text, () => MASK);
}

export function mask<T>(value: T): T {
  return mapLeaves(value, (leaf) => (typeof leaf === 'string' ? maskText(leaf) : leaf)) as T;
}
