import { randomBytes } from 'node:crypto';
import { bridgeTypeOf } from '../../config/bridge-types.ts';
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
    // An engine's bridge is our own, and needs no allowances.
    return connectGabp(
      { type: 'gabp', port, token, strict: config.bridge?.strict ?? bridgeTypeOf(config) !== 'gabp' },
      listener,
      signal,
    );
  },
};
