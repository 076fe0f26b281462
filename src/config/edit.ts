import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Node } from 'jsonc-parser';
import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { LIMITS, mebibytes } from '../base/limits.ts';
import { removeProperty, setValue } from './jsonc-edits.ts';
import { withFileLock } from './lock.ts';
import { parseConfig } from './parse.ts';
import { foldGameId } from './paths.ts';
import { lacksStopRoute, STOP_ROUTE_ADVICE } from './rules.ts';
import { parseConfigTree } from './syntax.ts';
import { decodeUserFile, readUserFile } from './text-file.ts';
import { writeWhole } from './write.ts';

const NEW_FILE = '{\n  "version": "1.0",\n  "games": {}\n}\n';
const BOM = '\uFEFF';

export function addGame(path: string, id: string, entry: JsonObject, signal: AbortSignal): Promise<void> {
  return editConfig(path, signal, (text, root) => {
    const existing = [...parseConfig(path, text).games.keys()].find(
      (other) => foldGameId(other) === foldGameId(id),
    );
    if (existing !== undefined) {
      throw new GabsError(
        'invalid_argument',
        `The game "${existing}" already exists. Remove it first, or choose another id.`,
      );
    }

    const games = setting(root, 'games');
    const key = keyOf(games) ?? 'games';
    const edited =
      valueIn(games)?.type === 'object'
        ? setValue(text, [key, id], entry)
        : setValue(text, [key], { [id]: entry });

    const { game, error } = parseConfig(path, edited).games.get(id)?.loaded ?? {};
    const fault = error
      ? (error.details.issues as string[]).join(' ')
      : game && lacksStopRoute(game) && STOP_ROUTE_ADVICE;
    if (fault) throw new GabsError('invalid_argument', `The game was not added. ${fault}`);
    return edited;
  });
}

export function removeGame(path: string, id: string, signal: AbortSignal): Promise<void> {
  return editConfig(path, signal, (text, root) => removeProperty(text, gameProperty(root, id)));
}

export function setGameKey(
  path: string,
  id: string,
  key: string,
  value: unknown,
  signal: AbortSignal,
): Promise<void> {
  return editConfig(path, signal, (text, root) => {
    const typedKey = keyOf(setting(valueIn(gameProperty(root, id)), key)) ?? key;
    return setValue(text, [keyOf(setting(root, 'games')) as string, id, typedKey], value);
  });
}

/** Changes the text in place, so comments, unknown keys, layout and the BOM all survive. */
async function editConfig(
  path: string,
  signal: AbortSignal,
  edit: (text: string, root: Node) => string,
): Promise<void> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });

  await withFileLock(path, signal, () => {
    const bytes = existsSync(path) ? readUserFile(path, 'config_invalid') : Buffer.alloc(0);
    const stored = decodeUserFile(path, bytes, 'config_invalid');
    const text = stored.trim() === '' ? NEW_FILE : stored;

    const edited = edit(text, parseConfigTree(path, text));
    parseConfigTree(path, edited);
    if (Buffer.byteLength(edited) > LIMITS.fileBytes) {
      throw new GabsError(
        'too_large',
        `${path} would pass ${mebibytes(LIMITS.fileBytes)}. Remove a game first.`,
      );
    }
    writeWhole(path, bytes.toString('utf8', 0, 3) === BOM ? BOM + edited : edited, { durable: true });
  });
}

const keyOf = (property: Node | undefined): string | undefined => property?.children?.[0]?.value;
const valueIn = (property: Node | undefined): Node | undefined => property?.children?.[1];

function setting(object: Node | undefined, name: string): Node | undefined {
  return object?.children?.find((property) => keyOf(property)?.trim().toLowerCase() === name.toLowerCase());
}

function gameProperty(root: Node, id: string): Node {
  const property = valueIn(setting(root, 'games'))?.children?.find((child) => keyOf(child) === id);
  if (!property) throw new GabsError('game_not_found', `There is no game "${id}". See gabs games list.`);
  return property;
}
