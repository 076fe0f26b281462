import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { LRUCache } from 'lru-cache';
import { isTraceName } from '../trace/trace-folders.ts';
import { isFailure } from '../trace/trace-format.ts';
import { TraceReader } from '../trace/trace-reader.ts';
import type { Listed } from './api.ts';
import { OpenTrace } from './open-trace.ts';
import type { Source } from './sources.ts';

const OPEN_AT_ONCE = 4;
/** How long each listing may go on reading the traces for a failure. The next one goes on from there. */
const READING_MS = 150;

interface Known {
  listed: Listed;
  reader: TraceReader;
}

/** The traces that the page may choose from. It names them by key, so no path ever comes from a request. */
export class TraceList {
  readonly #open = new LRUCache<string, OpenTrace>({ max: OPEN_AT_ONCE });
  #known = new Map<string, Known>();

  constructor(private readonly source: Source) {}

  /** Newest first. */
  list(): Listed[] {
    this.#known = new Map(
      this.source().flatMap((folder): [string, Known][] => {
        const known = this.#known.get(folder) ?? describe(folder);
        return known ? [[folder, known]] : [];
      }),
    );
    const all = [...this.#known.values()].sort((a, b) => b.listed.at - a.listed.at);
    if (all.length > 1) markFailures(all, Date.now() + READING_MS);
    return all.map(({ listed }) => listed);
  }

  open(key: string): OpenTrace | undefined {
    const folder = [...this.#known].find(([, { listed }]) => listed.key === key)?.[0];
    if (folder && !this.#open.has(key)) this.#open.set(key, new OpenTrace(folder));
    return this.#open.get(key);
  }
}

function markFailures(all: Known[], until: number): void {
  for (const { listed, reader } of all.filter((known) => !known.listed.failed))
    for (const { record } of reader.read()) {
      if (isFailure(record)) listed.failed = true;
      if (Date.now() > until) return;
      if (listed.failed) break;
    }
}

function describe(folder: string): Known | undefined {
  try {
    const reader = new TraceReader(folder);
    const { gameId, test, at } = reader.header;
    const key = createHash('sha256').update(folder).digest('hex').slice(0, 12);
    const label = test ?? (isTraceName(basename(folder)) ? gameId : basename(folder));
    return { listed: { key, at, label }, reader };
  } catch {
    // It is being made or removed just now, or is damaged. The others can still be shown.
    return undefined;
  }
}
