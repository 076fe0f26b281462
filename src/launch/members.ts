import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { isStoreMode } from '../config/schema.ts';
import type { Platform, ProcessInfo } from '../os/platform.ts';
import { type Claim, workloadPid } from './claim.ts';

// Decides which processes are the game's. Nothing that fails these tests is ever signalled.

/** How long after a launch an unwatched wrapper's orphan is believed; later its pid may have been reused. */
const ORPHAN_WINDOW_MS = 60_000;

export interface Members {
  processes: ProcessInfo[];
  /** Set if we created this group and it is provably still ours. */
  group?: number;
  /** Whether any were found other than by name. */
  byPid: boolean;
}

/** The seeds, then all below them. A child older than its parent belongs to an earlier owner of that pid. */
export function descendantsOf(seeds: ProcessInfo[], table: ProcessInfo[]): ProcessInfo[] {
  const mayBelong = ({ pid }: ProcessInfo): boolean => pid !== process.pid && pid > 1;
  const found = new Set(seeds.filter(mayBelong));
  for (const parent of found) {
    for (const child of table) {
      if (child.ppid === parent.pid && child.started >= parent.started && mayBelong(child)) found.add(child);
    }
  }
  return [...found];
}

/** `justExited` says that we have this moment seen the launched process end, so its pid cannot have been reused. */
export async function findMembers(
  claim: Claim,
  platform: Platform,
  signal: AbortSignal,
  justExited = false,
): Promise<Members> {
  const table = await platform.list(signal);
  const launched = platform.launchStart(claim);
  const pid = workloadPid(claim);
  const holder = table.find((process) => process.pid === pid);

  const isRoot =
    holder && (launched === undefined || Math.abs(holder.started - launched) <= platform.startTolerance);
  const isNew = ({ started }: ProcessInfo): boolean =>
    launched !== undefined && started >= launched - platform.startTolerance;
  const isTracked = ({ pid, started }: ProcessInfo): boolean =>
    claim.trackedProcesses?.some((tracked) => tracked.pid === pid && tracked.started === started) ?? false;
  const hasToken = async (process: ProcessInfo): Promise<boolean | undefined> => {
    const { env } = await platform.details(process, signal);
    return env && claim.endpoint !== undefined && env.GABP_TOKEN === claim.endpoint.token;
  };

  const seeds = [...(isRoot ? [holder] : []), ...table.filter(isTracked)];

  // A group outlives its leader, but once empty its number can go to a stranger.
  const grouped = claim.processGroup ? table.filter(({ group }) => group === claim.processGroup) : [];
  const provesGroup = async (member: ProcessInfo): Promise<boolean> =>
    isTracked(member) || (isNew(member) && ((await hasToken(member)) ?? platform.name !== 'linux'));
  const groupIsOurs =
    grouped.length > 0 && (holder ? isRoot : justExited || (await select(grouped, provesGroup)).length > 0);
  if (groupIsOurs) seeds.push(...grouped);

  if (platform.orphansKeepParent && !isRoot && (justExited || !claim.trackedProcesses)) {
    const latest = Math.min(
      holder?.started ?? Number.POSITIVE_INFINITY,
      justExited ? Number.POSITIVE_INFINITY : (launched ?? 0) + ORPHAN_WINDOW_MS,
    );
    seeds.push(
      ...table.filter((process) => process.ppid === pid && isNew(process) && process.started < latest),
    );
  }

  // A GABS killed between spawning and recording the pid leaves only the token to go by.
  if (claim.spawnState === 'spawning' && !claim.gamePid && !isStoreMode(claim.launchMode))
    seeds.push(...(await select(table, hasToken)));

  const byPid = seeds.length > 0;
  const name = claim.stopProcessName;
  const named = name ? table.filter((process) => platform.isNamed(process, name)) : [];
  seeds.push(
    ...(await select(
      named,
      async (process) => (isStoreMode(claim.launchMode) && isNew(process)) || hasToken(process),
    )),
  );

  return {
    processes: descendantsOf(seeds, table),
    group: groupIsOurs ? claim.processGroup : undefined,
    byPid,
  };
}

async function select<T>(items: T[], test: (item: T) => Promise<boolean | undefined>): Promise<T[]> {
  const verdicts = await Promise.all(items.map(test));
  return items.filter((_, index) => verdicts[index]);
}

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
  const ours = new Set<number>();
  for (
    let pid: number | undefined = process.pid;
    pid && !ours.has(pid);
    pid = table.find((entry) => entry.pid === pid)?.ppid
  ) {
    ours.add(pid);
  }

  const same = (a: string | undefined, b: string | undefined): boolean =>
    a !== undefined && b !== undefined && canonical(a, platform) === canonical(b, platform);

  return select(
    table.filter((process) => !ours.has(process.pid) && platform.isNamed(process, name)),
    async (process) => {
      if (anyMatch) return true;
      const { programs, cwd } = await platform.details(process, signal);
      return same(cwd, workingDir) || programs.some((program) => same(program, executable));
    },
  );
}

function canonical(path: string, platform: Platform): string {
  let real = resolve(path);
  try {
    real = realpathSync(path);
  } catch {
    // A rebuilt game's old file is gone, and its path is all there is to compare.
  }
  return platform.name === 'windows' ? real.toLowerCase() : real;
}
