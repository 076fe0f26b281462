import { cpSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { remove } from '../../../base/remove.ts';
import type { Platform } from '../../../os/platform.ts';

/** The variables that make LÖVE save in `<dataDir>/love`, so that one fixture serves every system. */
export function redirectSaves(dataDir: string, system: Platform['name']): Record<string, string> {
  if (system !== 'macos')
    return { XDG_DATA_HOME: dataDir, APPDATA: dataDir, GABS_LOVE_SAVES: encodeURIComponent(dataDir) };

  // There it can only be told where the home is, and up to 11.4 it saves through no link. So our name is the link.
  const support = join(dataDir, 'Library', 'Application Support');
  const [saves, link] = [join(support, 'LOVE'), join(dataDir, 'love')];
  mkdirSync(saves, { recursive: true });
  if (lstatSync(link, { throwIfNoEntry: false })?.isDirectory())
    cpSync(link, saves, { recursive: true, preserveTimestamps: true });
  remove(link);
  symlinkSync(relative(dataDir, saves), link);
  return { HOME: dataDir, GABS_LOVE_SAVES: encodeURIComponent(support) };
}
