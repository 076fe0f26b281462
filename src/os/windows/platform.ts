import { type Command, type Platform, type ProcessInfo, pidExists } from '../platform.ts';
import { killTree, runSystemTool } from '../system-tool.ts';
import { systemProgram, windowsCommand } from './command.ts';

/** Milliseconds from 1601, where a FILETIME starts, to 1970. */
const FILETIME_EPOCH_MS = 11_644_473_600_000n;

const fileTimeToMs = (fileTime: bigint | number | string): number =>
  Number(BigInt(fileTime) / 10_000n - FILETIME_EPOCH_MS);

// One line per process, tab-separated: no Windows file name holds a tab.
const LIST_SCRIPT = [
  '[Console]::OutputEncoding = [Text.Encoding]::UTF8;',
  'Get-CimInstance Win32_Process -Property ProcessId,ParentProcessId,CreationDate,Name,ExecutablePath -ErrorAction Stop |',
  'Where-Object CreationDate | ForEach-Object {',
  '($_.ProcessId, $_.ParentProcessId, $_.CreationDate.ToFileTimeUtc(), $_.Name, $_.ExecutablePath) -join [char]9 }',
].join(' ');

export function parseCimRows(output: string): ProcessInfo[] {
  return [...output.matchAll(/^\uFEFF?(\d+)\t(\d+)\t(\d+)\t([^\t\r\n]*)\t?([^\r\n]*)/gm)].map(
    ([, pid, ppid, created = '0', name = '', exe]) => ({
      pid: Number(pid),
      ppid: Number(ppid),
      started: fileTimeToMs(created),
      name,
      exe: exe || undefined,
    }),
  );
}

/** Without /F, taskkill asks each window to close, so the game can save. */
export function politeTaskkill(pid: number): Command {
  return { file: systemProgram('taskkill.exe'), args: ['/PID', String(pid)] };
}

const withoutExe = (name: string): string => name.toLowerCase().replace(/\.exe$/, '');

export const windows: Platform = {
  name: 'windows',
  startTolerance: 2000,
  orphansKeepParent: true,
  pollMs: 500,

  async list(signal) {
    const powershell = systemProgram('WindowsPowerShell\\v1.0\\powershell.exe');
    const result = await runSystemTool(
      powershell,
      ['-NoProfile', '-NonInteractive', '-Command', LIST_SCRIPT],
      signal,
    );
    const processes = parseCimRows(result.stdout);
    // An empty table would read as "the game is gone".
    if (!result.ok || processes.length === 0) throw new Error(result.failure);
    return processes;
  },

  isAlive: pidExists,
  // CIM rounds to microseconds, and a FILETIME is ten times finer.
  exactStart: () => undefined,
  launchStart: ({ pidStartTime, spawnedAt }) =>
    pidStartTime ? fileTimeToMs(pidStartTime) : Date.parse(spawnedAt ?? '') || undefined,
  isNamed: (process, name) => withoutExe(process.name) === withoutExe(name),
  details: async ({ exe }) => ({ programs: exe ? [exe] : [] }),

  async isSteamRunning(signal) {
    // ps-list is far quicker than PowerShell when a name is enough, but has no ARM64 build.
    const processes =
      process.arch === 'arm64' ? await this.list(signal) : await (await import('ps-list')).default();
    return processes.some(({ name }) => withoutExe(name) === 'steam');
  },

  async signal(action, processes, _group, signal) {
    const end = async ({ pid }: ProcessInfo): Promise<void> => {
      if (action === 'kill') return killTree(pid);
      const { file, args } = politeTaskkill(pid);
      const result = await runSystemTool(file, args, signal);
      if (!result.ok) throw new Error(`${result.failure} (a program without a window can only be killed)`);
    };

    const results = await Promise.allSettled(processes.map(end));
    const [first] = results;
    const allFailed = results.every(({ status }) => status === 'rejected');
    if (first?.status === 'rejected' && allFailed && processes.some(({ pid }) => pidExists(pid)))
      throw first.reason;
  },

  command: windowsCommand,
  // `cmd /c start` would cut Epic's URL at its "&".
  openUrl: (url) => ({ file: systemProgram('rundll32.exe'), args: ['url.dll,FileProtocolHandler', url] }),
};
