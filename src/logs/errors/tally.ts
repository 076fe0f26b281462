import type { Occurrence } from './parser.ts';

const MAX_ENTRIES = 200;
/** Up to this many errors that differ only in their numbers are shown apart. More are one that repeats. */
const SHOWN_APART = 3;
/** Told by another source after this long, an error has happened again. */
const RETOLD_MS = 5000;
export const RAISED = 'error/raised';

export interface GameError extends Occurrence {
  count: number;
}

/** How often each error had happened at some moment. */
export interface ErrorMark {
  readonly counts: ReadonlyMap<Entry, number>;
  /** All that had happened, those no longer kept included. */
  readonly total: number;
}

const NO_ERRORS: ErrorMark = { counts: new Map(), total: 0 };

interface Entry extends Occurrence {
  /** The text's first line without its numbers. */
  shape: string;
  /** One error may be told on `error/raised`, in the output and in a log file. It counts once. */
  countBySource: Map<string, number>;
  count: number;
  /** The count up to which no source is still expected to tell it. */
  settled: number;
  toldAt: number;
  /** The texts of the latest few. */
  texts: string[];
  isPast?: boolean;
}

const shapeOf = (text: string): string =>
  (text.split('\n', 1)[0] as string).replace(/0x[0-9a-f]+|\d+/gi, '0').trim();

const agree = <T>(a: T | undefined, b: T | undefined): boolean =>
  a === undefined || b === undefined || a === b;
const fileName = ({ file }: Occurrence): string | undefined => file?.split(/[\\/]/).at(-1);
const topFrame = ({ stack }: Occurrence): string | undefined => stack?.split('\n', 1)[0];

/** The distinct errors of a game, and how often each has happened. */
export class Tally {
  /** In the order of their first appearance, since the first error often causes the others. */
  readonly #entries = new Set<Entry>();
  /** Most errors are a repeat of the one before. */
  #latest: Entry | undefined;
  #total = 0;
  #mark: ErrorMark | undefined = NO_ERRORS;

  add(occurrence: Occurrence, source: string, times = 1): void {
    const shape = shapeOf(occurrence.text);
    const entry: Entry = this.#find(occurrence, shape, source) ?? {
      ...occurrence,
      shape,
      countBySource: new Map(),
      count: 0,
      settled: 0,
      toldAt: 0,
      texts: [],
    };
    this.#latest = entry;
    if (Date.now() - entry.toldAt > RETOLD_MS) entry.settled = entry.count;
    entry.toldAt = Date.now();
    const count = Math.max(entry.countBySource.get(source) ?? 0, entry.settled) + times;
    entry.countBySource.set(source, count);

    // The mod's own account is the better one.
    for (const key of ['file', 'line', 'stack'] as const) {
      if (occurrence[key] !== undefined && (source === RAISED || entry[key] === undefined))
        Object.assign(entry, { [key]: occurrence[key] });
    }
    if (count <= entry.count) {
      if (source === RAISED && count === entry.count) entry.texts.splice(-1, 1, occurrence.text);
      return;
    }

    const added = count - entry.count;
    entry.count = count;
    entry.texts = [...entry.texts, ...Array(Math.min(added, SHOWN_APART)).fill(occurrence.text)].slice(
      -SHOWN_APART,
    );
    this.#entries.add(entry);
    if (this.#entries.size > MAX_ENTRIES) this.#entries.delete(this.#entries.values().next().value as Entry);
    this.#total += added;
    this.#mark = undefined;
  }

  /** Part of a log went unread, and may have held an error. It counts as one that was dropped. */
  addUnread(): void {
    this.#total++;
    this.#mark = undefined;
  }

  /** From now on an error is a new one, however like an earlier one it is. */
  beginLaunch(): void {
    for (const entry of this.#entries) entry.isPast = true;
    this.#latest = undefined;
  }

  mark(): ErrorMark {
    this.#mark ??= {
      counts: new Map([...this.#entries].map((entry) => [entry, entry.count])),
      total: this.#total,
    };
    return this.#mark;
  }

  /** What has happened since, and how many more times something did that is no longer kept. */
  since(mark: ErrorMark): { errors: GameError[]; dropped: number } {
    if (mark.total === this.#total) return { errors: [], dropped: 0 };

    const errors = [...this.#entries].flatMap((entry) => {
      const { file, line, stack } = entry;
      const count = entry.count - (mark.counts.get(entry) ?? 0);
      if (count === 0) return [];

      const texts = entry.texts.slice(count > SHOWN_APART ? -1 : -count);
      return [...new Set(texts)].map((text) => ({
        text,
        count: count > SHOWN_APART ? count : texts.filter((other) => other === text).length,
        file,
        line,
        stack,
      }));
    });
    return { errors, dropped: this.#total - mark.total - errors.reduce((sum, { count }) => sum + count, 0) };
  }

  #find(occurrence: Occurrence, shape: string, source: string): Entry | undefined {
    const isSame = (entry: Entry): boolean =>
      entry.shape === shape &&
      agree(entry.line, occurrence.line) &&
      agree(fileName(entry), fileName(occurrence)) &&
      (entry.countBySource.has(RAISED) || source === RAISED || agree(topFrame(entry), topFrame(occurrence)));

    // Elsewhere the same error has a prefix, or lacks one.
    const isRetold = (entry: Entry): boolean =>
      agree(entry.line, occurrence.line) &&
      [...entry.countBySource.keys()].some((other) => other !== source) &&
      (entry.shape.endsWith(shape) || shape.endsWith(entry.shape));
    if (this.#latest && isSame(this.#latest)) return this.#latest;
    const entries = [...this.#entries].filter(({ isPast }) => !isPast).reverse();
    return entries.find(isSame) ?? entries.find(isRetold);
  }
}
