import type { Stats } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, realpath, rename, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemCode } from '../../base/errors.ts';
import { remove } from '../../base/remove.ts';

/** A file that changed this recently may be half written. */
const QUIET_MS = 200;
const SETTLE_SECONDS = 5;

/** What an engine keeps beside the saves, such as caches, logs and locks, by its path among them. */
export type NotSaves = (string | RegExp)[];

export function isSave(path: string, notSaves: NotSaves): boolean {
  const slashed = path.replaceAll('\\', '/');
  return !notSaves.some((one) => (typeof one === 'string' ? one === slashed : one.test(slashed)));
}

/** Files and folders by their paths. Links are followed, since through a copied link the game would write to the original. */
async function listFolder(root: string, notSaves: NotSaves, copy: string): Promise<Map<string, Stats>> {
  const found = new Map<string, Stats>();
  async function list(folder: string, enclosing: string[]): Promise<void> {
    const real = await realpath(join(root, folder));
    if (enclosing.includes(real))
      throw new Error(`${join(root, folder)} leads back into itself. Remove that link.`);

    for (const entry of await readdir(real, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (!isSave(path, notSaves)) continue;
      const stats = await stat(join(root, path)).catch((error: unknown) => {
        if (!entry.isSymbolicLink() || systemCode(error) !== 'ENOENT') throw error;
        throw new Error(`${join(root, path)} is a link to nothing. Remove that link.`);
      });
      if (stats.isFile() || stats.isDirectory()) found.set(path, stats);
      if (stats.isDirectory()) await list(path, [...enclosing, real]);
    }
  }
  await list('', [await realpath(copy)]);
  return found;
}

/** A folder's own time is left out, since what is no save changes it too. */
const stateOf = (listing: Map<string, Stats>): string =>
  [...listing].map(([path, one]) => (one.isFile() ? `${path} ${one.size} ${one.mtimeMs}` : path)).join('\n');

/** Returns whether `from` stood still meanwhile. */
async function tryCopy(from: string, to: string, notSaves: NotSaves): Promise<boolean> {
  const before = await listFolder(from, notSaves, to);
  let ageMs = QUIET_MS;
  for (const [path, stats] of before) {
    if (stats.isDirectory()) await mkdir(join(to, path));
    else {
      ageMs = Math.min(ageMs, Math.abs(Date.now() - stats.mtimeMs));
      await copySave(join(from, path), join(to, path));
    }
  }
  if (ageMs < QUIET_MS) await sleep(QUIET_MS - ageMs);
  return stateOf(await listFolder(from, notSaves, to)) === stateOf(before);
}

/** The game may be running on `from`, and parts of two moments would be saves that never were. */
export async function copyFolder(from: string, to: string, notSaves: NotSaves = []): Promise<void> {
  await stat(from);
  const deadline = Date.now() + SETTLE_SECONDS * 1000;
  const unlessVanished = (error: unknown): boolean => {
    if (systemCode(error) !== 'ENOENT') throw error;
    return false;
  };
  while (!(await tryCopy(from, to, notSaves).catch(unlessVanished))) {
    if (Date.now() > deadline)
      throw new Error(`they kept changing for ${SETTLE_SECONDS} s. Stop the game that writes them.`);
    for (const name of await readdir(to)) remove(join(to, name));
  }
}

/** A game may take the newest of its saves. The copy is writable even where version control keeps a fixture read-only. */
export async function copySave(source: string, copy: string): Promise<void> {
  const { mode, atime, mtime } = await stat(source);
  await copyFile(source, copy);
  await chmod(copy, mode | 0o600);
  await utimes(copy, atime, mtime);
}

/** Makes `folder` a copy of `from`, or else empty. It is as it was if the copying fails. */
export async function replaceFolder(
  folder: string,
  from: string | undefined,
  notSaves?: NotSaves,
): Promise<void> {
  const draft = `${folder}.new`;
  remove(draft);
  await mkdir(draft, { recursive: true, mode: 0o700 });
  try {
    if (from !== undefined) await copyFolder(from, draft, notSaves);
    remove(folder);
    await rename(draft, folder);
  } finally {
    remove(draft);
  }
}
