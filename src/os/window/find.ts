import { GabsError } from '../../base/errors.ts';
import type { GameWindow, WindowOwner } from './window.ts';

/** Why no window can be reached on this system, or nothing if they can. */
export async function windowProblem(): Promise<string | undefined> {
  if (process.platform === 'win32') return (await import('../windows/win32.ts')).win32Problem();
  return process.platform === 'linux'
    ? undefined
    : 'GABS reaches windows only on Windows, and on Linux with X11';
}

/** The visible windows of these processes, the topmost first. */
export async function findWindows(owner: WindowOwner, signal: AbortSignal): Promise<GameWindow[]> {
  const problem = await windowProblem();
  if (problem) throw new GabsError('unsupported', `The game's window cannot be reached: ${problem}.`);

  return process.platform === 'win32'
    ? (await import('./win32/windows.ts')).win32Windows(owner.pids)
    : (await import('./x11/displays.ts')).x11Windows(owner, signal);
}
