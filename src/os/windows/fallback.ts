import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { systemCode } from '../../base/errors.ts';
import { loadNodeSpawner } from '../node-spawner.ts';
import { type Platform, type ProcessInfo, pidExists, UNKNOWN_START } from '../platform.ts';
import { killEach } from './signal.ts';
import { win32Problem } from './win32.ts';

/** The parts of a platform for which Win32 is called where it can be. */
export type ProcessCalls = Pick<Platform, 'list' | 'isAlive' | 'loadSpawner' | 'signal'>;

async function list(): Promise<ProcessInfo[]> {
  const { default: psList } = await import('ps-list');
  const processes = await psList();
  // An empty table would read as "the game is gone".
  if (processes.length === 0) throw new Error('ps-list found no processes');
  return processes.map(({ pid, ppid, name }) => ({ pid, ppid, name, started: UNKNOWN_START }));
}

function kill({ pid }: ProcessInfo): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (systemCode(error) !== 'ESRCH') throw error;
  }
}

/** What is left where koffi does not load. With no start times, a process is known by its pid, parent and name. */
export const withoutWin32: ProcessCalls = {
  list,
  isAlive: pidExists,

  async loadSpawner({ openStdin }) {
    const [spawn, before] = await Promise.all([loadNodeSpawner(), list()]);
    return (command, options) => {
      const child = spawn(command, options, openStdin ? 'pipe' : 'ignore');
      if (child.pid === undefined) return child;
      const strangers = before.filter(({ ppid }) => ppid === child.pid).map(({ pid }) => pid);
      return {
        ...child,
        record: { spawnedAs: { name: basename(realpathSync(command.file)), ppid: process.pid, strangers } },
      };
    };
  },

  async signal(action, processes) {
    if (action === 'stop')
      throw new Error(`${win32Problem()}, so GABS can only kill a game or run its stop hook.`);
    killEach(processes, kill);
    return [];
  },
};

export const whatIsLost = (problem: string): string =>
  `Win32 cannot be called: ${problem}. GABS can start, watch and kill a game, but cannot ask it to stop, ` +
  'find it behind launchers that have exited, keep it alive through a tree kill of GABS, read its dialogs or ' +
  'windows, or give the exit code of a game that another GABS started. stdin "open" lasts only as long as GABS. ' +
  'Reinstall GABS with its optional packages, and check that Smart App Control does not block koffi.';
