import type { ProcessInfo } from '../../os/platform.ts';
import { modPortOf } from '../claim/claim.ts';
import type { Census } from '../processes/census.ts';
import { select } from '../processes/process-tree.ts';

export interface Listening {
  /** The launch's processes that listen on the mod's port. */
  holders: ProcessInfo[];
  /** Those that listen on any port. */
  servers: ProcessInfo[];
}

export async function findListening(
  candidates: ProcessInfo[],
  isOurs: (process: ProcessInfo) => Promise<boolean | undefined>,
  { claim, platform, signal }: Census,
): Promise<Listening> {
  // The cheaper question comes first, so that the other is asked of few processes or of none.
  const asked = platform.readsEnvironmentsCheaply ? await select(candidates, isOurs) : candidates;
  const listeners =
    asked.length > 0
      ? await platform.listeners(
          asked.map(({ pid }) => pid),
          signal,
        )
      : [];
  const servers = await select(
    asked.filter((process) => listeners.some(({ pid }) => pid === process.pid)),
    isOurs,
  );

  const holds = (process: ProcessInfo): boolean =>
    listeners.some(({ pid, port }) => pid === process.pid && port === modPortOf(claim));
  return { holders: servers.filter(holds), servers };
}
