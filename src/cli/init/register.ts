import { realpathSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { hasAbility } from '../../config/bridge-types.ts';
import { addGame, setGameKey } from '../../config/edit.ts';
import { foldGameId, gameIdProblem } from '../../config/paths.ts';
import type { Game } from '../../config/schema.ts';
import type { ConfigStore } from '../../config/store.ts';
import { statOrNothing } from '../../launch/plan/programs.ts';
import type { Found } from './recognise.ts';

export const hasOwnWindow = (engine: Found['engine']): boolean =>
  !engine || hasAbility({ bridge: engine }, 'window');

export function entryFor(
  { name, target, args, engine, project, keys, workingDir }: Found,
  hasWindows: boolean,
): JsonObject {
  return {
    name,
    target,
    ...(args.length > 0 && { args }),
    ...(workingDir && { workingDir }),
    bridge: engine ? { type: engine.type, ...(project && { project }), ...keys } : { type: 'none' },
    ...(hasOwnWindow(engine) && hasWindows && { window: true, display: 'auto' }),
  };
}

const real = (path: string): string => (statOrNothing(path) ? realpathSync.native(path) : path);

/** An entry that the user has since added to is still that game. */
function isSameGame(game: Game, { project, keys, target, args, workingDir = '.' }: Found): boolean {
  if (keys?.url || game.bridge?.url) return keys?.url === game.bridge?.url;
  if (project) return game.bridge?.project !== undefined && real(game.bridge.project) === real(project);
  const runs = [game.target, resolve(game.workingDir ?? workingDir, game.target)].some(
    (path) => real(path) === real(target),
  );
  const isCalled = game.target === basename(target);
  return (
    !game.bridge?.project && (runs || isCalled) && isDeepStrictEqual(game.args.slice(0, args.length), args)
  );
}

function idFrom(name: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return words.join('-').slice(0, 32).replace(/-$/, '') || 'game';
}

export interface Registered {
  gameId: string;
  change: 'added' | 'updated' | 'none';
}

/** Adds the game unless the config has it. Another game's entry is never touched. */
export async function register(
  config: ConfigStore,
  found: Found,
  { entry, id, newTarget }: { entry: JsonObject; id?: string; newTarget?: boolean },
  signal: AbortSignal,
): Promise<Registered> {
  const problem = id === undefined ? undefined : gameIdProblem(id);
  if (problem) throw new GabsError('invalid_argument', problem);
  const { games, error } = config.current();
  if (error) throw error;

  const holder = (wanted: string) =>
    [...games.values()].find((other) => foldGameId(other.id) === foldGameId(wanted));
  const candidates = id === undefined ? [...games.values()] : [holder(id)];
  const same = candidates.find((other) => other?.loaded.game && isSameGame(other.loaded.game, found));
  if (same) {
    const isMoved = newTarget && found.engine && same.loaded.game?.target !== entry.target;
    if (isMoved) await setGameKey(config.path, same.id, 'target', entry.target, signal);
    return { gameId: same.id, change: isMoved ? 'updated' : 'none' };
  }
  if (id !== undefined && holder(id))
    throw new GabsError(
      'invalid_argument',
      `"${id}" is another game in ${config.path}. Choose another --id.`,
    );

  const stem = idFrom(found.name);
  let gameId = id ?? stem;
  for (let count = 2; holder(gameId); count++) gameId = `${stem}-${count}`;
  await addGame(config.path, gameId, { id: gameId, launchMode: 'DirectPath', ...entry }, signal);
  return { gameId, change: 'added' };
}
