import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { LIMITS, mebibytes } from '../../base/limits.ts';
import { remove } from '../../base/remove.ts';
import { statOrNothing } from '../../launch/plan/programs.ts';
import type { Session } from '../../session/session.ts';
import { formatOf, mapImages } from '../../shape/find-images.ts';

/** File systems stamp files with a clock that lags a little. */
const CLOCK_LAG_MS = 20;
const KEPT_FILES = 100;

interface Extracted {
  value: unknown;
  images: Buffer[];
  warnings: string[];
}

let saved = 0;

/** Writes an image into the game's folder, where only the latest are kept. */
export function saveImage(session: Session, bytes: Buffer): string {
  const folder = join(session.home.folder, 'images');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  for (const old of readdirSync(folder)
    .sort()
    .slice(0, 1 - KEPT_FILES))
    remove(join(folder, old));

  const path = join(folder, `${Date.now()}-${++saved}.${formatOf(bytes)?.replace('jpeg', 'jpg') ?? 'bin'}`);
  writeFileSync(path, bytes);
  return path;
}

/** Takes the images out of a game's result, leaving a short note or a path in their place. */
export function extractImages(
  root: unknown,
  session: Session,
  mode: 'inline' | 'path',
  calledAt: number,
): Extracted {
  const images: Buffer[] = [];
  const warnings: string[] = [];
  const files = new Set<string>();

  const value = mapImages(root, ({ bytes, file }) => {
    if (!bytes) files.add(file);
    if (!bytes || !formatOf(bytes)) return undefined;
    if (mode === 'path') return saveImage(session, bytes);
    images.push(bytes);
    return `(attached image, ${bytes.length} bytes)`;
  });

  for (const file of mode === 'inline' ? files : []) {
    // Merely looking at \\host\share would send the user's Windows credentials to that host.
    if (/^[\\/]{2}/.test(file)) continue;
    const path = isAbsolute(file)
      ? file
      : resolve(session.run?.claim?.current().workingDir ?? session.game().workingDir ?? '.', file);
    const stats = statOrNothing(path);

    // A game may name any file on the machine, so only one that this call has just written is read.
    if (!stats?.isFile() || stats.mtimeMs < calledAt - CLOCK_LAG_MS || stats.mtimeMs > Date.now() + 2000)
      continue;
    const bytes = stats.size <= LIMITS.frameBytes ? readFileSync(path) : undefined;
    if (bytes && formatOf(bytes)) images.push(bytes);
    else
      warnings.push(
        `${file} is not attached: it is ${bytes ? 'not an image' : `larger than ${mebibytes(LIMITS.frameBytes)}`}.`,
      );
  }
  return { value, images, warnings };
}
