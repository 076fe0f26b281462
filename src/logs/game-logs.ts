import { join, resolve } from 'node:path';
import type { Game } from '../config/schema.ts';
import type { CursorScope } from './cursors.ts';
import { LogFile, type Position, type Positions } from './log-file.ts';
import { LAUNCH_LOG, type LogRecord, readLogRecord, writeLogRecord } from './record.ts';
import { recallTypedSecrets } from './typed-secrets.ts';

interface Place {
  folder: string;
  worker?: number;
  dataDir?: string;
}

/** The file after Unity's `-logFile`, where `-` means the output. */
export function argumentLogFile(args: string[]): string | undefined {
  const at = args.findLastIndex((arg) => arg.toLowerCase() === '-logfile');
  const path = at === -1 ? undefined : args[at + 1];
  return path && !path.startsWith('-') ? path : undefined;
}

/** All that a game writes: its output first, then its log files. As of the last `reload`. */
export class GameLogs {
  /** Where the logs of an Attach game stood when GABS came to it. */
  attachedAt: Positions = {};
  #record: LogRecord | undefined;
  #files: LogFile[] = [];

  /** Without `game`, the logs are those that the last launch was configured with. */
  constructor(
    readonly place: Place,
    readonly game: () => Game | undefined = () => undefined,
  ) {}

  get files(): LogFile[] {
    return this.#files.length > 0 ? this.#files : this.reload().#files;
  }

  get output(): LogFile {
    return this.files[0] as LogFile;
  }

  get record(): LogRecord | undefined {
    return this.#record;
  }

  get scope(): CursorScope {
    return { folder: this.place.folder, files: this.files, launchId: this.#record?.output.id ?? '' };
  }

  /** Looks again at the config and at the last launch, which another GABS may have made. */
  reload(): this {
    const game = this.game();
    recallTypedSecrets(this.place.folder);
    this.#record = readLogRecord(this.place.folder);
    const encoding = (game ? game.logEncoding : this.#record?.encoding) || 'utf-8';
    const paths = [
      join(this.place.folder, this.#record?.output.name ?? LAUNCH_LOG),
      ...(game ? this.#configuredPaths(game) : Object.keys(this.#record?.files ?? {})),
    ];

    this.#files = [...new Set(paths)].map(
      (path) =>
        this.#files.find((file) => file.path === path && file.encoding === encoding)?.look() ??
        new LogFile(path, encoding),
    );
    return this;
  }

  /** Where every log ends now. */
  now(): Positions {
    const positions: Record<string, Position> = {};
    for (const file of this.files) {
      const isUntouched = file.look().modified === this.#record?.files[file.path]?.modified;
      if (!isUntouched) positions[file.path] = file.position();
    }
    return positions;
  }

  /** Where to read `file` from. One that has been rewritten is read from its beginning. */
  offsetIn(file: LogFile, positions: Positions = {}): number {
    const position = positions[file.path];
    return position ? (file.resume(position) ?? file.first) : this.#launchOffset(file);
  }

  /** A game may add to its log file, and what earlier launches wrote there is not this one's. */
  #launchOffset(file: LogFile): number {
    const record = this.#record;
    const before = record?.files[file.path];
    if (!record || !before?.offset) return file.first;

    const isUntouched = file.modified === before.modified && file.align(file.end) === before.offset;
    // Unity always begins its file anew.
    const offset = file.path === record.argumentFile && !isUntouched ? undefined : file.resume(before);
    if (offset === undefined && readLogRecord(this.place.folder)?.output.id === record.output.id) {
      // Noted now, since the file may grow to look as it did before.
      record.files[file.path] = { offset: 0, check: '' };
      writeLogRecord(this.place.folder, record);
    }
    return offset ?? file.first;
  }

  /** A path of the config as the last launch meant it. */
  resolve(path: string): string {
    const { worker = 0, dataDir = '' } = this.place;
    const values: Record<string, unknown> = { worker, dataDir: this.#record?.dataDir ?? dataDir };
    const fill = (text: string): string =>
      text.replace(/\$\{(worker|dataDir)\}/g, (_whole, name: string) => String(values[name]));
    return resolve(this.#record?.cwd ?? fill(this.game()?.workingDir ?? '.'), fill(path));
  }

  #configuredPaths({ logFiles = [], args = [] }: Game): string[] {
    const named = this.#record ? this.#record.argumentFile : argumentLogFile(args);
    return [...logFiles, ...(named ? [named] : [])].map((path) => this.resolve(path));
  }
}
