import { mapLeaves, toJson } from '../../base/json.ts';
import { MASK, rememberSecret, replaceSecrets } from '../../base/secrets.ts';
import { straightQuotes } from './charset.ts';

// A MUD echoes what is typed, so passwords are masked as its text comes in. Any other secret, such as a
// scenario's ${env.NAME}, has to stay for the checks to see, and is masked where it is reported.

const spellings = new Set<string>();

export function rememberPassword(password: string | undefined): void {
  if (!password?.trim()) return;
  for (const spelling of [password, straightQuotes(password)]) {
    rememberSecret(spelling);
    spellings.add(spelling).add(toJson(spelling).slice(1, -1));
  }
}

export const hidePasswords = (text: string): string =>
  replaceSecrets(text, (secret) =>
    [...spellings].some((password) => secret.includes(password)) ? MASK : secret,
  );

export const withoutPasswords = (value: unknown): unknown =>
  mapLeaves(value, (leaf) => (typeof leaf === 'string' ? hidePasswords(leaf) : leaf));
