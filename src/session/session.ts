import { GabsError } from '../base/errors.ts';
import { log } from '../base/log.ts';
import { abortable, Deadline, Notifier } from '../base/waiting.ts';
import type { GameTool } from '../bridge/bridge.ts';
import type { PlaytestNotes } from '../calls/playtest-notes.ts';
import { connectBudgetMs, leaseMs } from '../config/defaults.ts';
import { gameFolder } from '../config/paths.ts';
import type { EventMode, Game } from '../config/schema.ts';
import type { Claim } from '../launch/claim.ts';
import { ClaimStore } from '../launch/claim-store.ts';
import { readBridgeFile } from '../launch/endpoint.ts';
import type { GameHome } from '../launch/game-home.ts';
import { checkLiveness, type Evidence } from '../launch/liveness.ts';
import { launchLogPath, logSize } from '../launch/logs/files.ts';
import type { ExitStatus } from '../launch/spawn.ts';
import type { StopAction } from '../os/platform.ts';
import { EventLog } from '../trace/event-log.ts';
import { Journal, type JournalEntry } from '../trace/journal.ts';
import { Catalog } from './link/catalog.ts';
import { handshake } from './link/handshake.ts';
import type { Connection } from './link/link.ts';
import { Subscriptions } from './link/subscriptions.ts';
import { Pacer } from './policy.ts';
import { retire } from './retire.ts';
import { gameExited, Run } from './run.ts';
import { RunClaim, UNCANCELLED } from './run-claim.ts';
import type { Sessions } from './sessions.ts';

export interface Operation {
  action: 'start' | StopAction;
  startedAt: number;
  deadline: number;
  controller: AbortController;
  done: Promise<unknown>;
}

type State =
  | { kind: 'idle' }
  | { kind: 'running'; run: Run }
  | { kind: 'starting' | 'stopping'; operation: Operation; run?: Run }
  /** Between creating our own claim and spawning: that claim is not to be judged. */
  | { kind: 'launching'; operation: Operation };

export interface Observation {
  evidence: Evidence;
  run?: Run;
  claim?: Claim;
}

/** Closing a socket in mid-call can crash a mod, so calls get this long to finish. */
export const LEAVE_MS = 1500;

const NOT_RUNNING: Observation = {
  evidence: { verdict: 'stopped', source: 'none', detail: 'There is no launch on record.' },
};

/** Everything about one game. Its state changes here and nowhere else. */
export class Session {
  readonly home: GameHome;
  readonly events: EventLog;
  readonly subscriptions = new Subscriptions();
  readonly pacer = new Pacer();
  readonly changed = new Notifier();
  /** Calls and errors over all launches. */
  readonly counts = { calls: 0, errors: 0 };
  journal = new Journal();
  playtest: PlaytestNotes | undefined;
  eventMode: EventMode | undefined;
  /** Where the event log and launch.log stood when the last game tool call began. Waits look back to here. */
  mark = { event: 0, log: 0 };
  /** How many game tool calls have been sent. */
  actions = 0;
  /** Set when a dead launch's claim was removed, until games_status has said so. */
  cleanedStaleClaim = false;
  /** Set when the user has disconnected from an Attach game, so that calls do not dial it again. */
  detached = false;
  /** When this process first dealt with a launch of the game. */
  firstUsedAt: number | undefined;

  #state: State = { kind: 'idle' };
  #ending: Promise<void> | undefined;

  constructor(
    readonly id: string,
    readonly host: Sessions,
  ) {
    const folder = gameFolder(host.config.dir, id, host.options.worker);
    this.home = {
      gameId: id,
      folder,
      claims: new ClaimStore(folder, id),
      owner: host.owner,
      platform: host.platform,
    };
    this.events = new EventLog(id);
    // Reading it has the last launch's token masked, should that launch's log hold it.
    readBridgeFile(this.home);
  }

  get run(): Run | undefined {
    return 'run' in this.#state ? this.#state.run : undefined;
  }

  get operation(): Operation | undefined {
    return 'operation' in this.#state ? this.#state.operation : undefined;
  }

  get connection(): Connection | undefined {
    return this.run?.link.connection;
  }

  /** The game as configured now. Throws if it is disabled or has been removed. */
  game(): Game {
    return this.host.config.game(this.id);
  }

  newCatalog(tools: GameTool[]): Catalog {
    return new Catalog(this.id, tools, (name) => this.host.isNameTaken(name, this));
  }

  record(entry: JournalEntry): void {
    this.counts.calls++;
    if (entry.failure) this.counts.errors++;
    this.journal.record(entry);
  }

  markNow(): void {
    this.actions++;
    this.mark = { event: this.events.last, log: logSize(launchLogPath(this.home.folder)) };
  }

  /** Brings the state into line with the disk and the machine: adopts a live launch, and ends a dead one. */
  async observe(signal: AbortSignal): Promise<Observation> {
    for (;;) {
      if (this.#ending) await abortable(this.#ending, signal);
      const before = this.#state;
      const { run } = this;
      if (before.kind === 'launching')
        return { evidence: { verdict: 'starting', source: 'none', detail: 'It is being launched.' } };

      if (run) {
        const evidence = await run.evidence(signal);
        if (this.run !== run || this.#ending) continue;
        if (evidence.verdict !== 'stopped') return { evidence, run, claim: run.claim?.current() };
        await this.#end(run);
        continue;
      }

      const claim = this.home.claims.read();
      if (!claim) return NOT_RUNNING;

      const evidence = await checkLiveness(claim, this.home, signal);
      if (this.#state !== before) continue;
      if (evidence.verdict === 'stopped') {
        await retire(this.home, claim, {});
        this.cleanedStaleClaim = true;
        return { evidence };
      }
      if (evidence.verdict === 'starting' && !claim.gamePid) return { evidence, claim };

      const adopted = this.#begin(claim);
      adopted.lastEvidence = evidence;
      return { evidence, run: adopted, claim };
    }
  }

  /** Runs a start, stop or kill. The caller has made sure that none is in progress. */
  async operate<T>(
    action: Operation['action'],
    ms: number,
    parent: AbortSignal,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    if (this.operation) throw new Error(`${action} began during ${this.operation.action}`);

    const controller = new AbortController();
    // Each wait inside has its own deadline; this one only joins the signals.
    const scope = new Deadline(Number.POSITIVE_INFINITY, [parent, controller.signal], () => undefined);
    const finished = new Notifier();
    const operation = {
      action,
      startedAt: Date.now(),
      deadline: Date.now() + ms,
      controller,
      done: finished.next(UNCANCELLED),
    };
    this.#enter({ kind: action === 'start' ? 'starting' : 'stopping', operation, run: this.run });

    try {
      return await work(scope.signal);
    } finally {
      scope.dispose();
      this.#enter(this.run ? { kind: 'running', run: this.run } : { kind: 'idle' });
      finished.notify();
    }
  }

  /** Within a start: turns what `launch` spawns into the current run. */
  async launch<T extends { claim: Claim; exited: Promise<ExitStatus> }>(
    launch: () => Promise<T | undefined>,
  ): Promise<(T & { run: Run }) | undefined> {
    const operation = this.operation as Operation;
    if (this.run) return undefined;

    this.#enter({ kind: 'launching', operation });
    let launched: T | undefined;
    try {
      launched = await launch();
    } finally {
      this.#enter({ kind: 'starting', operation });
    }
    return launched && { ...launched, run: this.#begin(launched.claim, launched.exited) };
  }

  /** The run of an Attach game, which has no process and no claim. */
  attach(): Run {
    this.detached = false;
    return this.run ?? this.#begin(undefined);
  }

  /** Lets go of the game and leaves it running. */
  async leave(graceMs: number): Promise<void> {
    const reason = new GabsError('game_not_running', `GABS has disconnected from "${this.id}".`, {
      gameId: this.id,
    });
    await this.#ending;
    const { run } = this;
    if (!run) return;

    await run.link.close(graceMs);
    await run.claim?.detach(true);
    this.#drop(run, reason);
  }

  #enter(state: State): void {
    this.#state = state;
    this.changed.notify();
  }

  #setRun(run: Run | undefined): void {
    const state = this.#state;
    if (state.kind === 'starting' || state.kind === 'stopping') this.#enter({ ...state, run });
    else this.#enter(run ? { kind: 'running', run } : { kind: 'idle' });
  }

  #begin(stored: Claim | undefined, exited?: Promise<ExitStatus>): Run {
    const { config, options } = this.host;
    const claim = stored && new RunClaim(stored, this.home, () => leaseMs(config.settings));
    const isCurrent = (): boolean => this.run === run;

    const run: Run = new Run({
      home: this.home,
      claim,
      exited,
      gone: (gone) => this.#end(gone),
      link: {
        backoff: options.backoff,
        redialMs: () => (run.requested || claim?.isBlocked() ? 0 : connectBudgetMs(config.settings)),
        open: (signal) => handshake(this, claim?.current(), isCurrent, signal),
      },
    });

    let connection: Connection | undefined;
    run.link.changed.listen(() => {
      if (!isCurrent() || connection === run.link.connection) return;
      connection = run.link.connection;
      void (connection ? claim?.attach() : claim?.detach(false));
      this.changed.notify();
      this.host.surfaceChanged.notify();
    });

    if (!exited && stored) this.pacer.assumeRecentCall();
    this.journal = new Journal();
    this.mark = { event: this.events.last, log: 0 };
    this.cleanedStaleClaim = false;
    this.firstUsedAt ??= Date.now();
    this.#setRun(run);
    return run;
  }

  /** The claim goes before any waiter hears of the exit, so that whoever then starts the game finds none. */
  #end(run: Run): Promise<void> {
    if (this.run !== run || !run.claim) return Promise.resolve();

    this.#ending ??= retire(this.home, run.claim.current(), {
      ...run.exitStatus,
      requested: run.requested,
    }).then((exit) => {
      log.info({ gameId: this.id, ...exit }, 'game ended');
      this.#ending = undefined;
      this.#drop(run, gameExited(this.home, exit));
    });
    return this.#ending;
  }

  #drop(run: Run, reason: GabsError): void {
    if (this.run !== run) return;
    this.#setRun(undefined);
    run.end(reason);
    void run.claim?.detach(false);
    this.host.surfaceChanged.notify();
  }
}
