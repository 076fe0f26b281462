import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { projectSources } from '../../../config/project-sources.ts';

const SCRIPT = /\.pyw?$/i;
const MOST_BYTES = 1 << 20;
const MOST_FILES = 500;
const IMPORTS_PYGAME = /^[ \t]*(?:import[ \t]+(?:[\w. ]+,[ \t]*)*|from[ \t]+)pygame\b/m;
const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+([\w., \t]+)/gm;
/** The likeliest first. */
const MAIN_NAMES = ['main', '__main__', 'run_game', 'run', 'play', 'start', 'game', 'app'];
const NOT_GAMES = /^(setup|conftest|__init__|test_.*|.*_test)$/;
/** Where repositories keep the game when it is not at the top. */
const SOURCE_FOLDERS = ['src', 'source', 'game', 'code'];

function sizeOf(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean => sizeOf(path) !== undefined;

const stemOf = (path: string): string => basename(path, extname(path));

function sourceOf(path: string): string {
  try {
    return (sizeOf(path) ?? Number.POSITIVE_INFINITY) > MOST_BYTES ? '' : readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

/** Whether the script imports pygame, by itself or through the modules near it. A launcher may add any folder to the path. */
function leadsToPygame(script: string, modules: () => string[]): boolean {
  const reached = new Set([script]);
  for (const file of reached) {
    const source = sourceOf(file).replace(/^\uFEFF/, '');
    if (IMPORTS_PYGAME.test(source)) return true;
    const names = new Set(
      [...source.matchAll(IMPORT)].flatMap(([, from = '', what]) => `${from} ${what}`.split(/\W+/)),
    );
    for (const module of modules())
      if (names.has(stemOf(module) === '__init__' ? basename(dirname(module)) : stemOf(module)))
        reached.add(module);
  }
  return false;
}

function modulesIn(folder: string): () => string[] {
  let found: string[] | undefined;
  return () => (found ??= projectSources(folder, SCRIPT).slice(0, MOST_FILES));
}

function scriptsIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .filter((name) => SCRIPT.test(name) && !NOT_GAMES.test(stemOf(name)))
      .sort()
      .slice(0, MOST_FILES)
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

/** By its name, then by whether it looks as if it were run and not imported. */
function mainScriptIn(folder: string, title: string): string | undefined {
  const names = MAIN_NAMES.toSpliced(2, 0, title.toLowerCase());
  const rank = (script: string): number => {
    const source = sourceOf(script);
    const named = names.indexOf(stemOf(script).toLowerCase());
    const runs = /__name__ *== *["']__main__|^while |^\w+(\(.*\))?\.?\w*\(\)/m.test(source);
    return (runs ? 0 : 100) + (named >= 0 ? named : source.includes('set_mode') ? 20 : 30);
  };
  const modules = modulesIn(folder);
  return scriptsIn(folder)
    .map((script) => ({ script, rank: rank(script) }))
    .sort((a, b) => a.rank - b.rank)
    .find(({ script }) => leadsToPygame(script, modules))?.script;
}

/** Takes a script, a game's folder, or a repository with the game one folder down. */
export function recognisePygame(given: string): { project: string; name: string } | undefined {
  const path = resolve(given);
  if (isFile(path)) {
    const isPython = SCRIPT.test(path) || /^#!.*python/.test(sourceOf(path));
    if (!isPython || !leadsToPygame(path, modulesIn(dirname(path)))) return undefined;
    return {
      project: path,
      name: MAIN_NAMES.includes(stemOf(path)) ? basename(dirname(path)) : stemOf(path),
    };
  }
  const name = basename(path);
  for (const folder of ['', ...SOURCE_FOLDERS, name.replaceAll('-', '_')]) {
    const project = mainScriptIn(join(path, folder), name);
    if (project) return { project, name };
  }
  return undefined;
}
