import { resolve } from 'node:path';
import { GabsError, nextAction } from '../../base/errors.ts';
import { type Game, isStoreMode } from '../../config/schema.ts';
import type { Platform, ProcessInfo } from '../../os/platform.ts';
import { canonical, looksLikePath } from '../plan/programs.ts';
import { ancestorsOf, select } from './process-tree.ts';

export interface OutsideQuery {
  name: string | undefined;
  /** Any process of that name counts, as in the store modes. */
  anyMatch: boolean;
  executable?: string;
  workingDir?: string;
}

/** Copies of the game that this launch did not start. They are reported, and stopped only by their pid. */
export async function findOutsideInstances(
  query: OutsideQuery,
  platform: Platform,
  signal: AbortSignal,
): Promise<ProcessInfo[]> {
  const { name, anyMatch, executable, workingDir } = query;
  if (!name) return [];

  const table = await platform.list(signal);
  const ours = ancestorsOf(process.pid, table).map(({ pid }) => pid);

  const same = (a: string | undefined, b: string | undefined): boolean =>
    a !== undefined && b !== undefined && canonical(a, platform) === canonical(b, platform);

  return select(
    table.filter((entry) => ![process.pid, ...ours].includes(entry.pid) && platform.isNamed(entry, name)),
    async (process) => {
      if (anyMatch) return true;
      const { programs, cwd } = await platform.details(process, signal);
      return same(cwd, workingDir) || programs.some((program) => same(program, executable));
    },
  );
}

/** Copies of the configured game that GABS did not start. */
export function outsideInstancesOf(
  game: Game,
  workingDir: string | undefined,
  platform: Platform,
  signal: AbortSignal,
): Promise<ProcessInfo[]> {
  const query = {
    name: game.stopProcessName,
    anyMatch: isStoreMode(game.launchMode),
    executable: looksLikePath(game.target) ? resolve(workingDir ?? '.', game.target) : undefined,
    workingDir,
  };
  return findOutsideInstances(query, platform, signal);
}

export function outsideInstanceError(gameId: string, instances: ProcessInfo[]): GabsError {
  return new GabsError(
    'external_instance_detected',
    `A copy of "${gameId}" that GABS did not start is running (pid ${instances.map(({ pid }) => pid).join(', ')}). Close it, or stop it by its pid.`,
    { gameId, candidates: instances.map(({ pid, name }) => ({ pid, name })) },
    instances
      .slice(0, 3)
      .map(({ pid }) => nextAction('games_stop', gameId, 'Stop it, if the user does not need it', { pid })),
  );
}
