import { GabsError, hasCode } from '../base/errors.ts';
import { atMost } from '../base/waiting.ts';
import { blockedByAttention, isBlocking } from '../session/link/attention.ts';
import { refreshTools } from '../session/reach.ts';
import type { Run } from '../session/run.ts';
import type { Session } from '../session/session.ts';
import type { Sessions } from '../session/sessions.ts';
import type { Step } from '../steps/grammar.ts';

const END_CHECK_MS = 2000;
const CRASH_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP'];

const expectsExit = ({ error }: Step): boolean => error === 'game_exited' || error === 'game_not_running';
const awaitsStop = ({ wait }: Step): boolean => String(wait?.status).toLowerCase() === 'stopped';

/** Notices a game that ends without the scenario having asked for it or foreseen it. */
export class ExitWatch {
  readonly #runs = new Set<Run>();

  constructor(private readonly sessions: Sessions) {}

  /** Before a step. A step that expects the game to be gone gets its chance first. */
  before(step: Step): GabsError | undefined {
    return expectsExit(step) || awaitsStop(step) ? undefined : this.unforeseen();
  }

  /** After a step that passed. */
  after(step: Step): void {
    for (const run of this.#runs) {
      const wasClean = !run.exitStatus.exitCode && !run.exitStatus.signal;
      if (run.lifetime.aborted && (expectsExit(step) || (awaitsStop(step) && wasClean)))
        this.#runs.delete(run);
    }
    this.track();
  }

  track(): void {
    for (const { run } of this.sessions.all()) if (run) this.#runs.add(run);
  }

  unforeseen(): GabsError | undefined {
    const crashed = [...this.#runs].find(
      ({ lifetime, requested, exitStatus }) =>
        hasCode(lifetime.reason, 'game_exited') &&
        (!requested || CRASH_SIGNALS.includes(exitStatus.signal ?? '')),
    );
    return crashed?.lifetime.reason;
  }

  /** One more round trip to each game, which shows a crash or a problem that the last step caused. */
  async checkAtEnd(signal: AbortSignal): Promise<GabsError | undefined> {
    for (const session of this.sessions.all()) {
      const problem = await this.#ask(session, signal);
      if (problem) return problem;
    }
    return this.unforeseen();
  }

  async #ask(session: Session, signal: AbortSignal): Promise<GabsError | undefined> {
    const { run, connection } = session;
    try {
      if (!connection) throw run?.link.lastDrop;
      if (!connection.gate.supported)
        return void (await refreshTools(session, connection, END_CHECK_MS, signal));

      const item =
        (await atMost(END_CHECK_MS, [signal], (waiting) => connection.gate.refresh(waiting))) ?? null;
      return isBlocking(item) ? blockedByAttention(session.id, item) : undefined;
    } catch (error) {
      if (hasCode(error, 'connection_lost')) await run?.explainLoss(error, signal);
      else if (error !== undefined && !(error instanceof GabsError)) throw error;
      return undefined;
    }
  }
}
