import type { GameLogs } from './game-logs.ts';
import type { LogFile, Position, Positions } from './log-file.ts';
import { CHUNK_BYTES } from './reader.ts';

export interface NewLines {
  file: LogFile;
  /** Not masked. */
  lines: string[];
  /** Bytes before them that were trimmed or skipped unread. */
  dropped: number;
}

/** Reads each whole line of a game's logs once. */
export class LogFollower {
  readonly #positions: Record<string, Position>;
  /** How far each log had been written when its last read found no line. */
  readonly #quiet = new Map<string, { end: number; modified: number }>();
  readonly #floors = new Map<string, number>();

  /** By default from the launch on. */
  constructor(
    private readonly logs: GameLogs,
    from: Positions = {},
  ) {
    this.#positions = { ...from };
  }

  get positions(): Positions {
    return { ...this.#positions };
  }

  /** Costs one `stat` for each log. */
  hasNews(): boolean {
    return this.logs.files.some((file) => {
      const quiet = this.#quiet.get(file.look().path);
      return quiet?.end !== file.end || quiet.modified !== file.modified;
    });
  }

  /** Leaves at most `bytes` of each log to be read. The next read tells of the rest as dropped. */
  skipToLast(bytes: number): void {
    for (const file of this.logs.files) this.#floors.set(file.path, file.align(file.look().end - bytes));
  }

  /** A chunk from each log that has grown. Once the game `hasEnded`, a last line needs no line end. */
  read(hasEnded = false): NewLines[] {
    return this.logs.files.flatMap((file) => {
      const next = this.logs.offsetIn(file.look(), this.#positions);
      const from = Math.max(next, this.#floors.get(file.path) ?? 0);
      const chunk = file.read(from, from + CHUNK_BYTES);
      const isLast = chunk.length < CHUNK_BYTES;
      if (isLast) this.#quiet.set(file.path, { end: file.end, modified: file.modified });

      const newline = file.lastNewline(chunk, chunk.length);
      const takesAll = isLast ? hasEnded : newline === -1;
      const whole = takesAll
        ? file.wholeCharacters(chunk)
        : chunk.subarray(0, newline === -1 ? 0 : newline + file.newline.length);
      const before = this.#positions[file.path]?.offset ?? next;
      // With nothing read yet, where the launch began says more than a position would.
      if (whole.length > 0 || this.#positions[file.path])
        this.#positions[file.path] = file.position(from + whole.length);
      if (whole.length === 0) return [];

      const lines = file.text(whole).replace(/\n$/, '').split('\n');
      return { file, lines, dropped: Math.max(0, from - before) };
    });
  }
}
