import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { toJson } from '../base/json.ts';
import { keepStart } from '../logs/cuts.ts';
import { LogFollower } from '../logs/follower.ts';
import type { GameLogs } from '../logs/game-logs.ts';
import type { Positions } from '../logs/log-file.ts';
import { recallTypedSecrets } from '../logs/typed-secrets.ts';
import type { Trace } from '../trace/trace.ts';

const POSITIONS_FILE = 'logs.json';
/** Of a flood only the end is copied, or it would push the calls out of the trace. */
const BYTES_AT_ONCE = 64 * 1024;
const LINE_BYTES = 4096;
const LINES_IN_RECORD = 50;

/** Copies a launch's log lines into its trace, each once: every process goes on from where the last one stopped. */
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

  /** Says whether there was anything. It is cheap when there is not. */
  copy(hasEnded = false): boolean {
    if (!this.trace.isWriting || !(hasEnded || this.#follower.hasNews())) return false;
    this.#catchUp();
    recallTypedSecrets(this.logs.place.folder);
    this.#follower.skipToLast(BYTES_AT_ONCE);
    const news = this.#follower.read(hasEnded);
    if (news.length > 0) this.#store();

    for (const { file, lines, dropped } of news) {
      // The first line after a gap is a part of one, and might be the end of a secret.
      if (dropped > 0) lines[0] = `[GABS left about ${dropped} bytes of this log out of the trace.]`;
      for (let at = 0; at < lines.length; at += LINES_IN_RECORD) {
        const some = lines.slice(at, at + LINES_IN_RECORD).map((line) => keepStart(line, LINE_BYTES));
        this.trace.add({ type: 'log', source: basename(file.path), lines: some });
      }
    }
    return news.length > 0;
  }

  #catchUp(): void {
    try {
      const stored = readFileSync(this.#path, 'utf8');
      if (stored !== this.#stored) this.#follower = new LogFollower(this.logs, JSON.parse(stored));
      this.#stored = stored;
    } catch {
      // Nobody has copied yet, or somebody is doing so now. At worst some lines are there twice.
    }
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
