import { type Dirent, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const MOST_ENTRIES = 50_000;
const NOT_SOURCES = /^(\.|(node_modules|venv|env|site-packages|__pycache__)$)/;

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !NOT_SOURCES.test(name));
  } catch {
    return [];
  }
}

/** The folder of a project that is named by its main script. An archive is its own. */
export const sourceRoot = (project: string): string =>
  !/\.love$/i.test(project) && statSync(project, { throwIfNoEntry: false })?.isFile()
    ? dirname(project)
    : project;

/** The author's own files whose names match, those near the top first. */
export function projectSources(project: string, names: RegExp): string[] {
  const root = sourceRoot(project);
  const entries = entriesOf(root);
  for (const entry of entries)
    if (entry.isDirectory() && entries.length < MOST_ENTRIES)
      entries.push(...entriesOf(join(entry.parentPath, entry.name)));
  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  return (entries.length > 0 ? files : [project]).filter((path) => names.test(path));
}
