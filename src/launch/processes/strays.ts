import { sep } from 'node:path';
import { isUrlMode } from '../../config/schema.ts';
import type { Platform, ProcessInfo } from '../../os/platform.ts';
import { type Claim, modPortOf } from '../claim/claim.ts';
import { canonical } from '../plan/programs.ts';
import { type Census, isSharedProgram, takeCensus } from './census.ts';
import { ancestorsOf, isAmong, select } from './process-tree.ts';

// Processes that come from a launch but lie outside its tree, while neither a port nor a name has shown the game.

export interface Strays {
  /** Started with the token by a daemon or terminal, as a game is that a wrapper hands over. */
  handedOver: ProcessInfo[];
  /** The other carriers of the token: perhaps a game that is still booting, perhaps a daemon. */
  others: ProcessInfo[];
}

const isUnsettled = (claim: Claim): boolean =>
  !claim.gameKnown && !claim.stopProcessName && !isUrlMode(claim.launchMode);

async function straysIn(census: Census): Promise<Strays> {
  const { table, claim } = census;
  const carriers = await census.carriersAmong(
    table.filter(
      (one) =>
        one.pid !== process.pid &&
        census.isNew(one) &&
        !isSharedProgram(one) &&
        !isAmong(one, claim.sparedProcesses),
    ),
  );

  // An orphan goes to init or to a process above us, which has not chosen to start it.
  const ours = [process.pid, ...ancestorsOf(process.pid, table).map(({ pid }) => pid)];
  const takesOrphans = ({ pid, name }: ProcessInfo): boolean =>
    pid <= 1 || name === 'systemd' || ours.includes(pid);
  const handedOver = carriers.filter(({ pid }) => {
    const [parent] = ancestorsOf(pid, table);
    return parent && !census.isNew(parent) && (isSharedProgram(parent) || !takesOrphans(parent));
  });
  return { handedOver, others: carriers.filter((carrier) => !handedOver.includes(carrier)) };
}

/** They keep a launch from being called ended, and are never signalled. */
export async function findStrays(claim: Claim, platform: Platform, signal: AbortSignal): Promise<Strays> {
  return isUnsettled(claim)
    ? straysIn(await takeCensus(claim, platform, signal))
    : { handedOver: [], others: [] };
}

/** The members of the launch's job that are taken for the game, other than those `placed` already. */
export async function guessFromJob(census: Census, placed: ProcessInfo[]): Promise<ProcessInfo[]> {
  const { claim, platform, signal, inJob } = census;
  if (!claim.job || !isUnsettled(claim)) return [];

  // A job loses its name with its last handle, and the token then stands in for it.
  const members = inJob.length > 0 ? inJob : (await straysIn(census)).others;
  const unplaced = members.filter((member) => !placed.includes(member));
  // What a failed launcher leaves listening on some other port is its daemon.
  const hasFailed = modPortOf(claim) && !claim.handOverDeadline;
  const servers = hasFailed
    ? await platform.listeners(
        unplaced.map(({ pid }) => pid),
        signal,
      )
    : [];
  const candidates = unplaced.filter((member) => !servers.some(({ pid }) => pid === member.pid));
  const folders = (claim.gameFolders ?? []).map((folder) => canonical(folder, platform) + sep);

  const inGameFolder = await select(candidates, async (candidate) => {
    const { programs } = await platform.details(candidate, signal);
    return programs.some((program) =>
      folders.some((folder) => canonical(program, platform).startsWith(folder)),
    );
  });
  if (inGameFolder.length > 0) return inGameFolder;

  // A daemon has no window.
  const shown = platform.withWindows?.(candidates.map(({ pid }) => pid)) ?? [];
  if (shown.length > 0) return candidates.filter(({ pid }) => shown.includes(pid));
  // With a mod, a game that lies elsewhere will show itself by its port.
  return modPortOf(claim) ? candidates.filter(({ ppid }) => ppid === claim.gamePid) : candidates;
}
