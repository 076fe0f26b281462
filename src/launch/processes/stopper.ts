import { GabsError, nextAction } from '../../base/errors.ts';
import type { Platform, ProcessInfo, StopAction } from '../../os/platform.ts';
import { type Claim, type HeldClaim, modPortOf } from '../claim/claim.ts';
import { isServed } from '../plan/endpoint.ts';
import { findMembers, type Members, recordOf } from './members.ts';
import { identityOf, isAmong, type ProcessIdentity } from './process-tree.ts';

/** Returns the processes that it has put off. */
type Send = (processes: ProcessInfo[], group: number | undefined) => Promise<ProcessInfo[]>;

export function cannotBeAsked(gameId: string, more: { pid?: number } = {}): GabsError {
  return new GabsError(
    'action_failed',
    `"${gameId}" has neither a window nor a console, so it cannot be asked to stop. Give it a stop hook.`,
    { action: 'stop', gameId },
    [nextAction('games_kill', gameId, 'End it by force, losing unsaved work', more)],
  );
}

/** One stop or kill. A stop asks each process once, and a kill is repeated for whatever was forked meanwhile. */
export class Stopper {
  #members: Members | undefined;
  readonly #asked: ProcessIdentity[] = [];
  #putOff: ProcessIdentity[] = [];

  constructor(
    private readonly action: StopAction,
    private readonly claim: HeldClaim,
    private readonly platform: Platform,
    private readonly send: Send,
  ) {}

  /** Looks for the game's processes, and returns what the claim must hold before they are signalled. */
  async find(signal: AbortSignal): Promise<Partial<Claim>> {
    const members = await findMembers(this.claim.current(), this.platform, signal);
    this.#members = members;
    // Once a guess has been acted on, the next best must not take its place.
    return {
      ...recordOf(members, members.processes),
      ...(members.guessed.length > 0 && { gameKnown: true }),
    };
  }

  /** Signals what `find` found, and says whether there was anything. */
  async signal(): Promise<boolean> {
    const { processes = [], group } = this.#members ?? {};
    await this.#signal(processes, group);
    return processes.length > 0;
  }

  /** Signals what has been put off, and a game that has shown itself only now. */
  async followUp(signal: AbortSignal): Promise<void> {
    if (this.action === 'stop' && this.#putOff.length === 0 && this.claim.current().gameKnown) return;
    const record = await this.find(signal);
    const { processes, underGame, guessed, group } = this.#members as Members;
    if (this.action === 'stop' && processes.some((process) => isAmong(process, this.#asked))) return;

    // What a game forks while it stops may be writing its save.
    const isDue = (process: ProcessInfo): boolean =>
      this.action === 'kill' ||
      isAmong(process, this.#putOff) ||
      underGame.includes(process) ||
      guessed.includes(process);
    const due = processes.filter(isDue);
    if (due.length === 0) return;
    if (due.some((process) => !isAmong(process, this.claim.current().trackedProcesses)))
      await this.claim.update(() => record);
    await this.#signal(due, this.action === 'kill' ? group : undefined);
  }

  assertAsked(gameId: string): void {
    if (this.#asked.length === 0 && this.#putOff.length > 0) throw cannotBeAsked(gameId);
  }

  /** For when its processes have gone. The game may be where we cannot see it, as in a container. */
  async reasonToDoubt(): Promise<string | undefined> {
    const claim = this.claim.current();
    const port = modPortOf(claim);
    if (!port || port !== claim.endpoint?.port || !(await isServed(port))) return undefined;
    return `The processes that GABS knows have gone, but something still listens on the mod's port ${port}. Close the game yourself, and give it a ${this.action} hook.`;
  }

  async #signal(due: ProcessInfo[], group: number | undefined): Promise<void> {
    const spared = this.action === 'stop' ? (this.#members?.browser ?? []) : [];
    const processes = due.filter((process) => !spared.includes(process));
    if (processes.length === 0) return;
    const putOff = await this.send(processes, spared.length > 0 ? undefined : group);
    this.#putOff = putOff.map(identityOf);
    if (this.action === 'stop')
      this.#asked.push(...processes.filter((process) => !putOff.includes(process)).map(identityOf));
  }
}
