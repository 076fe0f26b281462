// The part of a game's config that bears on its launch, in a form that holds no secret.

import * as z from 'zod';
import { isObject, toJson } from '../../base/json.ts';
import { MASK, maskArguments, rememberSecret } from '../../base/secrets.ts';
import type { Game } from '../../config/schema.ts';
import { newSalt, valueDigest } from './context-digests.ts';

/** These take effect only once the game runs, or never. */
const NO_BEARING = new Set(
  'id name description gabpMode defaultProfile logFiles logEncoding errors stateTool events policy parallel'.split(
    ' ',
  ),
);

export const launchSettingsSchema = z.object({
  salt: z.string(),
  /** By their paths in the game's entry. The digest tells a change in what `shown` hides. */
  values: z.record(z.string(), z.object({ shown: z.string(), digest: z.string() })),
});

export type LaunchSettings = z.infer<typeof launchSettingsSchema>;

export interface ChangedSetting {
  setting: string;
  was?: string;
  now?: string;
}

function* leaves(value: unknown, path: string): Generator<[path: string, value: unknown]> {
  if (!isObject(value)) {
    if (value !== undefined && !(Array.isArray(value) && value.length === 0)) yield [path, value];
    return;
  }
  for (const [key, member] of Object.entries(value))
    if (key !== 'description' || path.endsWith('env')) yield* leaves(member, `${path}.${key}`);
}

function shown(path: string, value: unknown): string {
  if (/(^|\.)env\./.test(path)) return MASK;
  if (Array.isArray(value)) return toJson(maskArguments(value.map(String)));
  return maskArguments([String(value)]).join('');
}

export function launchSettings(game: Game, profile: string | undefined, salt = newSalt()): LaunchSettings {
  // The bridge reads these only as it connects, and a server may have been given the same as an argument.
  for (const name of [game.bridge?.passwordEnv, game.bridge?.tokenEnv])
    if (name) rememberSecret(process.env[name], name);

  const profiles = profile && { [profile]: game.profiles?.[profile] };
  const values = Object.entries({ profile, ...game, profiles })
    .filter(([key]) => !NO_BEARING.has(key))
    .flatMap(([key, value]) => [...leaves(value, key)])
    .map(([path, value]) => [path, { shown: shown(path, value), digest: valueDigest(salt, toJson(value)) }]);
  return { salt, values: Object.fromEntries(values) };
}

export function changedSettings(
  { salt, values: then }: LaunchSettings,
  game: Game,
  profile: string | undefined,
): ChangedSetting[] {
  const now = launchSettings(game, profile, salt).values;
  return Object.keys({ ...then, ...now })
    .filter((setting) => then[setting]?.digest !== now[setting]?.digest)
    .map((setting) => ({ setting, was: then[setting]?.shown, now: now[setting]?.shown }));
}
