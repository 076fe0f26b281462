import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { toJson } from '../../base/json.ts';
import { bridgeTypeOf, hasAbility } from '../../config/bridge-types.ts';
import { type Game, isStoreMode } from '../../config/schema.ts';
import type { Platform } from '../../os/platform.ts';
import type { Environment } from './environment.ts';

/** A mod is installed in the real home, and a store's client lives there. */
export const hasPrivateHome = (game: Game, isTest: boolean): boolean =>
  game.home
    ? game.home === 'private'
    : isTest && bridgeTypeOf(game) === 'none' && !isStoreMode(game.launchMode);

/** Whether a trial launch is kept from the real saves, or the user has said that it need not be. */
export function isFreeToPlay(game: Game, platform: Platform): boolean {
  if (hasAbility(game, 'saves') || game.home === 'inherit' || toJson(game).includes('${dataDir}'))
    return true;
  // Windows tells a program where its folders are, whatever its variables say.
  return hasPrivateHome(game, true) && platform.isPosix && !isStoreMode(game.launchMode);
}

/** Makes the home, and gives the variables that lead to it. */
export function makePrivateHome(
  dataDir: string,
  inherited: NodeJS.ProcessEnv,
  platform: Platform,
): Environment {
  const home = join(dataDir, 'home');
  const folders: Environment = platform.isPosix
    ? {
        // Where Apple's frameworks look in place of HOME.
        CFFIXED_USER_HOME: home,
        XDG_DATA_HOME: join(home, '.local', 'share'),
        XDG_STATE_HOME: join(home, '.local', 'state'),
        XDG_CONFIG_HOME: join(home, '.config'),
        XDG_CACHE_HOME: join(home, '.cache'),
      }
    : {
        USERPROFILE: home,
        APPDATA: join(home, 'AppData', 'Roaming'),
        LOCALAPPDATA: join(home, 'AppData', 'Local'),
      };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true, mode: 0o700 });

  // Unless it is named, the display's cookie is looked for in the home.
  const cookie = join(inherited.HOME ?? homedir(), '.Xauthority');
  return {
    HOME: home,
    ...folders,
    ...(!inherited.XAUTHORITY && existsSync(cookie) && { XAUTHORITY: cookie }),
  };
}
