import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { nestsTooDeep } from '../base/json.ts';
import { log } from '../base/log.ts';
import { VERSION } from '../base/version.ts';
import { gameFolder } from '../config/paths.ts';
import { type Claim, launchKey, timeOf } from '../launch/claim.ts';
import { ClaimStore } from '../launch/claim-store.ts';
import type { GameHome } from '../launch/game-home.ts';
import { type GameExit, readLastLaunch } from '../launch/last-launch.ts';
import { outputTail } from '../launch/logs/files.ts';
import { Trace } from '../trace/trace.ts';
import { TRACE_LIMITS, tracesFolder } from '../trace/trace-folders.ts';
import { TRACE_FORMAT } from '../trace/trace-format.ts';
import type { TracePlace } from '../trace/trace-writer.ts';
import type { Host } from './host.ts';
import { describeExit } from './run.ts';

const TAIL_BYTES = 4096;

interface RecordedGame {
  readonly home: GameHome;
  readonly host: Host;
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

  constructor(private readonly game: RecordedGame) {}

  /** An Attach game has no claim, and each connection to it counts as a launch. */
  begin(claim: Claim | undefined, isLaunchedHere: boolean): void {
    const { config, options } = this.game.host;
    this.trace.close();
    this.trace = new Trace(
      (options.trace ?? config.settings.trace) === false ? undefined : this.#place(claim),
    );
    if (this.trace.folder)
      this.folders = [...new Set([...this.folders, this.trace.folder])].slice(-TRACE_LIMITS.launches);

    this.isLaunchedHere = isLaunchedHere;
    if (isLaunchedHere) {
      const { profile, inputs, seed, frozen } = readLastLaunch(this.game.home) ?? {};
      const details = { pid: claim?.gamePid, profile, inputs, seed, frozen };
      this.trace.add({ type: 'status', status: 'launched', details });
    }
  }

  linkChanged(isConnected: boolean): void {
    this.trace.add({ type: 'status', status: isConnected ? 'connected' : 'disconnected' });
  }

  event(channel: string, payload: unknown): void {
    if (this.trace.isWriting)
      this.trace.add({
        type: 'event',
        channel,
        payload: nestsTooDeep(payload) ? '(nested too deep)' : payload,
      });
  }

  /** After each call, so that what the game logged in it lies beside it. */
  called(_hasFailed: boolean): void {}

  end(exit: GameExit): void {
    const { exitCode, signal, requested } = exit;
    this.trace.add({
      type: 'status',
      status: requested ? 'stopped' : 'exited',
      message: requested ? `Ended by games_${requested}.` : `It ${describeExit(exit)}.`,
      exitCode,
      signal,
      outputTail: requested ? undefined : outputTail(this.game.home.folder, TAIL_BYTES),
    });
    this.trace.close();
  }

  leave(): void {
    this.trace.close();
    const warning = this.trace.takeWarning();
    if (warning) log.warn({ gameId: this.game.home.gameId }, warning);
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
      },
      limits: TRACE_LIMITS,
      running: () => claimedLaunches(dir, gameId),
    };
  }
}
