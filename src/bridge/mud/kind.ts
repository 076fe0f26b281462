import type { BridgeKind } from '../bridge.ts';
import { secretFrom } from '../secret-from.ts';
import { connectMud } from './bridge.ts';
import type { MudTarget } from './target.ts';
import { secretsIn } from './tools.ts';

export const mudKind: BridgeKind = {
  async connect(game, listener, signal) {
    const config = game.config();
    const { port = 0, host = '127.0.0.1', passwordEnv, ...settings } = config.bridge ?? { type: 'mud' };
    const target: MudTarget = {
      ...settings,
      type: 'mud',
      host,
      port,
      password: secretFrom(passwordEnv, config),
      get denyCommands(): string[] | undefined {
        return game.config().bridge?.denyCommands;
      },
    };
    return connectMud(target, listener, signal);
  },

  secrets: secretsIn,
};
