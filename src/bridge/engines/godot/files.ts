import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from './settings.ts';

export interface ProjectFiles {
  /** Every file that Godot sees, by its path after `res://`. */
  paths: Set<string>;
  /** The text of those that are GDScript or C#. */
  scripts: Map<string, string>;
}

/** Leaves out what Godot does: hidden entries, folders with a .gdignore, and other projects. */
export function readProjectFiles(project: string): ProjectFiles {
  const files: ProjectFiles = { paths: new Set(), scripts: new Map() };
  const linked = new Set([realpathSync(project)]);

  const isFolderLink = (link: string): boolean => {
    if (!statSync(link, { throwIfNoEntry: false })?.isDirectory()) return false;
    const target = realpathSync(link);
    return !linked.has(target) && Boolean(linked.add(target));
  };

  const read = (folder: string): void => {
    const entries = readdirSync(join(project, folder), { withFileTypes: true });
    if (folder && entries.some(({ name }) => name === '.gdignore' || name === 'project.godot')) return;

    for (const entry of entries.filter(({ name }) => !name.startsWith('.'))) {
      const path = folder + entry.name;
      if (entry.isDirectory() || (entry.isSymbolicLink() && isFolderLink(join(project, path)))) {
        read(`${path}/`);
      } else {
        files.paths.add(path);
        if (/\.(gd|cs)$/.test(path)) files.scripts.set(path, textOf(join(project, path)));
      }
    }
  };
  read('');
  return files;
}
