import { closeSync, mkdtempSync, openSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GabsError, systemCode } from '../base/errors.ts';
import { remove } from '../base/remove.ts';
import { loadNodeSpawner } from './node-spawner.ts';
import type { Platform, ProcessInfo, Spawner, StopAction } from './platform.ts';
import { runSystemTool } from './system-tool.ts';

/** Each process gets the signal once: many programs take a second SIGTERM as "do not save". */
export async function signalPosix(
  action: StopAction,
  processes: ProcessInfo[],
  group: number | undefined,
): Promise<ProcessInfo[]> {
  const outsideGroup = processes.filter((member) => group === undefined || member.group !== group);
  const targets = [...(group === undefined ? [] : [-group]), ...outsideGroup.map(({ pid }) => pid)];

  const failures = targets.flatMap((target) => {
    try {
      process.kill(target, action === 'kill' ? 'SIGKILL' : 'SIGTERM');
      return [];
    } catch (error) {
      return systemCode(error) === 'ESRCH' ? [] : [error];
    }
  });
  if (failures.length > 0 && failures.length === targets.length) throw failures[0];
  return [];
}

export function parseEnvironment(entries: string[]): Record<string, string> {
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const equals = entry.indexOf('=');
      return equals > 0 ? [[entry.slice(0, equals), entry.slice(equals + 1)]] : [];
    }),
  );
}

/** A pipe that is open for reading and writing at once never ends, since its reader is also its writer. */
async function openEndlessPipe(signal: AbortSignal): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'gabs-'));
  try {
    const made = await runSystemTool('mkfifo', [join(folder, 'stdin')], signal);
    if (!made.ok) throw new GabsError('spawn_failed', `stdin "open" needs mkfifo: ${made.failure}`);
    return openSync(join(folder, 'stdin'), 'r+');
  } finally {
    remove(folder);
  }
}

/** What Linux and macOS have in common. */
export const posix = {
  ignoresCase: false,
  isPosix: true,
  orphansKeepParent: false,

  async loadSpawner({ openStdin }, signal): Promise<Spawner> {
    const spawn = await loadNodeSpawner();
    const input = openStdin ? await openEndlessPipe(signal) : 'ignore';
    return (command, options) => {
      const child = spawn(command, options, input);
      if (input !== 'ignore') closeSync(input);
      const { pid } = child;
      if (pid === undefined) return child;
      return { ...child, record: { processGroup: pid }, kill: () => process.kill(-pid, 'SIGKILL') };
    };
  },

  programFiles: (name) => [name],
  whyNotAProgram: (path) =>
    `${path} is not executable. Run chmod +x on it, or put its interpreter in target and the file in args.`,
  command: (file, args) => ({ file, args }),
} satisfies Partial<Platform>;
