// For each profile, the settings of the last launch that connected.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../../base/errors.ts';
import { toJson } from '../../base/json.ts';
import { log } from '../../base/log.ts';
import { writeWhole } from '../../config/write.ts';
import type { GameHome } from '../game-home.ts';
import { readLastLaunch } from './last-launch.ts';
import { launchSettingsSchema } from './launch-settings.ts';

const KEPT_PROFILES = 20;

const launchSchema = z.object({
  launchId: z.string(),
  profile: z.string().optional(),
  at: z.string(),
  settings: launchSettingsSchema,
});

export type GoodLaunch = z.infer<typeof launchSchema>;

const pathOf = ({ folder }: GameHome): string => join(folder, 'last-good.json');

/** The latest first. The file is advisory, so a missing or damaged one counts as none. */
export function readLastGood(home: GameHome): GoodLaunch[] {
  try {
    return z.array(launchSchema).parse(JSON.parse(readFileSync(pathOf(home), 'utf8').trim()).launches);
  } catch {
    return [];
  }
}

/** The settings are those of the spawn, since the config may have been edited before anyone connected. */
export function recordConnected(home: GameHome, launchId: string): void {
  const last = readLastLaunch(home);
  const earlier = readLastGood(home);
  if (last?.launchId !== launchId || !last.settings || earlier[0]?.launchId === launchId) return;

  const { profile, settings } = last;
  const launches = [
    { launchId, profile, at: new Date().toISOString(), settings },
    ...earlier.filter((launch) => launch.profile !== profile),
  ].slice(0, KEPT_PROFILES);
  try {
    writeWhole(pathOf(home), `${toJson({ launches }, 2)}\n`);
  } catch (error) {
    log.warn({ gameId: home.gameId, cause: messageOf(error) }, 'could not write last-good.json');
  }
}
