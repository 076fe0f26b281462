import { readdirSync, readFileSync } from 'node:fs';

/** One of a process's files in /proc, or nothing once it has gone. */
export function procText(pid: number, file: 'cmdline' | 'stat'): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** The live processes that have `text` in their arguments. */
export const pidsNaming = (text: string): number[] =>
  readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0 && procText(pid, 'cmdline').includes(text));

/** Returns whether there was anything to kill. */
export function killAll(pids: number[], signal: NodeJS.Signals = 'SIGKILL'): boolean {
  const killed = pids.filter((pid) => {
    try {
      return process.kill(pid, signal);
    } catch {
      return false;
    }
  });
  return killed.length > 0;
}
