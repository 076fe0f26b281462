import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Godot's paths have forward slashes on every system. */
export const forGodot = (path: string): string => path.replaceAll('\\', '/');

/** The text of one of Godot's own files, or '' if there is none. */
export const textOf = (file: string): string =>
  existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '';

/**
 * The one-line values of a file such as project.godot, by `section/key`, with strings unquoted.
 * That is all that GABS reads of them.
 */
export function parseSettings(text: string): Map<string, string> {
  const settings = new Map<string, string>();
  let section = '';
  for (const line of text.split('\n').map((each) => each.trim())) {
    const heading = /^\[([\w.]+)\]$/.exec(line);
    const [, key, quoted, bare] = /^([\w./]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/.exec(line) ?? [];
    if (heading) section = `${heading[1]}/`;
    else if (key) settings.set(section + key, quoted?.replace(/\\(.)/g, '$1') ?? bare?.trim() ?? '');
  }
  return settings;
}

export function readSettings(project: string): Map<string, string> {
  const files = ['project.godot', 'override.cfg'];
  return new Map(files.flatMap((file) => [...parseSettings(textOf(join(project, file)))]));
}
