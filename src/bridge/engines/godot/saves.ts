import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hostPlatform } from '../../../os/host.ts';

/**
 * Makes `user://` the game's `dataDir`, and returns the variables that do it. Godot has no option for
 * this, so it gets a home of its own, in which the project's folder is a link.
 */
export function redirectSaves(
  settings: Map<string, string>,
  home: string,
  dataDir: string,
): Record<string, string> {
  // On macOS this is where Godot looks under HOME. The other systems are told.
  const data = join(home, 'Library', 'Application Support');
  const link = join(data, userFolder(settings));
  mkdirSync(dirname(link), { recursive: true });
  rmSync(link, { recursive: true, force: true });
  // Any Windows user may make a junction. Elsewhere it is a symbolic link.
  symlinkSync(dataDir, link, 'junction');
  return hostPlatform.name === 'macos' ? { HOME: home } : { XDG_DATA_HOME: data, APPDATA: data };
}

/** As Godot names it. Its own folder is "Godot" where letter case does not count. */
function userFolder(settings: Map<string, string>): string {
  const setting = (key: string): string => (settings.get(`application/config/${key}`) ?? '').trim();
  const safe = (name: string, forbidden: RegExp): string => name.replace(forbidden, '-').replace(/\.+$/, '');

  const name = safe(setting('name'), /[:*?"<>|/\\]/g);
  if (!name || setting('use_custom_user_dir') !== 'true')
    return join('godot', 'app_userdata', name || '[unnamed project]');
  return safe(setting('custom_user_dir_name').replaceAll('\\', '/'), /[:*?"<>|]|\.\./g) || name;
}
