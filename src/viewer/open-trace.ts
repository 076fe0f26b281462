import { setImmediate } from 'node:timers/promises';
import type { TraceRecord } from '../trace/trace-format.ts';
import { type RecordPlace, TraceReader } from '../trace/trace-reader.ts';
import type { Row } from './api.ts';
import { toRow } from './rows.ts';

/** More would make the page's list taller than a browser allows. */
const MAX_ROWS = 400_000;
const RECORDS_BETWEEN_PAUSES = 5000;

function holds(value: unknown, needle: string): boolean {
  if (typeof value !== 'object' || value === null) return String(value).toLowerCase().includes(needle);
  if (Array.isArray(value)) return value.some((item) => holds(item, needle));
  return Object.entries(value).some(([key, item]) => holds(key, needle) || holds(item, needle));
}

const UNSEARCHED = ['type', 'at', 'ms', 'pictures', 'step', 'cut', 'ran'];

const keyOf = ({ part, offset }: RecordPlace): string => `${part} ${offset}`;

/** A trace that is being looked at: a short row for each record, and where the whole of it lies. */
export class OpenTrace {
  readonly reader: TraceReader;
  /** As of the last status that has been read. */
  isConnected = false;
  readonly #entries: { row: Row; place: RecordPlace }[] = [];
  #firstId = 0;

  constructor(folder: string) {
    this.reader = new TraceReader(folder);
  }

  /** Reads what has been written since, and returns the rows from the id `from` on. */
  rows(from: number): { rows: Row[]; firstId: number; nextId: number; gaps: string[] } {
    const entries = this.#entries;
    for (const { record, place } of this.reader.read()) {
      entries.push({ row: toRow(record, this.#firstId + entries.length), place });
      if (entries.length > MAX_ROWS) this.#firstId += entries.splice(0, MAX_ROWS / 10).length;
      if (record.type === 'status') this.isConnected = record.status === 'connected';
    }

    const { damaged, isMissingStart } = this.reader;
    const gaps = [
      isMissingStart && 'The start of this trace was dropped to keep it within the size limit.',
      this.#firstId > 0 && `The first ${this.#firstId} records are not shown, since there are so many.`,
      damaged > 0 && `${damaged} damaged ${damaged === 1 ? 'line was' : 'lines were'} skipped.`,
    ].filter((gap) => gap !== false);
    const rows = entries.slice(Math.max(0, from - this.#firstId)).map(({ row }) => row);
    return { rows, firstId: this.#firstId, nextId: this.#firstId + entries.length, gaps };
  }

  record(id: number): TraceRecord | undefined {
    const entry = this.#entries[id - this.#firstId];
    return entry && this.reader.recordAt(entry.place);
  }

  /** The ids of the records that hold every word, in any letter case. */
  async search(query: string, signal: AbortSignal): Promise<number[]> {
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const found = new Set<string>();
    let count = 0;

    for (const { record, place } of new TraceReader(this.reader.folder).read()) {
      const values = Object.entries(record).flatMap(([key, value]) =>
        UNSEARCHED.includes(key) ? [] : [value],
      );
      if (words.every((word) => holds(values, word))) found.add(keyOf(place));
      if (++count % RECORDS_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal });
    }
    return this.#entries.flatMap(({ row, place }) => (found.has(keyOf(place)) ? row.id : []));
  }
}
