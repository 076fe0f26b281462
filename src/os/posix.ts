import { systemCode } from '../base/errors.ts';
import type { ProcessInfo, StopAction } from './platform.ts';

/** Each process gets the signal once: many programs take a second SIGTERM as "do not save". */
export async function signalPosix(
  action: StopAction,
  processes: ProcessInfo[],
  group: number | undefined,
): Promise<void> {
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
}

export function parseEnvironment(entries: string[]): Record<string, string> {
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const equals = entry.indexOf('=');
      return equals > 0 ? [[entry.slice(0, equals), entry.slice(equals + 1)]] : [];
    }),
  );
}
