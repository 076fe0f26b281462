import type { ProcessInfo, StopAction } from '../platform.ts';
import { sendCtrlC } from './ctrl-c.ts';
import { expectExits } from './exits.ts';
import { hold, terminate } from './processes.ts';
import { pidOf, windowsOf } from './top-windows.ts';
import { lastError, win32, win32Error } from './win32.ts';

const WM_CLOSE = 0x10;
const ACCESS_DENIED = 5;

const postMessage = win32<[window: number, message: number, 0, 0]>(
  'user32',
  'int PostMessageW(intptr_t, uint32_t, uintptr_t, intptr_t)',
);

/** Returns the pids whose windows were asked. */
function closeWindows(pids: number[]): number[] {
  return windowsOf(pids).flatMap((window) => {
    const pid = pidOf(window);
    if (postMessage(window, WM_CLOSE, 0, 0)) return [pid];
    // A game that runs as administrator takes no messages from us.
    if (lastError() === ACCESS_DENIED) throw win32Error(ACCESS_DENIED);
    return [];
  });
}

/** Returns the pids whose consoles were asked. */
async function interruptConsoles(pids: number[], signal: AbortSignal): Promise<number[]> {
  // Held, they cannot give their pids to strangers while the sender starts.
  const held = pids.map(hold);
  try {
    const { asked, strangers } = await sendCtrlC(pids, signal);
    if (asked.length > 0 || strangers.length === 0) return asked;
    throw new Error(
      `it has no window, and Ctrl-C would also reach process ${strangers[0]}, which shares its console. Give it a stop hook.`,
    );
  } finally {
    for (const process of held) process?.release();
  }
}

export function killEach(processes: ProcessInfo[], kill: (process: ProcessInfo) => void): void {
  const failures = processes.flatMap((process) => {
    try {
      kill(process);
      return [];
    } catch (error) {
      return [error];
    }
  });
  if (failures.length > 0 && failures.length === processes.length) throw failures[0];
}

export async function signalWindows(
  action: StopAction,
  processes: ProcessInfo[],
  signal: AbortSignal,
): Promise<ProcessInfo[]> {
  const pids = processes.map(({ pid }) => pid);
  let asked = pids;

  if (action === 'kill') killEach(processes, terminate);
  else {
    // Windows come first: Ctrl-C would end a game that has both, or its wrapper, before it has saved.
    asked = closeWindows(pids);
    if (asked.length === 0) asked = await interruptConsoles(pids, signal);
  }
  expectExits();
  return processes.filter(({ pid }) => !asked.includes(pid));
}
