import { isStoreMode } from '../../config/schema.ts';
import { type ProcessInfo, UNKNOWN_START } from '../../os/platform.ts';
import { workloadPid } from '../claim/claim.ts';
import type { Census } from './census.ts';
import { isAmong, select } from './process-tree.ts';

/** How long after a launch an unwatched wrapper's orphan is believed; later its pid may have been reused. */
const ORPHAN_WINDOW_MS = 60_000;

export interface Lineage {
  /** The process that was spawned, while it lives. */
  root?: ProcessInfo;
  /** Those that the claim names. */
  tracked: ProcessInfo[];
  /** The root, and what provably comes from it though no chain of parents may lead there. */
  seeds: ProcessInfo[];
  /** Set if we created this group and it is provably still ours. */
  group?: number;
}

/** `justExited` says that we have this moment seen the launched process end, so its pid cannot have been reused. */
export async function traceLineage(census: Census, justExited: boolean): Promise<Lineage> {
  const { claim, table, platform } = census;
  const holder = table.find(({ pid }) => pid === workloadPid(claim));
  const root = isRoot(holder, census) ? holder : undefined;
  const tracked = table.filter((process) => isAmong(process, claim.trackedProcesses));

  // A group outlives its leader, but once empty its number can go to a stranger.
  const grouped = claim.processGroup ? table.filter(({ group }) => group === claim.processGroup) : [];
  // Where start times are inexact, the system also hides many a program's environment.
  const provesGroup = async (member: ProcessInfo): Promise<boolean> =>
    tracked.includes(member) ||
    (census.isNew(member) && ((await census.hasToken(member)) ?? platform.startTolerance > 0));
  const groupIsOurs =
    grouped.length > 0 &&
    (holder ? holder === root : justExited || (await select(grouped, provesGroup)).length > 0);

  const seeds = [...(root ? [root] : []), ...tracked, ...(groupIsOurs ? grouped : [])];
  seeds.push(
    ...census.inJob.filter(({ ppid, started }) =>
      claim.trackedProcesses?.some((parent) => parent.pid === ppid && parent.started <= started),
    ),
  );
  if (platform.orphansKeepParent && !claim.job && !root)
    seeds.push(...orphansOfRoot(holder, census, justExited));

  // A GABS killed between spawning and recording the pid leaves only the token to go by.
  if (claim.spawnState === 'spawning' && !claim.gamePid && !isStoreMode(claim.launchMode))
    seeds.push(...(await census.carriersAmong(table)));

  return { root, tracked, seeds, group: groupIsOurs ? claim.processGroup : undefined };
}

function isRoot(
  holder: ProcessInfo | undefined,
  { claim, table, platform, launched, tolerance }: Census,
): boolean {
  if (table[0]?.started !== UNKNOWN_START)
    return (
      holder !== undefined && (launched === undefined || Math.abs(holder.started - launched) <= tolerance)
    );

  const { spawnedAs, stopProcessName } = claim;
  if (spawnedAs && holder?.ppid !== spawnedAs.ppid) return false;
  const name = spawnedAs?.name ?? stopProcessName;
  if (holder && name && platform.isNamed(holder, name)) return true;
  if (holder || claim.job)
    throw new Error("without start times, the launch's own cannot be told from others");
  return false;
}

/** For a launch on Windows that has no job. */
function orphansOfRoot(holder: ProcessInfo | undefined, census: Census, justExited: boolean): ProcessInfo[] {
  const { claim, table, launched = 0 } = census;
  if (!justExited && claim.trackedProcesses) return [];

  const latest = Math.min(
    holder?.started ?? Number.POSITIVE_INFINITY,
    justExited ? Number.POSITIVE_INFINITY : launched + ORPHAN_WINDOW_MS,
  );
  const orphans = table.filter(
    (process) =>
      process.ppid === workloadPid(claim) &&
      census.isNew(process) &&
      process.started < latest &&
      !claim.spawnedAs?.strangers.includes(process.pid),
  );
  if (!justExited && orphans[0]?.started === UNKNOWN_START)
    throw new Error(
      `without start times, process ${orphans[0].pid} cannot be proven to be the launcher's child`,
    );
  return orphans;
}
