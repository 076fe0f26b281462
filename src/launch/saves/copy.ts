import { chmod, copyFile, mkdir, readdir, realpath, rename, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { remove } from '../../base/remove.ts';

/**
 * Links are followed, since through a copied link the game would write to the original.
 * The copy is writable even where version control keeps the fixture read-only.
 */
export async function copyFolder(from: string, to: string, enclosing: string[] = [to]): Promise<void> {
  const real = await realpath(from);
  if (enclosing.includes(real)) throw new Error(`${from} leads back into itself. Remove that link.`);

  for (const name of await readdir(from)) {
    const [source, copy] = [join(from, name), join(to, name)];
    const stats = await stat(source);
    if (stats.isDirectory()) {
      await mkdir(copy);
      await copyFolder(source, copy, [...enclosing, real]);
    } else if (stats.isFile()) await copySave(source, copy);
  }
}

/** A game may take the newest of its saves. */
export async function copySave(source: string, copy: string): Promise<void> {
  const { mode, atime, mtime } = await stat(source);
  await copyFile(source, copy);
  await chmod(copy, mode | 0o600);
  await utimes(copy, atime, mtime);
}

/** Makes `folder` a copy of `from`, or else empty. It is as it was if the copying fails. */
export async function replaceFolder(folder: string, from: string | undefined): Promise<void> {
  const draft = `${folder}.new`;
  remove(draft);
  await mkdir(draft, { recursive: true, mode: 0o700 });
  try {
    if (from !== undefined) await copyFolder(from, draft, [await realpath(draft)]);
    remove(folder);
    await rename(draft, folder);
  } finally {
    remove(draft);
  }
}
