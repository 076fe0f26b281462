import { join } from 'node:path';
import { GabsError } from '../base/errors.ts';
import { log } from '../base/log.ts';
import { abortable, Deadline, Notifier } from '../base/waiting.ts';
import { isLaunchedByGabs } from '../config/bridge-types.ts';
import { leaseMs } from '../config/defaults.ts';
import { gameFolder } from '../config/paths.ts';
import type { Game } from '../config/schema.ts';
import type { Claim } from '../launch/claim/claim.ts';
import { ClaimStore } from '../launch/claim/claim-store.ts';
import { checkLiveness, type Evidence } from '../launch/claim/liveness.ts';
import type { GameHome } from '../launch/game-home.ts';
import { readBridgeFile } from '../launch/plan/endpoint.ts';
import { ErrorLog } from '../logs/errors/error-log.ts';
import { GameLogs } from '../logs/game-logs.ts';
import type { ExitStatus, StopAction } from '../os/platform.ts';
import { EventLog } from '../trace/event-log.ts';
import type { Host } from './host.ts';
import { Catalog } from './link/catalog.ts';
import type { Connection } from './link/handshake.ts';
import { Subscriptions } from './link/subscriptions.ts';
import { watchLogs } from './log-watch.ts';
import { Pacer } from './policy.ts';
import { Recorder } from './recorder.ts';
import { isEndedElsewhere, retire } from './retire.ts';
import { gameExited, Run } from './run.ts';
import { RunClaim, UNCANCELLED } from './run-claim.ts';
import { followLinks, linkOptions } from './run-links.ts';

export interface Operation {
  action: 'start' | StopAction;
  /** A restart is one operation, whose action changes as it goes. */
  isRestart: boolean;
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

/** How long a request that is nearly done may take to finish when GABS leaves. */
export const LEAVE_MS = 1500;

const NOT_RUNNING: Observation = {
  evidence: { verdict: 'stopped', source: 'none', detail: 'There is no launch on record.' },
};

const failed = ({ exitCode, signal }: ExitStatus): boolean =>
  signal ? !['SIGTERM', 'SIGKILL'].includes(signal) : Boolean(exitCode);

/** Everything about one game. Its state changes here and nowhere else. */
export class Session {
  readonly home: GameHome;
  readonly events: EventLog;
  readonly logs: GameLogs;
  readonly errors: ErrorLog;
  readonly subscriptions = new Subscriptions();
  readonly pacer = new Pacer();
  readonly changed = new Notifier();
  readonly recorder: Recorder = new Recorder(this);
  /** The tools of every link that is connected. */
  catalog: Catalog;
  /** The current or last launch: how many came before it here, and where the event log stood as it began. */
  launched = { number: 0, event: 0 };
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
    readonly host: Host,
  ) {
    const folder = gameFolder(host.config.dir, id, host.options.worker);
    this.home = {
      gameId: id,
      folder,
      claims: new ClaimStore(folder, id),
      owner: host.owner,
      platform: host.platform,
      worker: host.options.worker ?? 0,
      dataDir: host.options.dataDir?.(id) ?? join(folder, '.data'),
      configPath: host.config.path,
      isTest: host.options.isTest,
    };
    this.catalog = new Catalog(id, [], () => false);
    this.events = new EventLog(id);
    this.logs = new GameLogs(this.home, () => this.#configured);
    this.errors = new ErrorLog(this.logs);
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

  /** As `game`, for what must go on when the game has left the config. */
  get #configured(): Game | undefined {
    return this.host.config.current().games.get(this.id)?.loaded.game;
  }

  /** Whether the user runs the game, so that there is no process of ours. */
  get isAttach(): boolean {
    return !isLaunchedByGabs(this.#configured ?? {});
  }

  /** Makes the catalog anew from what the links offer now. */
  relist(): void {
    const advertised = (this.run?.links ?? []).flatMap(
      (link) => link.connection?.tools.map((tool) => ({ tool, link })) ?? [],
    );
    this.catalog = new Catalog(this.id, advertised, (name) => this.host.isNameTaken(name, this.id));
    this.host.surfaceChanged.notify();
  }

  /** Brings the state into line with the disk and the machine: adopts a live launch, and ends a dead one. */
  async observe(signal: AbortSignal): Promise<Observation> {
    for (;;) {
      if (this.#ending) await abortable(this.#ending, signal);
      const before = this.#state;
      const { run } = this;
      if (before.kind === 'launching')
        return { evidence: { verdict: 'starting', source: 'none', detail: 'It is being launched.' } };

      // An Attach that never connected says nothing of a game that is now launched.
      if (run && !run.claim && !run.isConnected && !this.isAttach) {
        await this.leave();
        continue;
      }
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
        if (isEndedElsewhere(this.home, claim)) return { evidence, claim };
        this.recorder.begin(claim, false);
        this.recorder.endUnwatched(await retire(this.home, claim, {}));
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
    { action, isRestart }: Pick<Operation, 'action' | 'isRestart'>,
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
      isRestart,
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

  /** Within a restart: goes on to its next part. */
  proceed(action: Operation['action'], ms: number): void {
    const operation = Object.assign(this.operation as Operation, { action, deadline: Date.now() + ms });
    this.#enter({ kind: action === 'start' ? 'starting' : 'stopping', operation, run: this.run });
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

  /** Lets go of the game at once, and leaves it running. Its sockets close when no answer is owed on them. */
  async leave(): Promise<void> {
    await this.#ending;
    const { run } = this;
    if (!run) return;

    this.host.closingRuns.add(run);
    await run.claim?.detach(true);
    this.#drop(
      run,
      new GabsError('game_not_running', `GABS has disconnected from "${this.id}".`, { gameId: this.id }),
    );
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
    const claim = stored && new RunClaim(stored, this.home, () => leaseMs(this.host.config.settings));
    const { mod, window } = linkOptions(this, claim, () => run);
    const run: Run = new Run({
      home: this.home,
      claim,
      exited,
      gone: (gone) => this.#end(gone),
      mod: this.#configured?.bridge?.type === 'none' ? undefined : mod,
      window,
    });
    followLinks(this, run);

    if (!exited && stored) this.pacer.assumeRecentCall();
    this.recorder.begin(stored, exited !== undefined);
    this.launched = { number: this.launched.number + 1, event: this.events.last };
    this.cleanedStaleClaim = false;
    this.firstUsedAt ??= Date.now();
    watchLogs(this, run);
    this.#setRun(run);
    return run;
  }

  /** The claim goes before any waiter hears of the exit, so that whoever then starts the game finds none. */
  #end(run: Run): Promise<void> {
    if (this.run !== run || !run.claim) return Promise.resolve();

    this.#ending ??= retire(this.home, run.claim.current(), {
      ...run.exitStatus,
      // A game that outlasted the request and then failed has crashed.
      requested: this.operation || !failed(run.exitStatus) ? run.requested : undefined,
    }).then((exit) => {
      run.requested = exit.requested;
      log.info({ gameId: this.id, ...exit }, 'game ended');
      this.#ending = undefined;
      this.recorder.end(exit);
      this.#drop(run, gameExited(this.home, exit));
      void run.close(0);
    });
    return this.#ending;
  }

  #drop(run: Run, reason: GabsError): void {
    if (this.run !== run) return;
    this.#setRun(undefined);
    run.end(reason);
    void run.claim?.detach(false);
    this.relist();
  }
}
