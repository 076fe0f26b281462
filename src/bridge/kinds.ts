import { GabsError } from '../base/errors.ts';
import { bridgeTypeOf } from '../config/bridge-rules.ts';
import type { BridgeType, Game } from '../config/schema.ts';
import type { BridgeKind } from './bridge.ts';

export type KindName = Exclude<BridgeType, 'none'> | 'window';

const KINDS: Record<KindName, () => Promise<BridgeKind>> = {
  gabp: async () => (await import('./gabp/kind.ts')).gabpKind,
  mud: async () => (await import('./mud/kind.ts')).mudKind,
  godot: async () => (await import('./engines/godot/kind.ts')).godotKind,
  love: async () => (await import('./engines/love/kind.ts')).loveKind,
  luanti: async () => (await import('./engines/luanti/kind.ts')).luantiKind,
  window: async () => (await import('./window/kind.ts')).windowKind,
};

/** Each kind is loaded on first use. */
export const loadKind = (name: KindName): Promise<BridgeKind> => KINDS[name]();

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
