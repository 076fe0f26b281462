import { setImmediate } from 'node:timers/promises';
import type { CallRecord, RunningRecord, TraceRecord } from '../trace/trace-format.ts';
import { type RecordPlace, TraceReader } from '../trace/trace-reader.ts';
import type { Row, Update, Whole } from './api.ts';
import { heldAfter, inputsDuring } from './inputs.ts';
import { toRow } from './rows.ts';
import { matcherOf } from './search.ts';

/** More would make the page's list taller than a browser allows. */
const MAX_ROWS = 400_000;
const RECORDS_BETWEEN_PAUSES = 5000;
const FIRST_UNRECORDED_ID = -1_000_000;

interface Entry {
  row: Row;
  place: RecordPlace;
  /** What was down as it began. */
  held: readonly string[];
}

const keyOf = ({ part, offset }: RecordPlace): string => `${part} ${offset}`;
const callKey = ({ at, caller }: CallRecord | RunningRecord): string => `${at} ${caller}`;

/** A trace that is being looked at: a short row for each record, and where the whole of it lies. */
export class OpenTrace {
  readonly reader: TraceReader;
  /** As of the last status that has been read. */
  isConnected = false;
  readonly #entries: Entry[] = [];
  readonly #unended = new Map<string, { entry: Entry; pid: number }>();
  #firstId = 0;
  #held: readonly string[] = [];
  #unrecorded: TraceRecord[] = [];

  constructor(folder: string) {
    this.reader = new TraceReader(folder);
  }

  /** Reads what has been written since, and returns the rows from the id `from` on. */
  rows(
    from: number,
    unrecorded: TraceRecord[],
  ): Pick<Update, 'rows' | 'unrecorded' | 'firstId' | 'nextId' | 'gaps'> {
    for (const { record, place } of this.reader.read()) this.#add(record, place);
    this.#unrecorded = unrecorded;

    const { damaged, isMissingStart } = this.reader;
    const gaps = [
      isMissingStart && 'The start of this trace was dropped to keep it within the size limit.',
      this.#firstId > 0 && `The first ${this.#firstId} records are not shown, since there are so many.`,
      damaged > 0 && `${damaged} damaged ${damaged === 1 ? 'line was' : 'lines were'} skipped.`,
    ].filter((gap) => gap !== false);
    return {
      rows: [...new Set(this.#entries.slice(Math.max(0, from - this.#firstId)))].map(({ row }) => row),
      unrecorded: unrecorded.map((record, index) => toRow(record, FIRST_UNRECORDED_ID + index)),
      firstId: this.#firstId,
      nextId: this.#firstId + this.#entries.length,
      gaps,
    };
  }

  /** The ids of the calls that have not ended, and whose GABS is still there. */
  running(isAlive: (pid: number) => boolean): number[] {
    return [...this.#unended.values()].filter(({ pid }) => isAlive(pid)).map(({ entry }) => entry.row.id);
  }

  record(id: number): Whole | undefined {
    const entry = this.#entries[id - this.#firstId];
    if (!entry) return this.#unrecorded[id - FIRST_UNRECORDED_ID];
    const record = this.reader.recordAt(entry.place);
    const isCall = record?.type === 'call' || record?.type === 'running';
    return isCall ? { ...record, inputs: inputsDuring(record, entry.held) } : record;
  }

  /** The ids of the records that match. */
  async search(query: string, signal: AbortSignal): Promise<number[]> {
    const matches = matcherOf(query);
    const found = new Set<string>();
    let count = 0;

    for (const { record, place } of new TraceReader(this.reader.folder).read()) {
      if (matches(record)) found.add(keyOf(place));
      if (++count % RECORDS_BETWEEN_PAUSES === 0) await setImmediate(undefined, { signal });
    }
    return [
      ...new Set(this.#entries.flatMap(({ row, place }) => (found.has(keyOf(place)) ? row.id : []))),
      ...this.#unrecorded.flatMap((record, index) => (matches(record) ? FIRST_UNRECORDED_ID + index : [])),
    ];
  }

  #add(record: TraceRecord, place: RecordPlace): void {
    const entries = this.#entries;
    const begun = record.type === 'call' ? this.#unended.get(callKey(record))?.entry : undefined;
    const row = toRow(record, begun?.row.id ?? this.#firstId + entries.length);
    // A call that has ended is listed once more, so that the page hears of it.
    const entry = begun ? Object.assign(begun, { row, place }) : { row, place, held: this.#held };
    entries.push(entry);
    if (entries.length > MAX_ROWS) this.#firstId += entries.splice(0, MAX_ROWS / 10).length;

    if (record.type === 'status') this.isConnected = record.status === 'connected';
    if (record.type === 'running') this.#unended.set(callKey(record), { entry, pid: record.pid });
    if (record.type !== 'call') return;
    this.#held = heldAfter(record, this.#held);
    if (begun) this.#unended.delete(callKey(record));
  }
}
