import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { toJson } from '../base/json.ts';
import { keepStart } from '../logs/cuts.ts';
import { LogFollower } from '../logs/follower.ts';
import type { GameLogs } from '../logs/game-logs.ts';
import type { Positions } from '../logs/log-file.ts';
import { recallTypedSecrets } from '../logs/typed-secrets.ts';
import type { Trace } from '../trace/trace.ts';
import type { LogRecord } from '../trace/trace-format.ts';

export const POSITIONS_FILE = 'logs.json';
/** Of a flood only the end is copied, or it would push the calls out of the trace. */
const BYTES_AT_ONCE = 64 * 1024;
const LINE_BYTES = 4096;
const LINES_IN_RECORD = 50;

/** How far the logs have been copied into the trace in this folder. */
export function copiedPositions(trace: string): Positions {
  try {
    return JSON.parse(readFileSync(join(trace, POSITIONS_FILE), 'utf8'));
  } catch {
    // Nobody has copied yet, or somebody is doing so now. At worst some lines are there twice.
    return {};
  }
}

/** The lines that are new to `follower`. */
export function readLogRecords(
  logs: GameLogs,
  follower: LogFollower,
  hasEnded: boolean,
): Omit<LogRecord, 'at'>[] {
  recallTypedSecrets(logs.place.folder);
  follower.skipToLast(BYTES_AT_ONCE);
  return follower.read(hasEnded).flatMap(({ file, lines, dropped }) => {
    // The first line after a gap is a part of one, and might be the end of a secret.
    if (dropped > 0) lines[0] = `[GABS left about ${dropped} bytes of this log out of the trace.]`;
    return Array.from({ length: Math.ceil(lines.length / LINES_IN_RECORD) }, (_, index) => ({
      type: 'log' as const,
      source: basename(file.path),
      lines: lines
        .slice(index * LINES_IN_RECORD, (index + 1) * LINES_IN_RECORD)
        .map((line) => keepStart(line, LINE_BYTES)),
    }));
  });
}

/** Gives a launch's log lines for its trace, each once: every process goes on from where the last one stopped. */
export class LogCopier {
  readonly #path: string;
  #follower: LogFollower;
  #stored = '';

  constructor(
    private readonly logs: GameLogs,
    private readonly trace: Trace,
    from: Positions,
  ) {
    this.#path = join(trace.folder as string, POSITIONS_FILE);
    this.#follower = new LogFollower(logs, from);
  }

  /** The lines to add to the trace. It is cheap when there are none. */
  take(hasEnded = false): Omit<LogRecord, 'at'>[] {
    if (!this.trace.isWriting || !(hasEnded || this.#follower.hasNews())) return [];
    this.#catchUp();
    const records = readLogRecords(this.logs, this.#follower, hasEnded);
    if (records.length > 0) this.#store();
    return records;
  }

  #catchUp(): void {
    const positions = copiedPositions(this.trace.folder as string);
    const stored = toJson(positions);
    if (stored === '{}' || stored === this.#stored) return;
    this.#follower = new LogFollower(this.logs, positions);
    this.#stored = stored;
  }

  #store(): void {
    this.#stored = toJson(this.#follower.positions);
    try {
      writeFileSync(this.#path, this.#stored, { mode: 0o600 });
    } catch {
      // The trace tells of a full disk itself.
    }
  }
}
