import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { GabsError, systemCode } from '../base/errors.ts';
import { isObject, parseExactJson } from '../base/json.ts';
import { readUserFile } from '../config/text-file.ts';
import { listParts } from './trace-folders.ts';
import {
  HEADER_FILE,
  PICTURE_NAME,
  partName,
  TRACE_FORMAT,
  type TraceHeader,
  type TraceRecord,
} from './trace-format.ts';

const NEWLINE = 0x0a;
/** No writer makes a longer line, so one that has not ended by then is damage. */
const CHUNK_BYTES = 32 * 1024 * 1024;

const headerSchema = z.object({
  format: z.int(),
  gabs: z.string(),
  gameId: z.string(),
  launchId: z.string(),
  at: z.number(),
  attachedBy: z.int().min(1).optional(),
  worker: z.int().optional(),
  test: z.string().optional(),
});

const isText = (value: unknown): boolean => typeof value === 'string';
const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every(isText);

/** What each type of record cannot do without. A schema would cost more than the parsing. */
const IS_WHOLE = new Map<unknown, (record: Record<string, unknown>) => boolean>([
  ['call', ({ tool, caller, ms }) => isText(tool) && isText(caller) && typeof ms === 'number'],
  ['running', ({ tool, caller, pid }) => isText(tool) && isText(caller) && Number.isInteger(pid)],
  ['event', ({ channel }) => isText(channel)],
  ['log', ({ lines }) => isTextList(lines)],
  ['error', ({ text }) => isText(text)],
  ['status', ({ status }) => isText(status)],
  ['note', ({ kind, title }) => isText(kind) && isText(title)],
]);

/** Where a record lies, so that it can be read again without being held. */
export interface RecordPlace {
  part: number;
  offset: number;
  length: number;
}

/** Follows a trace, finished or still growing. It writes nothing. */
export class TraceReader {
  readonly header: TraceHeader;
  /** Lines that could not be read, as a writer's crash leaves. */
  damaged = 0;
  /** Whether the oldest records were dropped to keep within the size limit. */
  isMissingStart = false;
  /** How far each part has been read. A slow writer may still add to one that others have left. */
  readonly #offsets = new Map<number, number>();

  constructor(readonly folder: string) {
    this.header = readHeader(folder);
  }

  /** The records that are new since the last reading, in the order of writing. */
  *read(): Generator<{ record: TraceRecord; place: RecordPlace }> {
    const parts = existsSync(this.folder) ? listParts(this.folder) : [];
    this.isMissingStart = (parts[0] ?? 1) > 1;

    for (const part of parts) {
      for (;;) {
        const from = this.#offsets.get(part) ?? 0;
        const chunk = this.#bytes({ part, offset: from, length: CHUNK_BYTES });
        if (!chunk.includes(NEWLINE)) break;

        for (let start = 0, end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
          const record = this.#parse(chunk.toString('utf8', start, end));
          const place = { part, offset: from + start, length: end - start };
          start = end + 1;
          this.#offsets.set(part, from + start);
          if (record) yield { record, place };
        }
      }
    }
  }

  /** Nothing if its part has been dropped since. */
  recordAt(place: RecordPlace): TraceRecord | undefined {
    return this.#parse(this.#bytes(place).toString());
  }

  picture(name: string): Buffer | undefined {
    const path = join(this.folder, name);
    return PICTURE_NAME.test(name) && existsSync(path) ? readFileSync(path) : undefined;
  }

  #parse(line: string): TraceRecord | undefined {
    const text = line.trim();
    if (text === '') return undefined;
    try {
      const record = parseExactJson(text);
      if (isObject(record) && typeof record.at === 'number') {
        const isWhole = IS_WHOLE.get(record.type);
        // A later GABS may write types that this one does not know.
        if (!isWhole) return undefined;
        if (isWhole(record) && isTextList(record.pictures ?? [])) return record as unknown as TraceRecord;
      }
    } catch {
      // Counted below.
    }
    this.damaged++;
    return undefined;
  }

  #bytes({ part, offset, length }: RecordPlace): Buffer {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(join(this.folder, partName(part)), 'r');
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, fstatSync(descriptor).size - offset)));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return Buffer.alloc(0);
      throw error;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
}

function readHeader(folder: string): TraceHeader {
  const path = join(folder, HEADER_FILE);
  const refuse = (why: string): GabsError => new GabsError('invalid_argument', `${folder} ${why}`);
  if (!existsSync(path)) throw refuse(`is not a trace: it has no ${HEADER_FILE}.`);

  const text = readUserFile(path, 'invalid_argument').toString().trim();
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    throw refuse(`is not a trace, or is a damaged one: its ${HEADER_FILE} is not JSON.`);
  }
  if (isObject(value) && Number(value.format) > TRACE_FORMAT)
    throw refuse(`is a trace of format ${value.format}, and this GABS reads ${TRACE_FORMAT}. Update GABS.`);

  const { data } = headerSchema.safeParse(value);
  if (!data) throw refuse(`is not a trace: its ${HEADER_FILE} was not written by GABS.`);
  return data;
}
