import { readFile, stat } from 'node:fs/promises';
import { parseKey } from './keys.ts';

const MAX_FILES = 1000;
/** Godot's constants, and the quoted words of a Lua line that speaks of keys. */
const KEY_CONSTANT = /\bKEY_([A-Z0-9]+)\b/g;
const QUOTED_WORD = /["'](\w{1,10})["']/g;

function canonical(word: string): string[] {
  try {
    return [parseKey(word.toLowerCase()).name];
  } catch {
    return [];
  }
}

/** The keys that a project's scripts mention. A game hears of every key, so only its source says which ones matter. */
export async function projectKeys(project: string | undefined): Promise<string[]> {
  if (!project || !(await stat(project).catch(() => undefined))?.isDirectory()) return [];
  const { glob } = await import('tinyglobby');
  const files = await glob('**/*.{lua,gd}', {
    cwd: project,
    absolute: true,
    ignore: ['addons/**'],
    followSymbolicLinks: false,
  });

  const words = new Set<string>();
  for (const file of files.sort().slice(0, MAX_FILES)) {
    const source = await readFile(file, 'utf8').catch(() => '');
    const lines = source.split('\n').filter((line) => /key|isDown|scancode|\bk ?==/i.test(line));
    const pattern = file.endsWith('.gd') ? KEY_CONSTANT : QUOTED_WORD;
    for (const [, word = ''] of lines.join('\n').matchAll(pattern)) words.add(word);
  }
  return [...new Set([...words].flatMap(canonical))];
}
