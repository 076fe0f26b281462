import { closeSync, existsSync, fstatSync, mkdirSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toExactJson } from '../base/json.ts';
import { writeWhole } from '../config/write.ts';
import {
  findTrace,
  listParts,
  newTraceFolder,
  PARTS_IN_LIMIT,
  pruneTraces,
  type TraceLimits,
} from './trace-folders.ts';
import { HEADER_FILE, partName, type TraceHeader } from './trace-format.ts';

const NEWLINE = 0x0a;

export interface TracePlace {
  /** The folder of this game's traces. */
  root: string;
  header: TraceHeader;
  limits: TraceLimits;
  /** The launches of this game that are still running. Their traces are never removed. */
  running(): string[];
}

/**
 * Appends to one launch's trace, and throws when it cannot.
 * Several processes may do so at once: each appends whole lines, and all leave a part once it is full.
 */
export class TraceWriter {
  readonly folder: string;
  readonly #partBytes: number;
  #part: number;
  #descriptor: number | undefined;
  /** Where our last write ended. */
  #end = 0;
  #sincePruning = 0;

  constructor(private readonly place: TracePlace) {
    const { root, header, limits } = place;
    this.folder = findTrace(root, header.launchId) ?? newTraceFolder(root, header.launchId, header.at);
    this.#partBytes = limits.bytes / PARTS_IN_LIMIT;

    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const headerPath = join(this.folder, HEADER_FILE);
    if (!existsSync(headerPath)) writeWhole(headerPath, `${toExactJson(header)}\n`);
    this.#part = listParts(this.folder).at(-1) ?? 1;
    this.#prune();
  }

  /** `lines` ends in a newline. */
  append(lines: string): void {
    this.#descriptor ??= openSync(join(this.folder, partName(this.#part)), 'a+', 0o600);
    const { size } = fstatSync(this.#descriptor);
    if (size >= this.#partBytes) {
      this.close();
      this.#part = Math.max(this.#part + 1, ...listParts(this.folder));
      this.append(lines);
      return;
    }

    // A writer that died in mid-line must not take our first line with it.
    const bytes = Buffer.from(size !== this.#end && isTorn(this.#descriptor, size) ? `\n${lines}` : lines);
    writeFileSync(this.#descriptor, bytes);
    this.#end = size + bytes.length;
    this.#grewBy(bytes.length);
  }

  /** Written again if it is there already, so that pruning sees how recent it is. */
  addPicture(name: string, bytes: Buffer): void {
    writeFileSync(join(this.folder, name), bytes, { mode: 0o600 });
    this.#grewBy(bytes.length);
  }

  /** Lets go of the file. A later append opens it again. */
  close(): void {
    const descriptor = this.#descriptor;
    [this.#descriptor, this.#end] = [undefined, 0];
    if (descriptor !== undefined) closeSync(descriptor);
  }

  #grewBy(bytes: number): void {
    this.#sincePruning += bytes;
    if (this.#sincePruning >= this.#partBytes) this.#prune();
  }

  #prune(): void {
    const { root, header, limits, running } = this.place;
    this.#sincePruning = 0;
    try {
      pruneTraces(root, [header.launchId, ...running()], limits);
    } catch {
      // On Windows a file that is being read cannot go yet. The next pruning takes it.
    }
  }
}

function isTorn(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1);
  return size > 0 && readSync(descriptor, last, 0, 1, size - 1) === 1 && last[0] !== NEWLINE;
}
