import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { GabsError } from '../base/errors.ts';
import { didYouMean } from '../base/suggest.ts';
import { slug } from '../config/new-file.ts';
import { cleanPath, gameFolder } from '../config/paths.ts';

const MOST_LISTED = 20;

const folderOf = (configDir: string, gameId: string): string =>
  join(gameFolder(configDir, gameId), '.checkpoints');

export const isScenarioPath = (text: string): boolean => /\.ya?ml$/i.test(cleanPath(text));

export const checkpointPath = (configDir: string, gameId: string, name: string): string =>
  join(folderOf(configDir, gameId), `${slug(name)}.yaml`);

/** The scenario file that a checkpoint's name, or a path, stands for. */
export function findCheckpoint(configDir: string, gameId: string, name: string): string {
  const path = isScenarioPath(name) ? resolve(cleanPath(name)) : checkpointPath(configDir, gameId, name);
  if (existsSync(path)) return path;
  if (isScenarioPath(name)) throw new GabsError('invalid_argument', `There is no scenario file ${path}.`);

  const folder = folderOf(configDir, gameId);
  const names = (existsSync(folder) ? readdirSync(folder) : []).flatMap(
    (file) => /^(.+)\.yaml$/.exec(file)?.[1] ?? [],
  );
  const candidates = names.slice(0, MOST_LISTED);
  const advice =
    didYouMean(slug(name), names) ||
    (names.length > 0
      ? ` It has ${candidates.join(', ')}.`
      : ' Make one with games_playtest and the action "checkpoint".');
  throw new GabsError('invalid_argument', `Game "${gameId}" has no checkpoint "${name}".${advice}`, {
    candidates,
  });
}
