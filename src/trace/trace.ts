import { createHash } from 'node:crypto';
import { cpSync } from 'node:fs';
import { toGabsError } from '../base/errors.ts';
import type { TraceRecord } from './trace-format.ts';
import { toLine } from './trace-line.ts';
import { TraceReader } from './trace-reader.ts';
import { type TracePlace, TraceWriter } from './trace-writer.ts';

const MiB = 1024 * 1024;
export const VALUE_CHARACTERS = 64 * 1024;
const FLUSH_MS = 5;

type Unstamped<T> = T extends TraceRecord ? Omit<T, 'at' | 'pictures'> & { at?: number } : never;

interface Picture {
  name: string;
  bytes: Buffer;
}

let clockOffset = performance.timeOrigin;

/** The time, finely enough to put a call before the event that it caused. */
export function now(): number {
  // The fine clock stands still while the machine sleeps.
  if (Math.abs(clockOffset + performance.now() - Date.now()) > 20)
    clockOffset = Date.now() - performance.now();
  return Math.round((clockOffset + performance.now()) * 100) / 100;
}

function named(bytes: Buffer): Picture {
  const extension = { 255: 'jpg', 71: 'gif', 82: 'webp' }[bytes[0] ?? 0] ?? 'png';
  return { name: `${createHash('sha1').update(bytes).digest('hex').slice(0, 16)}.${extension}`, bytes };
}

/** What happened in one launch. It never throws at whoever records: a disk that fails costs the files. */
export class Trace {
  #writer: TraceWriter | undefined;
  #brokeAt: number | undefined;
  #warning: string | undefined;
  #pending = '';
  #flushing: NodeJS.Timeout | undefined;

  /** With no place, nothing is written. */
  constructor(place?: TracePlace) {
    this.#tryDisk(() => {
      this.#writer = place && new TraceWriter(place);
    });
  }

  /** Absent if tracing is off, or the folder could not be made. */
  get folder(): string | undefined {
    return this.#writer?.folder;
  }

  get isWriting(): boolean {
    return this.#writer !== undefined && this.#brokeAt === undefined;
  }

  add(entry: Unstamped<TraceRecord>, images: Buffer[] = []): void {
    if (!this.isWriting) return;

    const pictures = images.map(named);
    for (const picture of pictures) {
      this.#tryDisk(() => this.#writer?.addPicture(picture.name, picture.bytes));
    }
    const record = { ...entry, at: entry.at ?? now() } as TraceRecord;
    if (pictures.length > 0) record.pictures = pictures.map(({ name }) => name);

    // No reply waits for the disk, and quick calls share a write.
    this.#pending += `${toLine(record, VALUE_CHARACTERS)}\n`;
    if (this.#pending.length > MiB) this.flush();
    else this.#flushing ??= setTimeout(() => this.flush(), FLUSH_MS);
  }

  flush(): void {
    const lines = this.#pending;
    clearTimeout(this.#flushing);
    [this.#pending, this.#flushing] = ['', undefined];
    if (lines) this.#tryDisk(() => this.#writer?.append(lines));
  }

  /** Writes what is pending and lets go of the file. Adding to it later is still allowed. */
  close(): void {
    this.flush();
    this.#tryDisk(() => this.#writer?.close());
  }

  /** Why the trace stopped, once, if it did so by that time. */
  takeWarning(by: number = now()): string | undefined {
    if (this.#brokeAt === undefined || this.#brokeAt > by) return undefined;
    const warning = this.#warning;
    this.#warning = undefined;
    return warning;
  }

  /** Everything so far, from every process. Nothing if the trace is not being written. */
  reader(): TraceReader | undefined {
    this.flush();
    return this.isWriting ? new TraceReader(this.folder as string) : undefined;
  }

  /** Copies it to where pruning does not reach. False if there is nothing to copy. */
  keep(destination: string): boolean {
    this.close();
    if (this.folder) cpSync(this.folder, destination, { recursive: true });
    return this.folder !== undefined;
  }

  #tryDisk(work: () => void): void {
    if (this.#brokeAt !== undefined) return;
    try {
      work();
    } catch (error) {
      this.#brokeAt = now();
      this.#warning = `The trace of this launch stops here, and calls go on without it. ${toGabsError(error).message}`;
      this.#writer?.close();
    }
  }
}
