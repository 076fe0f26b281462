import type { BridgeKind } from '../bridge.ts';
import { gabpKind } from '../gabp/kind.ts';
import { typedSecrets } from '../play/secrets.ts';
import type { Engine } from './engine.ts';

export function kindOf({ prepare, connect = gabpKind.connect }: Engine): BridgeKind {
  return { prepare, connect, secrets: typedSecrets };
}
