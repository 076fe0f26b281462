import type { Socket } from 'node:net';
import type { Command, Spawned, SpawnOptions } from './platform.ts';

type NodeSpawner = (command: Command, options: SpawnOptions, input: number | 'ignore' | 'pipe') => Spawned;

export async function loadNodeSpawner(): Promise<NodeSpawner> {
  const { execa } = await import('execa');

  return ({ file, args, verbatim }, { cwd, env, output }, input) => {
    // Detached, it leads a process group of its own and outlives us.
    const child = execa(file, args, {
      cwd,
      env,
      extendEnv: false,
      // execa's types admit only small descriptor numbers.
      stdio: [input as 3, output as 3, output as 3],
      detached: true,
      cleanup: false,
      reject: false,
      windowsHide: false,
      windowsVerbatimArguments: verbatim,
    });
    if (child.pid === undefined) return { failure: child.then(({ cause }) => cause) };

    child.unref();
    (child.stdin as Socket | null)?.unref();
    return {
      pid: child.pid,
      exited: child.then(({ exitCode, signal }) => ({ exitCode, signal })),
      record: {},
      kill: () => child.kill('SIGKILL'),
    };
  };
}
