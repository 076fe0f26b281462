import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { statOrNothing } from '../plan/programs.ts';

const URL_START = 'com.epicgames.launcher://apps/';

const manifestSchema = z.object({
  CatalogNamespace: z.string(),
  CatalogItemId: z.string(),
  AppName: z.string(),
  DisplayName: z.string().optional(),
});

/** Windows's folder, then macOS's. */
function manifestFolders(): string[] {
  const roots = [process.env.ProgramData ?? [], join(homedir(), 'Library/Application Support')].flat();
  return roots.map((root) => join(root, 'Epic/EpicGamesLauncher/Data/Manifests'));
}

function installedApps(): z.infer<typeof manifestSchema>[] {
  return manifestFolders()
    .filter((folder) => statOrNothing(folder)?.isDirectory())
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((file) => /\.item$/i.test(file))
    .flatMap((file) => {
      try {
        return manifestSchema.parse(JSON.parse(readFileSync(file, 'utf8').trimStart()));
      } catch {
        // Another game's damaged manifest is no reason to refuse this one.
        return [];
      }
    });
}

/** The launcher takes only all three parts of an id, so a bare app name is completed from its manifests. */
export function epicUrl(
  target: string,
): { url: string; problem?: undefined } | { url?: undefined; problem: string } {
  const id = target.trim().replace(URL_START, '').replace(/\?.*/, '');
  let parts = id.split(/:|%3A/i);

  if (parts.length !== 3) {
    const apps = installedApps();
    const is = (name: string | undefined): boolean => name?.toLowerCase() === id.toLowerCase();
    const app = apps.find(({ AppName }) => is(AppName)) ?? apps.find(({ DisplayName }) => is(DisplayName));
    if (!app) {
      const installed =
        apps.length > 0
          ? ` (it has ${apps
              .slice(0, 20)
              .map(({ AppName }) => AppName)
              .join(', ')})`
          : '';
      return {
        problem: `Epic's launcher has no installed app "${id}"${installed}. Install it, or write the target as <CatalogNamespace>:<CatalogItemId>:<AppName>, which the game's desktop shortcut has joined by %3A.`,
      };
    }
    parts = [app.CatalogNamespace, app.CatalogItemId, app.AppName];
  }
  return { url: `${URL_START}${parts.map(encodeURIComponent).join('%3A')}?action=launch&silent=true` };
}
