import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { digestOf, isDigestOf, type SecretDigest } from '../base/secret-digests.ts';
import { rememberDigests, rememberSecret } from '../base/secrets.ts';
import { readAdvisory, writeAdvisory } from './record.ts';

const MOST_KEPT = 64;

const schema = z.array(
  z.object({ length: z.int().min(1), sieve: z.int(), salt: z.string(), hash: z.string() }),
);
const pathOf = (folder: string): string => join(folder, 'secret-digests.json');

const readDigests = (folder: string): SecretDigest[] =>
  (existsSync(pathOf(folder)) && readAdvisory(pathOf(folder), schema)) || [];

/** Before a secret is typed into a game, which may print it: has this process and every other mask it. */
export function noteTypedSecret(folder: string, secret: string): void {
  rememberSecret(secret);
  const digests = readDigests(folder);
  if (secret.trim() && !digests.some((digest) => isDigestOf(digest, secret)))
    writeAdvisory(pathOf(folder), [...digests, digestOf(secret)].slice(-MOST_KEPT));
}

/** Before a game's output is read. */
export const recallTypedSecrets = (folder: string): void => rememberDigests(readDigests(folder));
