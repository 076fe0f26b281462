import type { Platform } from '../platform.ts';
import { systemProgram, windowsCommand } from './command.ts';
import { detailsOf } from './details.ts';
import { type ProcessCalls, whatIsLost, withoutWin32 } from './fallback.ts';
import { jobMembers } from './jobs.ts';
import { listenersAmong } from './listeners.ts';
import { fileTimeToMs, hold, isAlive, listProcesses, startOf } from './processes.ts';
import { readRegistry } from './registry.ts';
import { signalWindows } from './signal.ts';
import { win32Spawner } from './spawner.ts';
import { allDialogs, pidOf, readDialog, windowsOf } from './top-windows.ts';
import { isOwnConnection } from './users.ts';
import { win32Problem } from './win32.ts';

const PROGRAM_ENDINGS = ['.exe', '.com', '.bat', '.cmd'];

const withWin32: ProcessCalls = {
  list: async () => listProcesses(),
  isAlive,
  loadSpawner: async ({ openStdin = false }) => win32Spawner(openStdin),
  signal: (action, processes, _group, signal) => signalWindows(action, processes, signal),
};

const calls = (): ProcessCalls => (win32Problem() ? withoutWin32 : withWin32);
const ifWin32 = <T>(call: () => T): T | undefined => (win32Problem() ? undefined : call());
const withoutExe = (name: string): string => name.toLowerCase().replace(/\.exe$/, '');

export const windows: Platform = {
  name: 'windows',
  programFormat: 'pe',
  ignoresCase: true,
  needsDisplayVariable: false,
  isPosix: false,
  startTolerance: 2000,
  orphansKeepParent: true,
  readsEnvironmentsCheaply: false,
  get pollMs() {
    // ps-list starts a program for each look.
    return win32Problem() ? 500 : 20;
  },

  list: (signal) => calls().list(signal),
  isAlive: (pid) => calls().isAlive(pid),
  loadSpawner: (options, signal) => calls().loadSpawner(options, signal),
  signal: (action, processes, group, signal) => calls().signal(action, processes, group, signal),

  exactStart: (pid) => ifWin32(() => startOf(pid)),
  launchStart: ({ pidStartTime, spawnedAt }) =>
    pidStartTime ? fileTimeToMs(pidStartTime) : Date.parse(spawnedAt ?? '') || undefined,
  isNamed: (process, name) => withoutExe(process.name) === withoutExe(name),
  details: async ({ pid }) => ifWin32(() => detailsOf(pid)) ?? { programs: [] },
  isOwnConnection: async (ends) => ifWin32(() => isOwnConnection(ends)),
  listeners: async (pids) => ifWin32(() => listenersAmong(pids)) ?? [],
  jobMembers: (job) => ifWin32(() => jobMembers(job)) ?? [],
  withWindows: (pids) => ifWin32(() => windowsOf(pids).map(pidOf)) ?? [],
  hold: (pid) => ifWin32(() => hold(pid)),
  dialogs: () =>
    ifWin32(allDialogs)?.map((window) => ({ pid: pidOf(window), read: () => readDialog(window) })) ?? [],
  readRegistry: async (key, value) => ifWin32(() => readRegistry(key, value)),

  async isSteamRunning(signal) {
    return (await this.list(signal)).some(({ name }) => withoutExe(name) === 'steam');
  },

  programFiles: (name) =>
    PROGRAM_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending))
      ? [name]
      : PROGRAM_ENDINGS.map((ending) => name + ending),

  whyNotAProgram: (path) =>
    /\.(lnk|url)$/i.test(path)
      ? `${path} is a shortcut. Open its Properties, and use the program named there as the target.`
      : `${path} is not a program (${PROGRAM_ENDINGS.join(', ')}). Put the program that opens it in target, and the file in args.`,

  // Winsock does not start without these, and some AI clients strip them.
  systemVariables(_file, read) {
    const SystemRoot = read('SystemRoot') ?? 'C:\\Windows';
    return { SystemRoot, WINDIR: read('WINDIR') ?? SystemRoot };
  },

  cautions() {
    const problem = win32Problem();
    return problem ? [whatIsLost(problem)] : [];
  },

  command: windowsCommand,
  // `cmd /c start` would cut Epic's URL at its "&".
  openUrl: (url) => ({ file: systemProgram('rundll32.exe'), args: ['url.dll,FileProtocolHandler', url] }),
};
