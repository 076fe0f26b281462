import { randomBytes } from 'node:crypto';
import type { BridgeKind } from '../bridge.ts';
import { secretFrom } from '../secret-from.ts';
import { connectGabp } from './bridge.ts';

export const gabpKind: BridgeKind = {
  async connect(game, listener, signal) {
    const config = game.config();
    const { port, token } = game.endpoint() ?? {
      port: config.bridge?.port ?? 0,
      // Some mods accept any token, but all expect one.
      token: secretFrom(config.bridge?.tokenEnv, config) ?? randomBytes(32).toString('hex'),
    };
    return connectGabp(
      { type: 'gabp', port, token, strict: config.bridge?.strict ?? false },
      listener,
      signal,
    );
  },
};
