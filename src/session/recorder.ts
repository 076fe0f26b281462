import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { nestsTooDeep } from '../base/json.ts';
import { log } from '../base/log.ts';
import { mask } from '../base/secrets.ts';
import { VERSION } from '../base/version.ts';
import type { Disposer } from '../base/waiting.ts';
import { gameFolder } from '../config/paths.ts';
import { type Claim, launchKey, timeOf } from '../launch/claim/claim.ts';
import { ClaimStore } from '../launch/claim/claim-store.ts';
import { type GameExit, readLastLaunch } from '../launch/claim/last-launch.ts';
import type { GameHome } from '../launch/game-home.ts';
import { readFrame, replayFolder } from '../launch/saves/replay-folder.ts';
import type { ErrorLog } from '../logs/errors/error-log.ts';
import type { GameError } from '../logs/errors/tally.ts';
import type { GameLogs } from '../logs/game-logs.ts';
import { Trace } from '../trace/trace.ts';
import { TRACE_LIMITS, tracesFolder } from '../trace/trace-folders.ts';
import { TRACE_FORMAT } from '../trace/trace-format.ts';
import type { TracePlace } from '../trace/trace-writer.ts';
import type { Host } from './host.ts';
import { ERROR_CHANNEL } from './link/subscriptions.ts';
import { LogCopier } from './log-copier.ts';
import { exitRecord, loggedAt, unwatchedAt, unwatchedRecords } from './unwatched.ts';

const COPY_MS = 200;
/** Calls that come faster than this do not each pay for a look at the logs. */
const LOOK_MS = 5;
const COUNTED_ERRORS = 1000;

interface RecordedGame {
  readonly home: GameHome;
  readonly host: Host;
  readonly logs: GameLogs;
  readonly errors: ErrorLog;
}

/** The launches of every copy of a game that still have a claim. */
function claimedLaunches(configDir: string, gameId: string): string[] {
  const copies = join(gameFolder(configDir, gameId, 1), '..');
  const workers = [0, ...(existsSync(copies) ? readdirSync(copies).map(Number) : [])];
  return workers.flatMap((worker) => {
    try {
      const claim = new ClaimStore(gameFolder(configDir, gameId, worker), gameId).read();
      return claim ? launchKey(claim) : [];
    } catch {
      return [];
    }
  });
}

/** Gives each launch of a game its trace, and writes into it what the game does. Calls come from calls/record.ts. */
export class Recorder {
  /** Of the current launch, or else the last. */
  trace = new Trace();
  /** Of the latest launches that this process has dealt with, oldest first. */
  folders: string[] = [];
  isLaunchedHere = false;
  /** Calls that went to the game, and those of them that failed, over all launches. */
  readonly counts = { calls: 0, errors: 0 };

  /** How often each error has happened in this launch. */
  readonly #errorCounts = new Map<string, number>();
  #stopListening: Disposer | undefined;
  #copier: LogCopier | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lookedAt = 0;
  #hasJournal = false;
  /** In a launch that was joined, until the first connection: the time of what had happened before. */
  #unwatchedAt: number | undefined;

  constructor(private readonly game: RecordedGame) {}

  /** An Attach game has no claim, and each connection to it counts as a launch. */
  begin(claim: Claim | undefined, isLaunchedHere: boolean): void {
    const {
      logs,
      errors,
      host: { config, options },
    } = this.game;
    this.#stopCopying();
    this.trace = new Trace(
      (options.trace ?? config.settings.trace) === false ? undefined : this.#place(claim),
    );
    if (this.trace.folder)
      this.folders = [...new Set([...this.folders, this.trace.folder])].slice(-TRACE_LIMITS.launches);

    this.#hasJournal = readFrame(replayFolder(this.game.home)) !== undefined;
    this.#errorCounts.clear();
    this.#stopListening ??= errors.found.listen((error) => this.#addError(error));
    if (this.trace.folder) this.#copier = new LogCopier(logs.reload(), this.trace, claim ? {} : logs.now());

    const { folder } = this.trace;
    this.#unwatchedAt = folder && claim && !isLaunchedHere ? unwatchedAt(logs, folder) : undefined;
    this.isLaunchedHere = isLaunchedHere;
    if (isLaunchedHere) {
      const { profile, inputs, seed, frozen } = readLastLaunch(this.game.home) ?? {};
      const details = { pid: claim?.gamePid, profile, inputs, seed, frozen };
      this.trace.add({ type: 'status', status: 'launched', details });
      this.#keepCopying();
    }
  }

  /** How many frames have run, in a launch that keeps a journal. */
  frame(): number | undefined {
    return this.#hasJournal ? readFrame(replayFolder(this.game.home)) : undefined;
  }

  linkChanged(isConnected: boolean): void {
    this.trace.add({ type: 'status', status: isConnected ? 'connected' : 'disconnected' });
    if (!isConnected) return;
    this.#keepCopying();
    // By then the error log has heard whether the mod sends its errors itself.
    if (this.#unwatchedAt !== undefined) queueMicrotask(() => this.#catchUp());
  }

  event(channel: string, payload: unknown): void {
    // An error has a record of its own.
    if (this.trace.isWriting && channel !== ERROR_CHANNEL)
      this.trace.add({
        type: 'event',
        channel,
        payload: nestsTooDeep(payload) ? '(nested too deep)' : payload,
      });
  }

  /** After each call, so that what the game logged in it lies beside it. */
  called(hasFailed: boolean): void {
    if (this.#timer && (hasFailed || performance.now() - this.#lookedAt > LOOK_MS)) this.#copyLogs();
  }

  end(exit: GameExit): void {
    this.#copyLogs(true);
    this.trace.add(exitRecord(exit, this.game.logs));
    this.#stopCopying();
  }

  /** Of a launch that was over before this process came to it. */
  endUnwatched(exit: GameExit): void {
    const { folder } = this.trace;
    try {
      for (const record of folder ? unwatchedRecords(this.game.logs, folder, exit) : [])
        this.trace.add(record);
    } catch (error) {
      log.debug({ err: error }, "could not copy a game's last words to its trace");
    }
    this.#stopCopying();
  }

  /** Writes out all that has happened by now. */
  flush(): void {
    if (this.#timer) this.#copyLogs();
    this.trace.close();
  }

  leave(): void {
    this.flush();
    this.#stopCopying();
    const warning = this.trace.takeWarning();
    if (warning) log.warn({ gameId: this.game.home.gameId }, warning);
  }

  /** Only a GABS that launched or plays the game does, since one that looks on may not know its secrets. */
  #keepCopying(): void {
    if (this.#copier) this.#timer ??= setInterval(() => this.#copyLogs(), COPY_MS).unref();
  }

  #stopCopying(): void {
    clearInterval(this.#timer);
    [this.#timer, this.#copier] = [undefined, undefined];
    this.trace.close();
  }

  /** What the game did before this process connected must not pass for the doing of its first call. */
  #catchUp(): void {
    this.#copyLogs();
    this.game.errors.catchUp();
    this.#unwatchedAt = undefined;
  }

  #time(): { at?: number; unwatched?: true } {
    if (this.#unwatchedAt === undefined) return {};
    return { at: Math.max(this.#unwatchedAt, loggedAt(this.game.logs)) || undefined, unwatched: true };
  }

  #copyLogs(hasEnded = false): void {
    this.#lookedAt = performance.now();
    try {
      const records = this.#copier?.take(hasEnded) ?? [];
      for (const record of records) this.trace.add({ ...record, ...this.#time() });
      if (records.length > 0) this.game.errors.poll();
    } catch (error) {
      log.debug({ err: error }, "could not copy a game's logs to its trace");
    }
  }

  /** One that repeats every frame is written the 1st, 10th, 100th time and so on. */
  #addError({ count: more, ...error }: GameError): void {
    const key = `${error.text} ${error.file} ${error.line}`;
    const before = this.#errorCounts.get(key) ?? 0;
    const count = before + more;
    if (this.#errorCounts.size >= COUNTED_ERRORS) this.#errorCounts.clear();
    this.#errorCounts.set(key, count);
    if (before === 0 || String(count).length > String(before).length)
      this.trace.add({ type: 'error', ...error, count, ...this.#time() });
  }

  #place(claim: Claim | undefined): TracePlace {
    const { gameId, worker } = this.game.home;
    const { dir } = this.game.host.config;
    return {
      root: tracesFolder(gameFolder(dir, gameId)),
      header: {
        format: TRACE_FORMAT,
        gabs: VERSION,
        gameId,
        launchId: claim ? launchKey(claim) : randomUUID(),
        at: timeOf(claim?.spawnedAt) || Date.now(),
        attachedBy: claim ? undefined : process.pid,
        worker: worker || undefined,
        test: mask(this.game.host.options.test),
      },
      limits: TRACE_LIMITS,
      running: () => claimedLaunches(dir, gameId),
    };
  }
}
