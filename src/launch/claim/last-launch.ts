import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { parseExactJson, toExactJson, toJson } from '../../base/json.ts';
import { writeWhole } from '../../config/write.ts';
import type { GameHome } from '../game-home.ts';
import { launchSettingsSchema } from './launch-settings.ts';

// What outlives a claim: how to start the game the same way again, and how it ended.

const exitSchema = z.object({
  at: z.string(),
  exitCode: z.number().optional(),
  signal: z.string().optional(),
  /** Absent if nobody asked the game to end. */
  requested: z.enum(['stop', 'kill']).optional(),
});

/** What the caller chose in place of the config's values, which a restart keeps. */
const chosenSchema = z.object({
  seed: z.number().optional(),
  frozen: z.boolean().optional(),
  scene: z.string().optional(),
  /** It plays on scratch saves, and not on the lasting ones. */
  scratch: z.boolean().optional(),
  /** A scenario file. */
  checkpoint: z.string().optional(),
});

const schema = chosenSchema.extend({
  launchId: z.string(),
  profile: z.string().optional(),
  inputs: z.record(z.string(), z.unknown()).optional(),
  /** They go into last-good.json if it connects. */
  settings: launchSettingsSchema.optional(),
  exit: exitSchema.optional(),
});

export type GameExit = z.infer<typeof exitSchema>;
export type Chosen = z.infer<typeof chosenSchema>;
export type LastLaunch = z.infer<typeof schema>;

const pathOf = ({ folder }: GameHome): string => join(folder, 'last-launch.json');

/** The file is advisory, so a missing or damaged one counts as none. */
export function readLastLaunch(home: GameHome): LastLaunch | undefined {
  try {
    return schema.parse(parseExactJson(readFileSync(pathOf(home), 'utf8')));
  } catch {
    return undefined;
  }
}

export const lastChosen = (home: GameHome): Chosen => chosenSchema.parse(readLastLaunch(home) ?? {});

export function writeLastLaunch(home: GameHome, launch: LastLaunch): void {
  writeWhole(pathOf(home), `${toExactJson(launch, 2)}\n`);
}

/** Several servers may see one exit. Only the parent knows the code, and only the stopper the reason. */
export function recordExit(home: GameHome, launch: LastLaunch, exit: GameExit, isLatest: boolean): GameExit {
  const stored = readLastLaunch(home);
  const same = stored?.launchId === launch.launchId ? stored : undefined;
  const merged = { ...same?.exit, ...JSON.parse(toJson(exit)) };

  if (same || isLatest) writeLastLaunch(home, { ...(same ?? launch), exit: merged });
  return merged;
}
