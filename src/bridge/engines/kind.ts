import type { BridgeKind } from '../bridge.ts';
import { gabpKind } from '../gabp/kind.ts';
import { typedSecrets } from '../play/secrets.ts';
import type { Engine } from './engine.ts';

/** Our own bridges survive a caller that leaves in mid-call, so an answer that is owed is hardly waited for. */
const LINGER_MS = 200;

export function kindOf({ prepare, connect = gabpKind.connect }: Engine): BridgeKind {
  return {
    prepare,
    secrets: typedSecrets,
    async connect(game, listener, signal) {
      const bridge = await connect(game, listener, signal);
      const close = bridge.close.bind(bridge);
      return Object.assign(bridge, { close: (graceMs: number) => close(Math.min(graceMs, LINGER_MS)) });
    },
  };
}
