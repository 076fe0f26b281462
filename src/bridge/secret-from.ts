import { GabsError } from '../base/errors.ts';
import { rememberSecret } from '../base/secrets.ts';
import type { Game } from '../config/schema.ts';

/** The secret in the environment variable that the config names. */
export function secretFrom(envName: string | undefined, game: Game): string | undefined {
  if (!envName) return undefined;

  const value = process.env[envName];
  if (!value) {
    const advice = 'Set it where GABS is started, such as the "env" of its entry in your AI client.';
    throw new GabsError(
      'config_invalid',
      `Game "${game.id}" needs the environment variable ${envName}, which is not set. ${advice}`,
    );
  }
  rememberSecret(value, envName);
  return value;
}
