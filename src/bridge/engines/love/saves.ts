import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hostPlatform } from '../../../os/host.ts';

/** The variables that make LÖVE save in `<dataDir>/love`, so that one fixture serves every system. */
export function redirectSaves(home: string, dataDir: string): Record<string, string> {
  if (hostPlatform.name !== 'macos') return { XDG_DATA_HOME: dataDir, APPDATA: dataDir };

  // There it can only be told where the home folder is.
  const [saves, link] = [join(dataDir, 'love'), join(home, 'Library', 'Application Support', 'LOVE')];
  rmSync(home, { recursive: true, force: true });
  for (const folder of [saves, dirname(link)]) mkdirSync(folder, { recursive: true });
  symlinkSync(saves, link);
  return { HOME: home };
}
