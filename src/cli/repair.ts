import { constants, copyFileSync, existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { GabsError, messageOf } from '../base/errors.ts';
import { mask } from '../base/secrets.ts';
import { setGameKey } from '../config/edit.ts';
import { withFileLock } from '../config/lock.ts';
import { isSteamMode } from '../config/schema.ts';
import { planLaunch } from '../launch/plan/plan.ts';
import { resolveLaunch } from '../launch/plan/resolve.ts';
import { ensureAppIdFile } from '../launch/stores/steam-client.ts';
import type { Cli } from './cli.ts';

export async function repairSteam(cli: Cli, id: string): Promise<void> {
  const { config, platform } = cli.sessions;
  const game = config.game(id);
  if (!isSteamMode(game.launchMode))
    return cli.succeed({ gameId: id, repaired: false }, () => [
      `Nothing to repair: "${id}" is not a Steam game.`,
    ]);

  const { executable } = await resolveLaunch(
    planLaunch({ ...game, launchMode: 'SteamManaged' }, {}, cli.sessions.of(game.id).home),
    platform,
    cli.signal,
  );
  const appIdFile = ensureAppIdFile(executable as string, game.target);

  let backup: string | undefined;
  if (game.launchMode === 'SteamAppId') {
    backup = `${config.path}.bak.${new Date().toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}`;
    if (!existsSync(backup)) copyFileSync(config.path, backup, constants.COPYFILE_EXCL);
    await setGameKey(config.path, game.id, 'launchMode', 'SteamManaged', cli.signal);
  }
  cli.succeed({ gameId: id, repaired: true, executable, appIdFile, backup }, () => [
    `${appIdFile} is in place.`,
    ...(backup
      ? [`"${id}" is now SteamManaged, and runs ${executable}. The old config is in ${backup}.`]
      : []),
  ]);
}

/** Reads a line rather than prompting, since scripts pipe their answer in. */
async function confirmed(question: string, signal: AbortSignal): Promise<boolean> {
  process.stderr.write(`${question} [y/N] `);
  for await (const line of createInterface({ input: process.stdin, signal }))
    return /^y(es)?$/i.test(line.trim());
  return false;
}

export async function forgetRuntime(cli: Cli, id: string, yes: boolean): Promise<void> {
  if (!cli.sessions.mayBeRunning(id))
    return cli.succeed({ gameId: id, forgotten: false }, () => [`"${id}" has no launch on record.`]);

  const { claims } = cli.sessions.of(id).home;
  let shown: string;
  try {
    const { phase, gamePid, ownerPid, updatedAt } = claims.read() ?? {};
    shown = `${claims.path}: phase ${phase}, game pid ${gamePid}, owner pid ${ownerPid}, updated ${updatedAt}`;
  } catch (error) {
    shown = mask(messageOf(error));
  }

  if (!cli.flags.json) cli.print(shown);
  if (
    !yes &&
    !(await confirmed('If the game still runs, GABS will lose track of it. Forget this launch?', cli.signal))
  ) {
    throw new GabsError('cancelled', 'Nothing was changed.');
  }
  await withFileLock(claims.path, cli.signal, () => claims.discard());
  cli.succeed({ gameId: id, forgotten: true }, () => [`Removed ${claims.path}.`]);
}
