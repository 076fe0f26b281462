import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ConnectionEnds, Listener, Platform, ProcessInfo } from './platform.ts';
import { parseEnvironment, posix, signalPosix } from './posix.ts';
import { wslCautions, wslVariables } from './wsl.ts';

// Everything comes from /proc: it is exact and quick, and containers often have no `ps`.

/** A process can end, or belong to someone else, at any read. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const procFile = (pid: number, file: string): string | undefined =>
  attempt(() => readFileSync(`/proc/${pid}/${file}`, 'utf8'));
const procLink = (pid: number, link: string): string | undefined =>
  attempt(() => readlinkSync(`/proc/${pid}/${link}`).replace(/ \(deleted\)$/, ''));
const argvOf = (pid: number): string[] => procFile(pid, 'cmdline')?.split('\0') ?? [];

/** Wine and Proton report Windows paths. */
const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;

export function parseStat(stat: string): (ProcessInfo & { zombie: boolean }) | undefined {
  // The name may itself hold spaces and brackets.
  const [, pid, name, rest] = /^(\d+) \((.*)\) (.*)$/s.exec(stat) ?? [];
  if (name === undefined || rest === undefined) return undefined;

  const fields = rest.split(' ', 20);
  // A process whose main thread has ended looks like a zombie while its other threads run.
  const zombie = /[ZX]/.test(fields[0] ?? '') && Number(fields[17]) <= 1;
  return {
    pid: Number(pid),
    ppid: Number(fields[1]),
    group: Number(fields[2]),
    started: Number(fields[19]),
    name,
    zombie,
  };
}

const statOf = (pid: number): ReturnType<typeof parseStat> => parseStat(procFile(pid, 'stat') ?? '');

/** Often half of all processes, and never a game's. In a container, pid 2 is an ordinary one. */
function kernelThreads(): Set<string> {
  const parent = statOf(2);
  return new Set(
    parent?.name === 'kthreadd' && parent.ppid === 0 ? procFile(2, 'task/2/children')?.split(' ') : [],
  );
}

/** The kernel names a script's process after the script, cut to 15 bytes. */
function scriptOf({ name }: ProcessInfo, argv: string[]): string | undefined {
  return argv.slice(1, 3).find((word) => baseName(word).slice(0, 15) === name);
}

const socketsOf = (pid: number): string[] =>
  (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []).flatMap(
    (descriptor) => /^socket:\[(\d+)\]$/.exec(procLink(pid, `fd/${descriptor}`) ?? '')?.[1] ?? [],
  );

/** The local address and port, the remote ones, the state, five more columns, and the inode. */
const SOCKET_ROW = /^ *\d+: \w+:(\w{4}) \S+ (\w\w)(?: +\S+){5} +(\d+)/gm;
const LISTENING = '0A';

function listeners(pids: number[]): Listener[] {
  const sockets = pids.flatMap((pid) => socketsOf(pid).map((inode) => ({ pid, inode })));
  const ports = new Map<string, number | undefined>();
  for (const table of ['tcp', 'tcp6']) {
    // Each table takes the kernel milliseconds to write.
    if (sockets.every(({ inode }) => ports.has(inode))) break;
    const rows = procFile(process.pid, `net/${table}`)?.matchAll(SOCKET_ROW) ?? [];
    for (const [, port = '', state, inode = ''] of rows)
      ports.set(inode, state === LISTENING ? Number.parseInt(port, 16) : undefined);
  }
  return sockets.flatMap(({ pid, inode }) => {
    const port = ports.get(inode);
    return port === undefined ? [] : [{ pid, port }];
  });
}

/** A socket that its program has closed has no inode, and is shown as root's. */
function isOwnConnection({ ourPort, theirPort }: ConnectionEnds): boolean | undefined {
  const portOf = (address = ''): number => Number.parseInt(address.split(':')[1] ?? '', 16);
  const theirs = ['tcp', 'tcp6']
    .flatMap((table) => procFile(process.pid, `net/${table}`)?.split('\n') ?? [])
    .map((row) => row.trim().split(/\s+/))
    .filter((fields) => portOf(fields[1]) === theirPort && portOf(fields[2]) === ourPort);
  return theirs.length === 0
    ? undefined
    : theirs.every((fields) => Number(fields[7]) === process.geteuid?.() && fields[9] !== '0');
}

export const linux: Platform = {
  ...posix,
  name: 'linux',
  programFormat: 'elf',
  startTolerance: 0,
  readsEnvironmentsCheaply: true,
  needsDisplayVariable: true,
  pollMs: 5,

  async list() {
    const entries = readdirSync('/proc');
    const skipped = kernelThreads();
    return entries.flatMap((entry) => {
      const stat = /^\d+$/.test(entry) && !skipped.has(entry) ? statOf(Number(entry)) : undefined;
      return stat && !stat.zombie ? [stat] : [];
    });
  },

  isAlive: (pid) => statOf(pid)?.zombie === false,
  exactStart: (pid) => statOf(pid)?.started,
  launchStart: ({ pidStartTime }) => Number(pidStartTime) || undefined,

  isNamed(process, name) {
    if (process.name === name) return true;
    const argv = argvOf(process.pid);
    return [argv[0], scriptOf(process, argv)].some(
      (word) => word !== undefined && (word === name || baseName(word) === name),
    );
  },

  async details(process) {
    const cwd = procLink(process.pid, 'cwd');
    const script = scriptOf(process, argvOf(process.pid));
    const environ = procFile(process.pid, 'environ');
    return {
      programs: [procLink(process.pid, 'exe'), script && resolve(cwd ?? '/', script)].filter(
        (path): path is string => Boolean(path),
      ),
      cwd,
      env: environ ? parseEnvironment(environ.split('\0')) : undefined,
    };
  },

  listeners: async (pids) => listeners(pids),
  isOwnConnection: async (ends) => isOwnConnection(ends),

  async isSteamRunning(signal) {
    return (await this.list(signal)).some(({ name }) => name === 'steam');
  },

  signal: signalPosix,
  systemVariables: wslVariables,
  cautions: wslCautions,
  openUrl: (url) => ({ file: 'xdg-open', args: [url] }),
};
