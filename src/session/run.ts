import { GabsError, messageOf, nextAction } from '../base/errors.ts';
import { log } from '../base/log.ts';
import { atMost, Notifier, pauseSince } from '../base/waiting.ts';
import { isUrlMode } from '../config/schema.ts';
import { workloadPid } from '../launch/claim/claim.ts';
import type { GameExit } from '../launch/claim/last-launch.ts';
import type { Evidence } from '../launch/claim/liveness.ts';
import type { GameHome } from '../launch/game-home.ts';
import { Follower } from '../launch/processes/follower.ts';
import { outputTail } from '../logs/files.ts';
import { describeExitCode } from '../os/exit-codes.ts';
import type { ExitStatus, StopAction } from '../os/platform.ts';
import { Link, type LinkOptions } from './link/link.ts';
import { ACTIVE, type RunClaim } from './run-claim.ts';

/** A dying game closes its socket a little before it exits. */
const EXIT_LAG_MS = 1500;

export function describeExit({ exitCode, signal }: ExitStatus): string {
  if (signal) return `was ended by ${signal}`;
  return exitCode === undefined
    ? 'exited (its exit code is known only to the process that launched it)'
    : `exited with code ${describeExitCode(exitCode)}`;
}

export function gameExited(
  { gameId, folder }: GameHome,
  exit: ExitStatus & Pick<GameExit, 'requested'>,
  note = '',
): GabsError {
  return new GabsError(
    'game_exited',
    `Game "${gameId}" ${exit.requested ? `was ended by games_${exit.requested}` : describeExit(exit)}.${note}`,
    { gameId, exitCode: exit.exitCode, signal: exit.signal, outputTail: outputTail(folder) },
    [nextAction('games_restart', gameId, 'Start it again')],
  );
}

export interface RunOptions {
  home: GameHome;
  /** Absent in Attach mode, where there is no process of ours. */
  claim?: RunClaim;
  /** Present if we spawned it. */
  exited?: Promise<ExitStatus>;
  /** Absent for a game with no mod. */
  mod?: Omit<LinkOptions, 'lifetime'>;
  window: Omit<LinkOptions, 'lifetime'>;
  /** Called when the game is found to be gone. The Session then ends the run. */
  gone(run: Run): Promise<void>;
}

/** One launch as this process knows it. Once it has ended, nothing that it still does can touch the Session. */
export class Run {
  /** The way in that a start waits for: the mod's, or else the window's. */
  readonly link: Link;
  readonly modLink: Link | undefined;
  readonly windowLink: Link;
  readonly links: Link[];
  readonly claim: RunClaim | undefined;
  readonly launchedHere: boolean;
  readonly changed = new Notifier();
  /** Set once we have asked it to end. */
  requested: StopAction | undefined;
  /** Set once its bridge has taken a request to close. One that `stays` goes on answering, as if to ask "Really?". */
  closing: 'asked' | 'stays' | undefined;
  /** How the process that we spawned ended, even if others live on. */
  childExit: ExitStatus | undefined;
  lastEvidence: Evidence | undefined;
  /** Whether the game has ever shown itself, which a store launch may not. */
  wasSeen = false;
  /** When it last answered a call that may have changed it. */
  playedAt = 0;

  readonly #lifetime = new AbortController();
  readonly #follower: Follower | undefined;
  #changedAt = Date.now();
  #childEndedAt = 0;

  constructor(private readonly options: RunOptions) {
    this.claim = options.claim;
    this.launchedHere = options.exited !== undefined;
    this.modLink = options.mod && new Link({ ...options.mod, lifetime: this.lifetime });
    this.windowLink = new Link({ ...options.window, lifetime: this.lifetime });
    this.link = this.modLink ?? this.windowLink;
    this.links = [...new Set([this.link, this.windowLink])];
    this.#follower = this.claim && new Follower(this.claim, options.home.platform, this.lifetime);
    this.link.changed.listen(() => {
      if (this.modLink?.connection) this.#follower?.locate();
      this.nudge();
    });

    void options.exited?.then((status) => this.#childEnded(status));
    if (this.claim) void this.#watch();
  }

  /** Aborts when the run ends, with the error that waiters should report. */
  get lifetime(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** How the game ended, as far as can be told. */
  get exitStatus(): ExitStatus {
    return this.#follower?.exitStatus() ?? {};
  }

  get isConnected(): boolean {
    return this.links.some((link) => link.connection);
  }

  end(reason: GabsError): void {
    this.#lifetime.abort(reason);
    this.changed.notify();
  }

  /** Gives the calls in flight up to `graceMs`. */
  async close(graceMs: number): Promise<void> {
    await Promise.all(this.links.map((link) => link.close(graceMs)));
  }

  /** A game that plays on was not ended by an earlier request, however it ends. */
  notePlay(): void {
    this.playedAt = Date.now();
    this.requested = undefined;
    this.closing = undefined;
  }

  /** Has the watcher look now, and often for a while. */
  nudge(): void {
    this.#changedAt = Date.now();
    this.changed.notify();
  }

  async evidence(signal: AbortSignal): Promise<Evidence> {
    await this.#follower?.located;
    const claim = this.claim?.current();
    const pid = this.#childIsGame() ? claim?.gamePid : (this.#follower?.pid ?? (claim && workloadPid(claim)));

    if (this.modLink?.connection)
      return { verdict: 'running', source: 'gabp', detail: 'Its bridge is connected.', pid };
    if (!claim)
      return {
        verdict: 'unknown',
        source: 'none',
        detail: 'In Attach mode only a connection shows the game.',
      };
    if (this.#childIsGame() && !claim.lifecycle?.status)
      return { verdict: 'running', source: 'pid_fingerprint', detail: `Process ${pid} is alive.`, pid };

    const found = await (this.#follower as Follower).checkLiveness(this.options.home, signal);
    // A launcher that failed hands over to nothing; and our own child's exit is awaited, for its code.
    const failed =
      found.verdict === 'starting' &&
      found.source !== 'token' &&
      (this.requested || (this.childExit && this.childExit.exitCode !== 0));
    // A status hook speaks of the game, and may mean a later launch than this.
    const isUnproven = found.verdict === 'starting' || (found.source === 'status_hook' && !found.pid);
    const verdict = failed || (isUnproven && this.claim?.wasRetired()) ? 'stopped' : found.verdict;
    this.lastEvidence = {
      ...found,
      verdict: verdict === 'stopped' && this.#childIsGame() ? 'running' : verdict,
    };
    this.wasSeen ||= verdict === 'running';
    return this.lastEvidence;
  }

  /** What to tell a call whose connection dropped: that the game died, if it did. */
  async explainLoss(loss: GabsError, signal: AbortSignal): Promise<GabsError> {
    // The exit and the closed socket reach us in either order.
    const since = Date.now() - EXIT_LAG_MS;
    const crashed = (): boolean =>
      (this.#childEndedAt >= since && this.childExit?.exitCode !== 0) ||
      (!this.#childIsGame() && Boolean(this.exitStatus.exitCode));
    if (!this.claim) return loss;

    // A caller that gives up meanwhile must still learn of the loss, as its call may have run.
    await atMost(EXIT_LAG_MS, [signal], async (waiting) => {
      while (!this.lifetime.aborted && !this.modLink?.connection) await this.changed.next(waiting);
    }).catch(() => {});
    if (this.lifetime.aborted) return this.lifetime.reason;
    return crashed() && !this.modLink?.connection
      ? gameExited(
          this.options.home,
          this.exitStatus,
          ' Processes that it started are still running; games_stop ends them.',
        )
      : loss;
  }

  #childIsGame(): boolean {
    return this.launchedHere && !this.childExit && !isUrlMode(this.claim?.current().launchMode);
  }

  async #childEnded(status: ExitStatus): Promise<void> {
    await this.#follower?.childEnded(status, this.requested !== undefined);
    this.childExit = status;
    this.#childEndedAt = Date.now();
    this.nudge();
  }

  /** Our child and a live connection announce their own end. Without either, the machine is polled. */
  async #watch(): Promise<void> {
    const { platform } = this.options.home;
    const claim = this.claim as RunClaim;

    while (!this.lifetime.aborted) {
      try {
        if (this.modLink?.connection || this.#childIsGame()) {
          await this.changed.next(this.lifetime);
          continue;
        }

        const hasHook = claim.current().lifecycle?.status !== undefined;
        const known = this.lastEvidence?.pid;
        const looked = Date.now();
        if (hasHook || !known || !platform.isAlive(known)) await this.#look(claim);

        const maxMs = this.requested ? 100 : hasHook ? 5000 : 250;
        const minMs = hasHook ? 50 : this.lastEvidence?.pid ? 5 : platform.pollMs;
        const pause = pauseSince(this.#changedAt, { minMs, maxMs: Math.max(minMs, maxMs) });
        await this.changed.next(this.lifetime, this.#changedAt > looked ? 1 : pause);
      } catch (error) {
        if (this.lifetime.aborted) return;
        log.warn({ cause: messageOf(error) }, 'could not check on a game');
        await this.changed.next(this.lifetime, 1000).catch(() => {});
      }
    }
  }

  async #look(claim: RunClaim): Promise<void> {
    const { verdict, source } = await this.evidence(this.lifetime);

    if (verdict === 'stopped') await this.options.gone(this);
    else if (
      verdict === 'running' &&
      source !== 'gabp' &&
      this.launchedHere &&
      claim.current().phase === 'starting'
    ) {
      await claim.update(({ phase }) => (phase === 'starting' ? { ...ACTIVE, adopted: true } : undefined));
    }
  }
}
