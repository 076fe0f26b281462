import {
  accessSync,
  constants,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { split } from 'shlex';
import type { Platform } from '../../os/platform.ts';

export function statOrNothing(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export const looksLikePath = (target: string): boolean => /[\\/]/.test(target);

/** A path in the form in which two can be compared. */
export function canonical(path: string, platform: Platform): string {
  let real = resolve(path);
  try {
    real = realpathSync.native(path);
  } catch {
    // A rebuilt game's old file is gone, and its path is all there is to compare.
  }
  return platform.ignoresCase ? real.toLowerCase() : real;
}

export interface Search {
  cwd: string;
  path: string | undefined;
  platform: Platform;
}

/** A name with a separator is a file relative to `cwd`; a bare one is searched on PATH. */
export function findProgram(name: string, { cwd, path = '', platform }: Search): string | undefined {
  const folders = looksLikePath(name) ? [cwd] : path.split(delimiter).filter(Boolean);

  if (platform.programFormat === 'mach-o' && /\.app\/?$/i.test(name))
    return bundleExecutable(resolve(cwd, name));
  return folders
    .flatMap((folder) => platform.programFiles(name).map((file) => resolve(folder, file)))
    .find(isExecutable);
}

export function executablesIn(folder: string): string[] {
  if (!statOrNothing(folder)?.isDirectory()) return [];
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name))
    .filter(isExecutable);
}

/** The program inside a macOS `.app`. `open` would not pass the environment on. */
export function bundleExecutable(bundle: string): string | undefined {
  const programs = executablesIn(join(bundle, 'Contents', 'MacOS'));
  const plist = join(bundle, 'Contents', 'Info.plist');
  const declared =
    statOrNothing(plist) &&
    /<key>CFBundleExecutable<\/key>\s*<string>([^<]+)</.exec(readFileSync(plist, 'utf8'))?.[1];
  const named = (name: string | undefined): string | undefined =>
    programs.find((program) => basename(program) === name);

  return named(declared) ?? (programs.length === 1 ? programs[0] : named(basename(bundle, '.app')));
}

/** Splits a command line. Throws on an open quote. */
export function splitWords(line: string): string[] {
  // shlex would eat the backslashes of a Windows path, and open a quote in O'Brien.
  const hidden = line.replaceAll('\\', '\uE000').replace(/(?<=\w)'(?=\w)/g, '\uE001');
  return split(hidden).map((word) => word.replaceAll('\uE000', '\\').replaceAll('\uE001', "'"));
}
