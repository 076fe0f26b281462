import { randomBytes } from 'node:crypto';
import { GabsError } from '../base/errors.ts';
import { rememberSecret } from '../base/secrets.ts';
import type { Game } from '../config/schema.ts';
import type { Bridge, BridgeListener } from './bridge.ts';
import { connectGabp } from './gabp/bridge.ts';

/**
 * One attempt to connect; `signal` bounds the attempt, not the connection. A `bridge_not_connected`
 * without `retry: false` is worth trying again. `launched` gives the endpoint of a game that GABS started.
 */
export async function connectBridge(
  game: Game,
  launched: (() => { port: number; token: string }) | undefined,
  listener: BridgeListener,
  signal: AbortSignal,
): Promise<Bridge> {
  const {
    type,
    port = 0,
    host = '127.0.0.1',
    passwordEnv,
    tokenEnv,
    strict = false,
    ...mud
  } = game.bridge ?? { type: 'gabp' };

  if (type === 'mud') {
    const { connectMud } = await import('./mud/bridge.ts');
    return connectMud(
      { ...mud, type, host, port, password: secretFrom(passwordEnv, game) },
      listener,
      signal,
    );
  }

  // Some mods accept any token, but all expect one.
  const endpoint = launched?.() ?? {
    port,
    token: secretFrom(tokenEnv, game) ?? randomBytes(32).toString('hex'),
  };
  return connectGabp({ type, port: endpoint.port, token: endpoint.token, strict }, listener, signal);
}

function secretFrom(envName: string | undefined, game: Game): string | undefined {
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
