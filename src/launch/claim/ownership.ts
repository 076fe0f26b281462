import { randomBytes } from 'node:crypto';
import { GabsError, nextAction } from '../../base/errors.ts';
import type { Platform } from '../../os/platform.ts';
import { type Claim, stampIn, timeOf } from './claim.ts';

export const randomId = (): string => randomBytes(16).toString('hex');

/** This GABS process as claims name it, and how it sees the others that share its games. */
export class Owner {
  readonly instanceId = `${process.pid}-${Date.now()}000000-1`;

  constructor(private readonly platform: Platform) {}

  #lives(pid: number | undefined, startTime?: number | bigint): boolean {
    if (!pid || !this.platform.isAlive(pid)) return false;
    const actual = this.platform.exactStart(pid);
    return !startTime || actual === undefined || BigInt(actual) === BigInt(startTime);
  }

  owns(claim: Claim): boolean {
    return claim.ownerInstanceId === this.instanceId;
  }

  leaseRemainingMs(claim: Claim, leaseMs: number): number {
    const until =
      timeOf(claim.ownerLeaseUntil) || (timeOf(claim.ownerLastActive) || timeOf(claim.updatedAt)) + leaseMs;
    return Math.max(0, until - Date.now());
  }

  leaseIsActive(claim: Claim, leaseMs: number): boolean {
    return this.leaseRemainingMs(claim, leaseMs) > 0 && this.#lives(claim.ownerPid);
  }

  isBlocked(claim: Claim, leaseMs: number): boolean {
    return !this.owns(claim) && this.leaseIsActive(claim, leaseMs);
  }

  blockedError(gameId: string, claim: Claim, leaseMs: number): GabsError {
    const remaining = this.leaseRemainingMs(claim, leaseMs);
    return new GabsError(
      'blocked_by_active_runtime_owner',
      `Another GABS (pid ${claim.ownerPid}) is using "${gameId}". Its lease ends in ${Math.ceil(remaining / 1000)} s unless it acts again.`,
      {
        executed: false,
        status: 'blocked_by_active_runtime_owner',
        gameId,
        ownerPID: claim.ownerPid,
        ownerInstance: claim.ownerInstanceId,
        ownerLeaseUntil: stampIn(remaining),
        ownerLeaseRemainingMs: remaining,
      },
      [nextAction('games_connect', gameId, 'Take the game over now', { forceTakeover: true })],
    );
  }

  lease(ms: number): Partial<Claim> {
    return {
      ownerPid: process.pid,
      ownerInstanceId: this.instanceId,
      ownerLeaseUntil: stampIn(ms),
      ownerLastActive: stampIn(0),
    };
  }

  attachment(connectionId: string, ms: number): Claim['attachment'] {
    return {
      connectionId,
      ownerInstanceId: this.instanceId,
      ownerPid: process.pid,
      ownerPidStartTime: this.platform.exactStart(process.pid),
      observedAt: stampIn(0),
      leaseDeadline: stampIn(ms),
    };
  }

  isAttachedElsewhere({ attachment }: Claim): boolean {
    if (!attachment || attachment.ownerInstanceId === this.instanceId) return false;
    return (
      timeOf(attachment.leaseDeadline) > Date.now() &&
      this.#lives(attachment.ownerPid, attachment.ownerPidStartTime)
    );
  }

  operation(action: string, ms: number): NonNullable<Claim['operation']> {
    return {
      operationId: randomId(),
      action,
      executorInstanceId: this.instanceId,
      executorPid: process.pid,
      executorPidStartTime: this.platform.exactStart(process.pid),
      attemptStartedAt: stampIn(0),
      deadline: stampIn(ms),
    };
  }

  /** Another GABS's start, stop or kill, until its deadline passes or that GABS dies. */
  foreignOperation({ operation }: Claim): Claim['operation'] {
    if (!operation || operation.executorInstanceId === this.instanceId) return undefined;
    const inFlight =
      timeOf(operation.deadline) > Date.now() &&
      this.#lives(operation.executorPid, operation.executorPidStartTime);
    return inFlight ? operation : undefined;
  }
}
