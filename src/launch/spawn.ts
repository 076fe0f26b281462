import { GabsError, messageOf, systemCode } from '../base/errors.ts';
import { jsonBytes } from '../base/json.ts';
import type { Command } from '../os/platform.ts';
import type { Environment } from './environment.ts';

export interface ExitStatus {
  exitCode?: number;
  signal?: string;
}

export type Spawned =
  { pid: number; exited: Promise<ExitStatus> } | { pid?: undefined; failure: Promise<GabsError> };

export interface SpawnOptions {
  cwd: string;
  env: Environment;
  /** A file descriptor: a pipe would break, and harm the game, when GABS exits. */
  output: number | 'ignore';
}

export type Spawner = (command: Command, options: SpawnOptions) => Spawned;

/** The spawner itself is synchronous, so that a launch and its record can share one lock. */
export async function loadSpawner(): Promise<Spawner> {
  const { execa } = await import('execa');

  return ({ file, args, verbatim }, { cwd, env, output }) => {
    // Detached, it leads a process group of its own and outlives us.
    const child = execa(file, args, {
      cwd,
      env,
      extendEnv: false,
      // execa's types admit only small descriptor numbers.
      stdio: ['ignore', output as 3, output as 3],
      detached: true,
      cleanup: false,
      reject: false,
      windowsHide: false,
      windowsVerbatimArguments: verbatim,
    });
    if (child.pid === undefined)
      return { failure: child.then((result) => spawnError(result, file, args, env)) };

    child.unref();
    return { pid: child.pid, exited: child.then(({ exitCode, signal }) => ({ exitCode, signal })) };
  };
}

function spawnError(result: { cause?: unknown }, file: string, args: string[], env: Environment): GabsError {
  const osError = messageOf(result.cause);

  if (['E2BIG', 'ENAMETOOLONG'].includes(systemCode(result.cause) ?? '')) {
    const part = jsonBytes(args) > jsonBytes(env) ? 'args' : 'env';
    return new GabsError('spec_too_large', `The game's ${part} is more than the system allows. Shorten it.`, {
      part,
    });
  }
  const advice =
    'Check that it is a program for this system and, for a script, that its #! line is right and has no CR.';
  return new GabsError('spawn_failed', `The system could not run ${file} (${osError}). ${advice}`, {
    osError,
  });
}
