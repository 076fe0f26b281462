// What a game was spawned with, in Go GABS's format: salted digests, since any value may be a secret.

import { createHash, randomBytes } from 'node:crypto';
import { realpathSync } from 'node:fs';
import * as z from 'zod';
import type { Platform } from '../../os/platform.ts';

const byName = z.record(z.string(), z.string()).optional();

export const contextDigestsSchema = z.looseObject({
  salt: z.string(),
  argvSha256: z.string().optional(),
  cwdSha256: z.string().optional(),
  cwdUnverifiable: z.boolean().optional(),
  managedEnvSha256: byName,
  contextEnvSha256: byName,
  absentEnvNames: z.array(z.string()).optional(),
});

export type ContextDigests = z.infer<typeof contextDigestsSchema>;

export interface SpawnContext {
  file: string;
  args: string[];
  /** Absent where a store chooses the folder. */
  cwd?: string;
  env: Record<string, string>;
  /** The names that the config sets. GABS sets the others in GABS_FORWARD_ENV. */
  configured: string[];
}

export const newSalt = (): string => randomBytes(16).toString('hex');

export const valueDigest = (salt: string, value: string): string =>
  createHash('sha256').update(`${salt}\0${value}`).digest('hex');

export function argvDigest(salt: string, args: string[]): string {
  const hash = createHash('sha256').update(salt);
  for (const word of args) {
    const length = Buffer.alloc(8);
    length.writeBigUInt64BE(BigInt(Buffer.byteLength(word)));
    hash.update(length).update(word);
  }
  return hash.digest('hex');
}

/** Nothing for a folder that is not on this machine. */
export function folderDigest(salt: string, folder: string, { isPosix }: Platform): string | undefined {
  try {
    const real = realpathSync.native(folder);
    return valueDigest(salt, isPosix ? real : real.replaceAll('\\', '/').toLowerCase());
  } catch {
    return undefined;
  }
}

export function digestContext(
  { file, args, cwd, env, configured }: SpawnContext,
  platform: Platform,
): ContextDigests {
  const salt = newSalt();
  const namesIn = (list = ''): string[] => list.split(',').filter(Boolean);
  const digests = (names: string[]): Record<string, string> | undefined =>
    names.length > 0
      ? Object.fromEntries(names.map((name) => [name, valueDigest(salt, env[name] ?? '')]))
      : undefined;
  const forwarded = namesIn(env.GABS_FORWARD_ENV).filter((name) => name in env);
  // Of `cmd /c script.cmd …`, the game gets what follows the script.
  const isBatch = /(^|[\\/])cmd(\.exe)?$/i.test(file) && args[0]?.toLowerCase() === '/c';

  return {
    salt,
    argvSha256: argvDigest(salt, args.slice(isBatch ? 2 : 0)),
    ...(cwd ? { cwdSha256: folderDigest(salt, cwd, platform) } : { cwdUnverifiable: true }),
    managedEnvSha256: digests(forwarded.filter((name) => !configured.includes(name))),
    contextEnvSha256: digests(forwarded.filter((name) => configured.includes(name))),
    absentEnvNames: env.GABS_ABSENT_ENV ? namesIn(env.GABS_ABSENT_ENV) : undefined,
  };
}
