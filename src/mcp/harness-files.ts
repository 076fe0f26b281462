import { basename, extname, resolve } from 'node:path';
import { stringify } from 'yaml';
import { GabsError } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import { cleanPath } from '../config/paths.ts';
import { decodeUserFile, readUserFile } from '../config/text-file.ts';
import { readYamlFile } from '../config/yaml-file.ts';

// Two files of GoMud's playtest harness. Both are prose for the agent, so every part of them is passed on.

const PROFILE_KEYS = ['engine', 'commands', 'setup_commands', 'world', 'mechanics', 'notes'];

/** A role prompt in Markdown. The harness names a personality after its file. */
export function loadPersonality(typedPath: string): { name: string; text: string } {
  const path = resolve(cleanPath(typedPath));
  // Its whole text goes to the model, so a key or a config must not pass for one.
  if (!/^\.(md|markdown)$/i.test(extname(path)))
    throw new GabsError(
      'invalid_argument',
      `${path} is not a personality, which is a Markdown file. Name it *.md.`,
    );
  const text = decodeUserFile(path, readUserFile(path, 'invalid_argument'), 'invalid_argument')
    .replace(/\r\n?/g, '\n')
    .trim();
  if (text === '')
    throw new GabsError(
      'invalid_argument',
      `${path} is empty. A personality describes its Role and Playstyle.`,
    );
  return { name: basename(path, extname(path)), text };
}

/** A game's commands, world and mechanics, as YAML without the comments that were meant for its author. */
export function loadEngineProfile(typedPath: string): string {
  const path = resolve(cleanPath(typedPath));
  const { value } = readYamlFile(path, 'invalid_argument');
  const keys = isObject(value) ? Object.keys(value).map((key) => key.toLowerCase()) : [];

  // A goals file has notes too, and the harness's file of targets holds passwords.
  if (!keys.some((key) => key !== 'notes' && PROFILE_KEYS.includes(key)))
    throw new GabsError(
      'invalid_argument',
      `${path} is not an engine profile, which has ${PROFILE_KEYS.join(', ')}.`,
    );
  return stringify(value, { lineWidth: 0 }).trimEnd();
}
