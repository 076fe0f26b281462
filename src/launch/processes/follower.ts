import { onAbort } from '../../base/waiting.ts';
import { isUrlMode } from '../../config/schema.ts';
import type { ExitStatus, HeldProcess, Platform } from '../../os/platform.ts';
import { type HeldClaim, timeOf } from '../claim/claim.ts';
import { checkLiveness, type Evidence } from '../claim/liveness.ts';
import type { GameHome } from '../game-home.ts';
import { findMembers, type Members, type Occasion, recordOf } from './members.ts';

/** A wrapper that asks a daemon to start the game may have gone this long before the game is there. */
const HAND_OVER_MS = 1500;

const isFailure = (status: ExitStatus | undefined): boolean => status !== undefined && status.exitCode !== 0;

/** Follows a launch from one process to the next, to know which is the game and how it ended. */
export class Follower {
  /** The live process that best stands for the game. */
  pid: number | undefined;
  /** Settles when the look that the last connection began is over. */
  located: Promise<void> | undefined;

  #held: { pid: number; process?: HeldProcess } | undefined;
  #status: ExitStatus | undefined;
  #handOverUntil = 0;

  constructor(
    private readonly claim: HeldClaim,
    private readonly platform: Platform,
    private readonly lifetime: AbortSignal,
  ) {
    onAbort(lifetime, () => {
      this.#status = this.exitStatus();
      this.#held?.process?.release();
    });
  }

  /** The first failure counts: what ends after it was only left over, or passes the failure on. */
  exitStatus(): ExitStatus | undefined {
    return isFailure(this.#status) ? this.#status : (this.#held?.process?.exitStatus() ?? this.#status);
  }

  /** For when the mod has answered, since its port then shows which process is the game. */
  locate(): void {
    this.located = this.#find('connection').then(async (members) => {
      if (!members) return;
      this.#note(members);
      // A claim of Go GABS's is left as it is.
      const { gameKnown, spawnedAt } = this.claim.current();
      if (!gameKnown && spawnedAt && members.game.length > 0)
        await this.claim.update(({ trackedProcesses = [] }) => {
          const record = recordOf(members, members.underGame);
          return { ...record, trackedProcesses: [...trackedProcesses, ...(record.trackedProcesses ?? [])] };
        });
    });
  }

  async childEnded(status: ExitStatus, wasAsked: boolean): Promise<void> {
    if (isUrlMode(this.claim.current().launchMode)) return;
    const members = await this.#find('exit');
    const { gameKnown, stopProcessName, handOverDeadline, ownsBrowser } = this.claim.current();
    const hasSurvivors = members !== undefined && members.processes.length > 0;

    // A wrapper that forked and left says nothing about how the game ends.
    if (!isFailure(this.exitStatus()) && (!hasSurvivors || ownsBrowser || isFailure(status)))
      this.#status = status;
    else this.#status = this.exitStatus();

    if (hasSurvivors) {
      this.#note(members);
      const proven = members.processes.filter((survivor) => !members.guessed.includes(survivor));
      await this.claim.update(() => ({ ...recordOf(members, proven), adopted: true }));
    }

    if (wasAsked || gameKnown || stopProcessName || timeOf(handOverDeadline) < Date.now()) return;
    // A launcher that failed hands over to nothing, whatever daemon it leaves behind.
    if (isFailure(status)) await this.claim.update(() => ({ handOverDeadline: undefined }));
    else if (!hasSurvivors) this.#handOverUntil = Date.now() + HAND_OVER_MS;
  }

  async checkLiveness(home: GameHome, signal: AbortSignal): Promise<Evidence> {
    const evidence = await checkLiveness(this.claim.current(), home, signal);
    if (evidence.pid) {
      this.pid = evidence.pid;
      if (!this.#held || !this.platform.isAlive(this.#held.pid)) this.#hold(evidence.pid);
    }
    return evidence.verdict === 'stopped' && Date.now() < this.#handOverUntil
      ? {
          verdict: 'starting',
          source: 'none',
          detail: 'Its launcher has exited, and the game may yet appear.',
        }
      : evidence;
  }

  #find(occasion: Occasion): Promise<Members | undefined> {
    return findMembers(this.claim.current(), this.platform, this.lifetime, occasion).catch(() => undefined);
  }

  #note({ processes: [first], game: [game = first] }: Members): void {
    this.pid = first?.pid ?? this.pid;
    if (game) this.#hold(game.pid);
  }

  #hold(pid: number): void {
    if (pid === this.#held?.pid || this.lifetime.aborted) return;
    // A browser that outlasts its host is only left over.
    const { ownsBrowser, gamePid } = this.claim.current();
    if (ownsBrowser && pid !== gamePid) return;
    // The game has moved on to this process, so an earlier one's clean exit was not the game's.
    const status = this.exitStatus();
    this.#status = isFailure(status) ? status : undefined;
    this.#handOverUntil = 0;
    this.#held?.process?.release();
    this.#held = { pid, process: this.platform.hold?.(pid) };
  }
}
