import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { remove } from '../../../base/remove.ts';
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
  const wanted = [...new Set(userFolders(settings))].map((folder) => join(data, folder));
  const links = wanted.filter((link) => !wanted.some((other) => other.startsWith(link + sep)));

  for (const link of links) {
    mkdirSync(dirname(link), { recursive: true });
    remove(link);
    // Any Windows user may make a junction. Elsewhere it is a symbolic link.
    symlinkSync(dataDir, link, 'junction');
  }
  return {
    GABS_SAVE_FOLDERS: links.join('\n').replaceAll('\\', '/'),
    ...(hostPlatform.name === 'macos' ? { HOME: home } : { XDG_DATA_HOME: data, APPDATA: data }),
  };
}

/** Every name that Godot may give it, whichever feature tags hold. Its own folder is "Godot" where case does not count. */
function userFolders(settings: Map<string, string>): string[] {
  const valuesOf = (key: string): string[] => {
    const plain = `application/config/${key}`;
    const tagged = [...settings].filter(([name]) => name.startsWith(`${plain}.`)).map(([, value]) => value);
    return [settings.get(plain) ?? '', ...tagged].map((value) => value.trim());
  };
  const safe = (name: string, forbidden: RegExp): string => name.replace(forbidden, '-').replace(/\.+$/, '');

  return valuesOf('name').flatMap((given) => {
    const name = safe(given, /[:*?"<>|/\\]/g);
    return valuesOf('use_custom_user_dir').flatMap((isCustom) =>
      name && isCustom === 'true'
        ? valuesOf('custom_user_dir_name').map(
            (custom) => safe(custom.replaceAll('\\', '/'), /[:*?"<>|]|\.\./g).replace(/\/+$/, '') || name,
          )
        : join('godot', 'app_userdata', name || '[unnamed project]'),
    );
  });
}
