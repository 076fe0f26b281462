import { type ProcessInfo, UNKNOWN_START } from '../../os/platform.ts';

/** Enough to know a process again, and to tell it from a later owner of its pid. */
export type ProcessIdentity = Pick<ProcessInfo, 'pid' | 'started'> &
  Partial<Pick<ProcessInfo, 'ppid' | 'name'>>;

export const identityOf = ({ pid, started, ppid, name }: ProcessInfo): ProcessIdentity =>
  started === UNKNOWN_START ? { pid, started, ppid, name } : { pid, started };

export function isAmong(process: ProcessInfo, known: ProcessIdentity[] = []): boolean {
  const { pid, started, ppid, name } = identityOf(process);
  return known.some(
    (one) => one.pid === pid && one.started === started && one.ppid === ppid && one.name === name,
  );
}

/** A child older than its parent belongs to an earlier owner of that pid. */
function isParent(parent: ProcessInfo, child: ProcessInfo, table: ProcessInfo[]): boolean {
  if (child.ppid !== parent.pid) return false;
  return parent.started === UNKNOWN_START
    ? table.indexOf(child) > table.findIndex(({ pid }) => pid === parent.pid)
    : child.started >= parent.started;
}

/** The seeds, then all below them. The walk neither includes nor passes through one that is `barred`. */
export function descendantsOf(
  seeds: ProcessInfo[],
  table: ProcessInfo[],
  barred: ProcessInfo[] = [],
): ProcessInfo[] {
  const mayBelong = (one: ProcessInfo): boolean =>
    one.pid !== process.pid && one.pid > 1 && !barred.includes(one);
  const found = new Set(seeds.filter(mayBelong));
  for (const parent of found) {
    for (const child of table) if (isParent(parent, child, table) && mayBelong(child)) found.add(child);
  }
  return [...found];
}

/** The live processes above `pid`, its parent first. */
export function ancestorsOf(pid: number, table: ProcessInfo[]): ProcessInfo[] {
  const line = new Set(table.filter((entry) => entry.pid === pid));
  for (const child of line) {
    const parent = table.find((entry) => isParent(entry, child, table));
    if (parent) line.add(parent);
  }
  return [...line].slice(1);
}

export async function select<T>(items: T[], test: (item: T) => Promise<boolean | undefined>): Promise<T[]> {
  const verdicts = await Promise.all(items.map(test));
  return items.filter((_, index) => verdicts[index]);
}
