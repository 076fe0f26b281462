// A secret that one GABS process was given must be masked by the next, and yet be in no file. So only a digest is
// stored, and a process learns the secret if it ever meets the text.

import { createHash, randomBytes } from 'node:crypto';

export interface SecretDigest {
  length: number;
  /** A few bits that can be slid along a text, so that `hash` is seldom computed. */
  sieve: number;
  salt: string;
  hash: string;
}

const FACTOR = 16_777_619;
const SIEVE_SHIFT = 22;

const hashOf = (salt: string, text: string): string =>
  createHash('sha256').update(salt).update(text).digest('hex');
const rolled = (sum: number, code: number): number => Math.imul(sum + code, FACTOR);

export function digestOf(secret: string): SecretDigest {
  const salt = randomBytes(16).toString('hex');
  const sum = secret.split('').reduce((before, unit) => rolled(before, unit.charCodeAt(0)), 0);
  return { length: secret.length, sieve: sum >>> SIEVE_SHIFT, salt, hash: hashOf(salt, secret) };
}

export const isDigestOf = ({ salt, hash }: SecretDigest, text: string): boolean =>
  hashOf(salt, text) === hash;

/** The part of `text` that has this digest. */
export function findByDigest(text: string, digest: SecretDigest): string | undefined {
  const { length, sieve } = digest;
  let [sum, oldestWeight] = [0, 1];
  for (let at = 0; at < text.length; at++) {
    if (at < length) oldestWeight = Math.imul(oldestWeight, FACTOR);
    else sum -= Math.imul(text.charCodeAt(at - length), oldestWeight);
    sum = rolled(sum, text.charCodeAt(at));

    const part = at + 1 >= length && sum >>> SIEVE_SHIFT === sieve && text.slice(at + 1 - length, at + 1);
    if (part && isDigestOf(digest, part)) return part;
  }
  return undefined;
}
