import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import { isTraceName } from '../trace/trace-folders.ts';
import { TraceReader } from '../trace/trace-reader.ts';
import type { Listed } from './api.ts';
import { OpenTrace } from './open-trace.ts';
import type { Source } from './sources.ts';

const OPEN_AT_ONCE = 4;

/** The traces that the page may choose from. It names them by key, so no path ever comes from a request. */
export class TraceList {
  readonly #open = new LRUCache<string, OpenTrace>({ max: OPEN_AT_ONCE });
  #listed = new Map<string, Listed>();

  constructor(private readonly source: Source) {}

  /** Newest first. */
  list(): Listed[] {
    this.#listed = new Map(
      this.source().flatMap((folder): [string, Listed][] => {
        const listed = this.#listed.get(folder) ?? describe(folder);
        return listed ? [[folder, listed]] : [];
      }),
    );
    return [...this.#listed.values()].sort((a, b) => b.at - a.at);
  }

  open(key: string): OpenTrace | undefined {
    const folder = [...this.#listed].find(([, listed]) => listed.key === key)?.[0];
    if (folder && !this.#open.has(key)) this.#open.set(key, new OpenTrace(folder));
    return this.#open.get(key);
  }
}

function describe(folder: string): Listed | undefined {
  try {
    const { gameId, at } = new TraceReader(folder).header;
    const key = createHash('sha256').update(folder).digest('hex').slice(0, 12);
    return { key, at, label: isTraceName(basename(folder)) ? gameId : basename(folder) };
  } catch {
    // It is being made or removed just now, or is damaged. The others can still be shown.
    return undefined;
  }
}
