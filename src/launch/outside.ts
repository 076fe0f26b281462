import { resolve } from 'node:path';
import { GabsError, nextAction } from '../base/errors.ts';
import { type Game, isStoreMode } from '../config/schema.ts';
import type { Platform, ProcessInfo } from '../os/platform.ts';
import { findOutsideInstances } from './members.ts';
import { looksLikePath } from './programs.ts';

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
