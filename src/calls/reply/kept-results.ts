import { LRUCache } from 'lru-cache';
import { LIMITS } from '../../base/limits.ts';
import type { Baselines } from '../view/view.ts';

/** Bounds the bookkeeping when every result is tiny. */
const MAX_ENTRIES = 20_000;

/** Whole results that were cut short, and delta baselines: JSON text under one bound, least recently used out first. */
export class KeptResults {
  readonly #cache = new LRUCache<string, string>({
    max: MAX_ENTRIES,
    maxSize: LIMITS.keptBytes,
    sizeCalculation: (json, key) => Buffer.byteLength(json) + key.length,
  });
  #count = 0;
  #callers = 0;

  /** Returns the URI under which `json` can be read back, unless it is too large to keep. */
  keep(gameId: string, json: string): string | undefined {
    const uri = `${resourceRoot(gameId)}results/${++this.#count}`;
    return this.#cache.set(uri, json).has(uri) ? uri : undefined;
  }

  read(uri: string): string | undefined {
    return uri.startsWith('gab://') ? this.#cache.get(uri) : undefined;
  }

  /** A place for one caller's baselines. */
  newBaselines(): Baselines {
    const prefix = `baseline ${++this.#callers} `;
    return {
      get: (key) => this.#cache.get(prefix + key),
      // lru-cache deletes an entry that is set to nothing.
      set: (key, json) => void this.#cache.set(prefix + key, json),
    };
  }
}

export const resourceRoot = (gameId: string): string =>
  `gab://${encodeURI(gameId).replace(/[?#]/g, encodeURIComponent)}/`;
