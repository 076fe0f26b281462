import { GabsError } from '../base/errors.ts';
import { type BridgeType, bridgeTypeOf } from '../config/bridge-types.ts';
import type { Game } from '../config/schema.ts';
import type { BridgeKind } from './bridge.ts';
import { ENGINES, type EngineName, isEngineName } from './engines/engines.ts';

export type KindName = Exclude<BridgeType, 'none'> | 'window';

const OTHER_KINDS: Record<Exclude<KindName, EngineName>, () => Promise<BridgeKind>> = {
  gabp: async () => (await import('./gabp/kind.ts')).gabpKind,
  mud: async () => (await import('./mud/kind.ts')).mudKind,
  window: async () => (await import('./window/kind.ts')).windowKind,
};

/** Each kind is loaded on first use. */
export async function loadKind(name: KindName): Promise<BridgeKind> {
  if (!isEngineName(name)) return OTHER_KINDS[name]();
  return (await import('./engines/kind.ts')).kindOf(name, await ENGINES[name]());
}

export function modKindOf(game: Game): KindName {
  const type = bridgeTypeOf(game);
  if (type !== 'none') return type;
  throw new GabsError('unsupported', `Game "${game.id}" is configured to have no mod. Restart it.`);
}

export function windowKindOf({ id, window }: Game): KindName {
  if (window) return 'window';
  throw new GabsError(
    'unsupported',
    `Game "${id}" has no mod, so it has no tools, state or events. Its logs can be read and waited for. To see it and press its keys, the user can set "window": true in the config.`,
  );
}
