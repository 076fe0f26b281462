import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { GabsError } from '../../base/errors.ts';
import { atMost, sleep } from '../../base/waiting.ts';
import type { Platform } from '../../os/platform.ts';
import { EnvironmentBuilder } from '../plan/environment.ts';
import { findProgram } from '../plan/programs.ts';

export function readAppIdFile(executable: string): { path: string; id: string } {
  const path = join(dirname(executable), 'steam_appid.txt');
  // Some games ship it with a NUL at the end.
  return { path, id: existsSync(path) ? readFileSync(path, 'utf8').replaceAll('\0', '').trim() : '' };
}

/** Without this file a Steam game restarts itself through the client, and loses its environment. */
export function ensureAppIdFile(executable: string, appId: string): string {
  const { path, id } = readAppIdFile(executable);
  if (id === '') writeFileSync(path, `${appId}\n`, { mode: 0o644 });
  else if (id !== appId) {
    const osError = `${path} holds the app id ${id}, not ${appId}`;
    throw new GabsError('spawn_failed', `${osError}. Correct the target, or delete that file.`, { osError });
  }
  return path;
}

/** Starts the client if asked and needed. Returns a warning when it was not running. */
export async function checkSteamClient(
  platform: Platform,
  startWithinMs: number | undefined,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (await platform.isSteamRunning(signal)) return undefined;
  if (startWithinMs === undefined) return 'Steam was not running, so the game may take longer to appear.';

  // Only where Steam is an ELF program does it put itself on PATH.
  const { file, args } =
    platform.programFormat === 'elf'
      ? { file: 'steam', args: ['-silent'] }
      : platform.openUrl('steam://open/main');
  const program = findProgram(file, { cwd: process.cwd(), path: process.env.PATH, platform });
  if (!program)
    return `Steam is not running, and "${file}" is not on PATH to start it. Start Steam if the game needs it.`;

  // A group of its own and none of the game's variables: stopping the game must never reach Steam.
  const env = new EnvironmentBuilder(process.env, platform.ignoresCase).build();
  const spawn = await platform.loadSpawner({}, signal);
  spawn({ file: program, args }, { cwd: process.cwd(), env, output: 'ignore' });

  const started = await atMost(startWithinMs, [signal], async (waiting) => {
    while (!(await platform.isSteamRunning(waiting))) await sleep(Math.max(50, platform.pollMs), waiting);
    return true;
  });
  return started
    ? 'Steam was not running, so GABS started it.'
    : 'Steam was not running and has not come up yet; the game was launched regardless.';
}
