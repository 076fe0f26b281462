import { basename } from 'node:path';
import { type Listener, type Platform, type ProcessInfo, pidExists } from './platform.ts';
import { parseEnvironment, posix, signalPosix } from './posix.ts';
import { killTree, runSystemTool } from './system-tool.ts';

type Row = Pick<ProcessInfo, 'pid' | 'ppid' | 'group' | 'started'>;

/** Reads `ps -o pid=,ppid=,pgid=,stat=,lstart=`, leaving out zombies. */
export function parsePsRows(output: string): Row[] {
  return [...output.matchAll(/^ *(\d+) +(\d+) +(\d+) +([^Z\s]\S*) +(.+)$/gm)].map(
    ([, pid, ppid, group, , started = '']) => ({
      pid: Number(pid),
      ppid: Number(ppid),
      group: Number(group),
      started: Date.parse(started),
    }),
  );
}

/** Reads `lsof -Fpn`: a line for each process, and after it one for each address. */
export function parseListeners(output: string): Listener[] {
  return output.split(/^p/m).flatMap((lines) =>
    [...lines.matchAll(/^n.*:(\d+)$/gm)].map(([, port]) => ({
      pid: Number.parseInt(lines, 10),
      port: Number(port),
    })),
  );
}

export const macos: Platform = {
  ...posix,
  name: 'macos',
  programFormat: 'mach-o',
  // `ps` gives whole seconds.
  startTolerance: 2000,
  readsEnvironmentsCheaply: false,
  needsDisplayVariable: false,
  pollMs: 50,

  async list(signal) {
    // ps-list knows names and paths, but neither groups nor zombies.
    const { default: psList } = await import('ps-list');
    const ps = await runSystemTool('ps', ['-A', '-o', 'pid=,ppid=,pgid=,stat=,lstart='], signal);
    if (!ps.ok) throw new Error(ps.failure);

    const named = new Map((await psList()).map((entry) => [entry.pid, entry]));
    return parsePsRows(ps.stdout).map((row) => {
      const { name = '', path, cmd } = named.get(row.pid) ?? {};
      return { ...row, name: basename(name), exe: path || undefined, commandLine: cmd };
    });
  },

  isAlive: pidExists,
  exactStart: () => undefined,
  launchStart: ({ pidStartTime, spawnedAt }) =>
    Number(pidStartTime) / 1000 || Date.parse(spawnedAt ?? '') || undefined,

  isNamed({ name: actual, commandLine = '' }, name) {
    const [first = '', second = ''] = commandLine.split(' ').map((word) => basename(word));
    return actual === name || first === name || (/^(ba|z|da)?sh$/.test(first) && second === name);
  },

  async details({ pid, exe }, signal) {
    const [words, cwd] = await Promise.all([
      runSystemTool('ps', ['eww', '-o', 'command=', '-p', String(pid)], signal),
      runSystemTool('lsof', ['-a', '-d', 'cwd', '-Fn', '-p', String(pid)], signal),
    ]);
    const env = parseEnvironment(words.stdout.split(' '));
    // The system hides the environment of many programs; PATH tells that from an empty one.
    return {
      programs: exe ? [exe] : [],
      cwd: /^n(.+)$/m.exec(cwd.stdout)?.[1],
      env: env.PATH || env.GABP_TOKEN ? env : undefined,
    };
  },

  async carriersOf(entry, pids, signal) {
    const { stdout } = await runSystemTool(
      'ps',
      ['eww', '-o', 'pid=,command=', '-p', pids.join(',')],
      signal,
    );
    return stdout
      .split('\n')
      .flatMap((line) => (line.split(' ').includes(entry) ? Number.parseInt(line, 10) : []));
  },

  async listeners(pids, signal) {
    const args = ['-nP', '-a', '-iTCP', '-sTCP:LISTEN', '-Fpn', '-p', pids.join(',')];
    return pids.length === 0 ? [] : parseListeners((await runSystemTool('lsof', args, signal)).stdout);
  },

  async isOwnConnection({ ourPort, theirPort }, signal) {
    const args = ['-nP', '-a', `-iTCP:${theirPort}`, '-u', String(process.geteuid?.()), '-Fn'];
    const { stdout } = await runSystemTool('lsof', args, signal);
    // Our own end is always listed, if lsof works.
    return stdout === '' ? undefined : new RegExp(`:${theirPort}->.*:${ourPort}$`, 'm').test(stdout);
  },

  async isSteamRunning(signal) {
    return (await this.list(signal)).some(({ name }) => name === 'steam_osx');
  },

  async signal(action, processes, group) {
    // Without a group of ours, only a walk of the tree catches a child forked since the listing.
    if (action === 'kill' && group === undefined && processes[0])
      await killTree(processes[0].pid).catch(() => {});
    return signalPosix(action, processes, group);
  },

  openUrl: (url) => ({ file: 'open', args: [url] }),
};
