import { messageOf } from '../base/errors.ts';
import { log } from '../base/log.ts';
import { type Claim, launchKey } from '../launch/claim/claim.ts';
import { readLastLaunch } from '../launch/claim/last-launch.ts';
import { randomId } from '../launch/claim/ownership.ts';
import type { GameHome } from '../launch/game-home.ts';

/** A lease outlasts the call it covers by this much. */
export const LEASE_MARGIN_MS = 5000;

/** Bookkeeping is finished even when the request that caused it is cancelled; the lock has its own deadline. */
export const UNCANCELLED: AbortSignal = new AbortController().signal;

/**
 * One launch's claim, with our lease on it. The copy in memory is the fallback, so that a full disk
 * or a deleted file never costs us the game.
 */
export class RunClaim {
  readonly key: string;
  #claim: Claim;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(
    claim: Claim,
    private readonly home: GameHome,
    private readonly leaseMs: () => number,
  ) {
    this.key = launchKey(claim);
    this.#claim = claim;
  }

  current(): Claim {
    try {
      const stored = this.home.claims.read();
      // Once the file is gone, nobody is left to withdraw what another server wrote in it.
      this.#claim =
        stored && launchKey(stored) === this.key
          ? stored
          : { ...this.#claim, attachment: undefined, operation: undefined };
    } catch {
      // games_status reports an unreadable claim.
    }
    return this.#claim;
  }

  async update(change: (claim: Claim) => Partial<Claim> | undefined): Promise<Claim> {
    const stored = await this.home.claims.update(this.key, UNCANCELLED, change).catch((error: unknown) => {
      log.warn({ gameId: this.home.gameId, cause: messageOf(error) }, 'could not update runtime.json');
    });
    this.#claim = stored ?? { ...this.#claim, ...change(this.#claim) };
    return this.#claim;
  }

  /** Whether another GABS has seen this launch end, or has begun the next. A merely missing file says neither. */
  wasRetired(): boolean {
    try {
      const stored = this.home.claims.read();
      if (stored) return launchKey(stored) !== this.key;
    } catch {
      return false;
    }
    const last = readLastLaunch(this.home);
    // Only our own launches write that file, so it says nothing of one by Go GABS, which has no spawnedAt.
    return last?.launchId === this.key ? last.exit !== undefined : Boolean(last && this.#claim.spawnedAt);
  }

  isBlocked(claim: Claim = this.current()): boolean {
    return this.home.owner.isBlocked(claim, this.leaseMs());
  }

  assertFree(claim: Claim = this.current()): void {
    if (this.isBlocked(claim)) throw this.home.owner.blockedError(this.home.gameId, claim, this.leaseMs());
  }

  /** Makes sure that the lease is ours for a call of `callMs`, writing only when it has to. */
  async hold(callMs: number): Promise<void> {
    const { owner } = this.home;
    const wanted = Math.max(this.leaseMs(), callMs + LEASE_MARGIN_MS);
    const needsRenewal = (claim: Claim): boolean =>
      !this.isBlocked(claim) &&
      !(owner.owns(claim) && owner.leaseRemainingMs(claim, wanted) > Math.max(callMs, wanted / 2));

    const claim = this.current();
    this.assertFree(
      needsRenewal(claim)
        ? await this.update((latest) => (needsRenewal(latest) ? owner.lease(wanted) : undefined))
        : claim,
    );
  }

  /** Tells other servers that the game is alive, for as long as we are connected. */
  async attach(learned: Partial<Claim> = {}): Promise<void> {
    const connectionId = randomId();
    const renew = (): Promise<Claim> =>
      this.update((claim) =>
        this.#heartbeat && !this.isBlocked(claim)
          ? {
              ...learned,
              attachment: this.home.owner.attachment(connectionId, Math.max(3000, this.leaseMs())),
              ...(claim.phase === 'starting' && ACTIVE),
            }
          : undefined,
      );

    clearInterval(this.#heartbeat);
    this.#heartbeat = setInterval(renew, Math.max(1000, this.leaseMs() / 3)).unref();
    await renew();
  }

  /** With `release`, also gives the lease up. */
  async detach(release: boolean): Promise<void> {
    const { owner } = this.home;
    clearInterval(this.#heartbeat);
    this.#heartbeat = undefined;

    const change = (claim: Claim): Partial<Claim> | undefined => {
      const attached = !this.#heartbeat && claim.attachment?.ownerInstanceId === owner.instanceId;
      const leased = release && owner.owns(claim);
      return attached || leased
        ? { ...(attached && { attachment: undefined }), ...(leased && owner.lease(0)) }
        : undefined;
    };
    if (change(this.current())) await this.update(change);
  }
}

export const ACTIVE: Partial<Claim> = { status: 'running', phase: 'active', processStartDeadline: undefined };
