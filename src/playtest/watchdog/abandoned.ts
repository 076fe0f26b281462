import { rm } from 'node:fs/promises';
import { sleep } from '../../base/waiting.ts';
import { ConfigStore } from '../../config/store.ts';
import { SESSION_DEFAULTS } from '../../session/host.ts';
import { UNCANCELLED } from '../../session/run-claim.ts';
import { Sessions } from '../../session/sessions.ts';
import { createAgent, TOOL_NAMES } from '../../tools/registry.ts';
import type { Orders } from './watch.ts';

const TRIES = 100;
const PAUSE_MS = 100;

/** Kills the game of a test whose process has died, and no later launch of it. */
export async function endAbandoned({
  configDir,
  gameId,
  worker,
  leftovers,
  pid,
  launchId,
}: Orders): Promise<void> {
  const sessions = new Sessions(new ConfigStore(configDir), {
    ...SESSION_DEFAULTS,
    reservedNames: TOOL_NAMES,
    worker,
    trace: false,
  });
  const agent = createAgent(sessions, { name: 'watchdog' });
  const { home } = sessions.of(gameId);
  const isLeft = (): boolean => {
    const claim = home.claims.read();
    return claim !== undefined && (claim.launchId === launchId || claim.ownerPid === pid);
  };

  // A pipe closes a moment before its process has gone, and until then that process holds the game.
  for (let tries = 0; tries < TRIES && isLeft(); tries++) {
    await agent.call('games_kill', { gameId });
    if (isLeft()) await sleep(PAUSE_MS, UNCANCELLED);
  }
  await sessions.leave();
  for (const path of leftovers) await rm(path, { recursive: true, force: true, maxRetries: 5 });
}
