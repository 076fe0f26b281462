import { chmod, copyFile, mkdir, mkdtemp, readdir, realpath, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { GabsError, messageOf } from '../base/errors.ts';
import { log } from '../base/log.ts';
import { statOrNothing } from '../launch/plan/programs.ts';

/** A `${dataDir}` that no earlier launch has touched. */
export interface FreshDataDir {
  path: string;
  /** Call it once the game has ended. It never throws. */
  remove(): Promise<void>;
}

export function assertFixture(fixture: string): void {
  const stats = statOrNothing(fixture);
  if (stats?.isDirectory()) return;
  throw new GabsError(
    'invalid_argument',
    `The fixture ${resolve(fixture)} ${stats ? 'is a file' : 'does not exist'}. Name the folder that holds the game's saves.`,
  );
}

/** A new temporary folder: empty, or a copy of `fixture`. */
export async function freshDataDir(fixture?: string): Promise<FreshDataDir> {
  if (fixture !== undefined) assertFixture(fixture);
  const path = await realpath(await mkdtemp(join(tmpdir(), 'gabs-data-')));
  // On Windows, a game's files stay locked for a moment after it has gone.
  const remove = (): Promise<void> =>
    rm(path, { recursive: true, force: true, maxRetries: 5 }).catch((error: unknown) =>
      log.warn({ path, cause: messageOf(error) }, 'could not remove a data folder'),
    );

  try {
    if (fixture !== undefined) await copyFolder(fixture, path, [path]);
  } catch (error) {
    await remove();
    throw new GabsError('file_error', `The fixture ${fixture} could not be copied: ${messageOf(error)}`);
  }
  return { path, remove };
}

/**
 * Links are followed, since through a copied link the game would write to the original.
 * The copy is writable even where version control keeps the fixture read-only.
 */
async function copyFolder(from: string, to: string, enclosing: string[]): Promise<void> {
  const real = await realpath(from);
  if (enclosing.includes(real)) throw new Error(`${from} leads back into itself. Remove that link.`);

  for (const name of await readdir(from)) {
    const [source, copy] = [join(from, name), join(to, name)];
    const stats = await stat(source);
    if (stats.isDirectory()) {
      await mkdir(copy);
      await copyFolder(source, copy, [...enclosing, real]);
    } else if (stats.isFile()) {
      await copyFile(source, copy);
      await chmod(copy, stats.mode | 0o600);
    }
  }
}
