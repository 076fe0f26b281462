import { isStoreMode } from '../../config/schema.ts';
import type { Platform, ProcessInfo } from '../../os/platform.ts';
import { type Claim, modPortOf } from '../claim/claim.ts';
import { findListening } from '../plan/port-holders.ts';
import { type Census, isSharedProgram, takeCensus } from './census.ts';
import { traceLineage } from './lineage.ts';
import { ancestorsOf, descendantsOf, identityOf, isAmong, select } from './process-tree.ts';
import { guessFromJob } from './strays.ts';

// Decides which processes are the game's. Nothing that fails these tests is ever signalled.

export interface Members {
  /** The launched process comes first while it lives, and otherwise the game. */
  processes: ProcessInfo[];
  /** Those among them that hold the mod's port or have `stopProcessName`. */
  game: ProcessInfo[];
  /** The game and all below it. */
  underGame: ProcessInfo[];
  /** Those among them that are taken for the game only for want of a port or a name. */
  guessed: ProcessInfo[];
  /** Those among them that are a browser of the game's own. Its host closes it, since a signal would lose saves. */
  browser: ProcessInfo[];
  /** Not among them: what stands between the launched process and the game, and serves others too. */
  daemons: ProcessInfo[];
  /** Set if we created this group, it is provably still ours, and it holds nothing that is to be spared. */
  group?: number;
  /** Whether any were found other than by name. */
  byPid: boolean;
}

/** What we have this moment seen: the launched process end, so that its pid is not yet reused, or the mod answer. */
export type Occasion = 'exit' | 'connection';

export async function findMembers(
  claim: Claim,
  platform: Platform,
  signal: AbortSignal,
  occasion?: Occasion,
): Promise<Members> {
  const census = await takeCensus(claim, platform, signal);
  const { table } = census;
  const { root, tracked, seeds, group } = await traceLineage(census, occasion === 'exit');
  const tree = descendantsOf(seeds, table);
  const isOurs = async (process: ProcessInfo): Promise<boolean | undefined> =>
    tree.includes(process) || census.inJob.includes(process) || census.hasToken(process);

  const name = claim.stopProcessName;
  const named = await select(
    table.filter((process) => name && platform.isNamed(process, name)),
    async (process) => (isStoreMode(claim.launchMode) && census.isNew(process)) || isOurs(process),
  );

  const browsers = tree.filter(
    (process) =>
      claim.ownsBrowser &&
      isSharedProgram(process) &&
      (group === undefined ? process.ppid === claim.gamePid : process.group === group),
  );
  const browser = descendantsOf(browsers, table);
  // A target that is itself a browser or a store client is the game, helpers and all.
  const shared = table.filter(
    (process) =>
      census.isNew(process) &&
      isSharedProgram(process) &&
      process.name !== root?.name &&
      !named.includes(process) &&
      !browser.includes(process),
  );
  const candidates = table.filter(
    (one) => (tree.includes(one) || (census.isNew(one) && one.ppid !== process.pid)) && !shared.includes(one),
  );
  // Asking who listens is slow, so it is left out where the answer is plain.
  const isAlone = candidates.every((candidate) => candidate === root);
  const isSettled = claim.gameKnown && tracked.length > 0 && occasion !== 'connection';
  const { holders, servers } =
    modPortOf(claim) && !isAlone && !isSettled
      ? await findListening(candidates, isOurs, census)
      : { holders: isAlone && occasion === 'connection' ? candidates : [], servers: [] };
  const game = [...new Set([...holders, ...named])];

  const daemons = table.filter((process) => isAmong(process, claim.sparedProcesses));
  daemons.push(
    ...daemonsAbove(game, servers, census).filter(
      (one) => one !== root && tree.includes(one) && !daemons.includes(one),
    ),
  );
  const certain = [
    ...(root ? [root] : []),
    ...game,
    ...tracked.filter((process) => !daemons.includes(process)),
  ];
  const spared = descendantsOf([...shared, ...daemons], table, certain);

  const proven = descendantsOf([...certain, ...seeds], table, spared);
  const guessed =
    game.length > 0
      ? []
      : descendantsOf(await guessFromJob(census, [...proven, ...spared]), table, [...proven, ...spared]);
  return {
    processes: [...proven, ...guessed],
    game,
    underGame: descendantsOf(game, table, spared),
    guessed,
    browser,
    daemons,
    group: spared.some((process) => process.group === group) ? undefined : group,
    byPid: seeds.length > 0 || named.length === 0,
  };
}

/** What the claim is to remember, so that `tracked` are found and the daemons spared once their parents have gone. */
export function recordOf({ game, daemons }: Members, tracked: ProcessInfo[]): Partial<Claim> {
  return {
    trackedProcesses: tracked.map(identityOf),
    ...(daemons.length > 0 && { sparedProcesses: daemons.map(identityOf) }),
    ...(game.length > 0 && { gameKnown: true, handOverDeadline: undefined }),
  };
}

/** A wrapper stays in the launch's group and serves nobody. A daemon has left the group, or listens. */
function daemonsAbove(game: ProcessInfo[], servers: ProcessInfo[], { claim, table }: Census): ProcessInfo[] {
  const isDaemon = (process: ProcessInfo): boolean =>
    claim.processGroup ? process.group !== claim.processGroup : servers.includes(process);
  const above = new Set(game.flatMap(({ pid }) => ancestorsOf(pid, table)));
  return [...above].filter((process) => !game.includes(process) && isDaemon(process));
}
