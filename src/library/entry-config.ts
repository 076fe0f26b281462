import { join, resolve } from 'node:path';
import { toExactJson } from '../base/json.ts';
import { parseConfig } from '../config/parse.ts';
import type { Settings } from '../config/schema.ts';
import { ConfigStore, type Snapshot } from '../config/store.ts';
import type { GameEntry } from './types.ts';

/** A config of one game that is in no file. */
export class EntryConfig extends ConfigStore {
  /** Relative paths start at its folder, and messages name it. */
  override readonly path: string;
  readonly id: string;
  readonly #snapshot: Snapshot;

  constructor(dir: string, base: string, entry: GameEntry) {
    super(dir);
    this.path = join(resolve(base), 'launch()');
    this.id = String(entry.id ?? 'library');
    this.#snapshot = {
      ...parseConfig(this.path, toExactJson({ games: { [this.id]: entry } })),
      revision: 'launch()',
    };
  }

  override current(): Snapshot {
    return this.#snapshot;
  }

  override get settings(): Settings {
    return this.#snapshot.settings;
  }
}
