import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from './write.ts';

export const slug = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 50)
    .replace(/^-|-$/g, '');

/** A path for a new file, numbered rather than that of an earlier one. */
export function freePath(folder: string, stem: string, extension: string): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  let path = join(folder, stem + extension);
  for (let copy = 2; existsSync(path); copy++) path = join(folder, `${stem}-${copy}${extension}`);
  return path;
}

export function writeNewFile(folder: string, stem: string, extension: string, text: string): string {
  const path = freePath(folder, stem, extension);
  writeWhole(path, text);
  return path;
}
