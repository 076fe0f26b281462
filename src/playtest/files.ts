import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { cleanPath } from '../config/paths.ts';
import { statOrNothing } from '../launch/plan/programs.ts';
import type { FileProblem } from '../steps/scenario.ts';

const WILDCARD = /[*?[{]/;

const isFolder = (path: string): boolean => statOrNothing(path)?.isDirectory() ?? false;
const mayHoldScenarios = (path: string): boolean => /\.ya?ml$/i.test(path) || isFolder(path);

/** Windows shells leave wildcards to the program, and spell them with backslashes. */
async function expand(pattern: string): Promise<string[]> {
  const parts = pattern.split(/[\\/]/);
  const first = parts.findIndex((part) => WILDCARD.test(part));
  if (first === -1) return [];

  // The folders before the first wildcard are no pattern, though they may be called "Program Files (x86)".
  const base =
    parts
      .slice(0, first)
      .map((part) => `${part}/`)
      .join('') || '.';
  const { glob } = await import('tinyglobby');
  const rest = parts.slice(first).filter(Boolean).join('/');
  // The second pattern takes in the folders that the first matches, linked ones too.
  const found = await glob([rest, `${rest}/**`], {
    cwd: base,
    caseSensitiveMatch: false,
    expandDirectories: false,
    ignore: ['**/node_modules/**'],
  });
  return found
    .sort()
    .map((path) => join(base, path))
    .filter(mayHoldScenarios);
}

/** The files that `paths` name, in a fixed order and each once, however many links lead to it. */
export async function findScenarioFiles(
  paths: string[],
): Promise<{ files: string[]; problems: FileProblem[] }> {
  const files: string[] = [];
  const problems: FileProblem[] = [];
  const visited = new Set<string>();

  const add = (path: string): void => {
    if (!statOrNothing(path)) {
      const message = WILDCARD.test(path) ? 'No scenario matches this.' : 'There is no such file or folder.';
      problems.push({ file: path, line: 1, message });
      return;
    }
    const real = realpathSync(path);
    if (visited.has(real)) return;
    visited.add(real);

    if (!isFolder(path)) return void files.push(path);
    const names = readdirSync(path).filter((name) => !name.startsWith('.') && name !== 'node_modules');
    for (const entry of names.sort().map((name) => join(path, name))) if (mayHoldScenarios(entry)) add(entry);
  };

  for (const path of paths.map(cleanPath)) {
    const matches = statOrNothing(path) ? [] : await expand(path);
    for (const match of matches.length > 0 ? matches : [path]) add(match);
  }
  return { files, problems };
}
