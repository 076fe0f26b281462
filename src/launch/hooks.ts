import { messageOf } from '../base/errors.ts';
import { abortable, atMost } from '../base/waiting.ts';
import type { Hook } from '../config/schema.ts';
import type { Platform } from '../os/platform.ts';
import { EnvironmentBuilder } from './plan/environment.ts';
import { descendantsOf } from './processes/process-tree.ts';

const STDERR_CHARACTERS = 16 * 1024;
/** Something the hook left running may hold its stderr open for ever. */
const STDERR_DRAIN_MS = 100;

export interface HookResult {
  exitCode?: number;
  timedOut: boolean;
  stderrTail: string;
}

export interface HookContext {
  gameId: string;
  profile?: string;
}

// A plan fills both in, but a claim from another program may lack them.
export const hookTimeoutMs = (hook: Hook): number => (hook.timeoutSeconds ?? 30) * 1000;
export const hookVerifyMs = (hook: Hook): number => (hook.verifyTimeoutSeconds ?? 15) * 1000;

export async function runHook(
  hook: Hook,
  { gameId, profile }: HookContext,
  platform: Platform,
  signal: AbortSignal,
): Promise<HookResult> {
  const { execa } = await import('execa');
  const env = new EnvironmentBuilder(process.env, platform.ignoresCase)
    .apply(hook)
    .apply({ env: { GABS_GAME_ID: gameId, ...(profile && { GABS_PROFILE: profile }) } })
    .build();

  const grouped = platform.isPosix;
  const child = execa(hook.command, hook.args ?? [], {
    cwd: hook.workingDir || undefined,
    env,
    extendEnv: false,
    stdio: ['ignore', 'ignore', 'pipe'],
    buffer: false,
    reject: false,
    detached: grouped,
  });
  const { pid } = child;
  if (pid === undefined) return { timedOut: false, stderrTail: messageOf((await child).cause) };

  let stderrTail = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderrTail = (stderrTail + text).slice(-STDERR_CHARACTERS);
  });

  const exited = new Promise<true>((resolve) => child.once('exit', () => resolve(true)));
  try {
    const finished = await atMost(hookTimeoutMs(hook), [signal], (waiting) => abortable(exited, waiting));
    if (finished) await atMost(STDERR_DRAIN_MS, [signal], (waiting) => abortable(child, waiting));
    return { exitCode: child.exitCode ?? undefined, timedOut: !finished, stderrTail: stderrTail.trim() };
  } finally {
    child.stderr.destroy();
    if (child.exitCode === null && child.signalCode === null) {
      const cleanup = AbortSignal.timeout(10_000);
      const table = await platform.list(cleanup);
      const tree = descendantsOf(
        table.filter((process) => process.pid === pid),
        table,
      );
      await platform.signal('kill', tree, grouped ? pid : undefined, cleanup);
    }
  }
}

export function statusVerdict(hook: Hook, { exitCode }: HookResult): 'running' | 'stopped' | 'unknown' {
  if (exitCode === undefined) return 'unknown';
  if ((hook.runningExitCodes ?? [0]).includes(exitCode)) return 'running';
  return (hook.stoppedExitCodes ?? [1]).includes(exitCode) ? 'stopped' : 'unknown';
}
