import { GabsError, hasCode } from '../../base/errors.ts';
import type { Run } from '../../session/run.ts';
import type { Sessions } from '../../session/sessions.ts';
import type { Step } from '../../steps/grammar.ts';

const CRASH_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP'];
/** How shells, Java and Windows say "ended as I was asked to". */
const OBEDIENT_CODES = [0, 130, 143, 0xc000013a];

const STOP_TAIL_LINES = 12;

/** A step, or a call from a test in code. `error` is the failure that the test expected of it. */
export type Action = Pick<Step, 'tool' | 'error' | 'wait'>;

export const expectsExit = ({ error }: Action): boolean =>
  error === 'game_exited' || error === 'game_not_running';
export const awaitsStop = ({ wait, error }: Action): boolean =>
  !error && String(wait?.status).toLowerCase() === 'stopped';

/** Notices a game that ends without the scenario having asked for it or foreseen it. */
export class ExitWatch {
  readonly #runs = new Map<Run, string>();

  constructor(private readonly sessions: Sessions) {}

  /** Before a step. A step that expects the game to be gone gets its chance first. */
  before(step: Action): GabsError | undefined {
    return expectsExit(step) || awaitsStop(step) ? undefined : this.unforeseen();
  }

  /** After a step that passed. It can foresee the end only of the game that it went to. */
  after(step: Action, gameId: string | undefined): void {
    for (const [run, id] of this.#runs) {
      const wasClean = !run.exitStatus.exitCode && !run.exitStatus.signal;
      const isForeseen = id === (gameId ?? id) && (expectsExit(step) || (awaitsStop(step) && wasClean));
      if (run.lifetime.aborted && isForeseen) this.#runs.delete(run);
    }
    this.track();
  }

  track(): void {
    for (const { run, id } of this.sessions.all()) if (run) this.#runs.set(run, id);
  }

  unforeseen(): GabsError | undefined {
    const crashed = [...this.#runs.keys()].find(
      ({ lifetime, requested, exitStatus }) =>
        hasCode(lifetime.reason, 'game_exited') &&
        (!requested || CRASH_SIGNALS.includes(exitStatus.signal ?? '')),
    );
    return crashed?.lifetime.reason;
  }

  /** A game that took a request to close, and then failed or stopped answering. */
  failedClose(): GabsError | undefined {
    for (const [{ closing, requested, exitStatus, lifetime }, gameId] of this.#runs) {
      const hasHung = closing === 'asked' && requested === 'kill';
      if (!hasHung && !(closing && requested === 'stop' && exitStatus.exitCode)) continue;
      const { outputTail } = (lifetime.reason as GabsError | undefined)?.details ?? {};
      const what = hasHung
        ? 'stopped answering and had to be killed. If it only needs longer, raise the grace period'
        : `exited with code ${exitStatus.exitCode}`;
      const message = `Game "${gameId}" was asked to close, and ${what}.`;
      return new GabsError(hasHung ? 'call_timed_out' : 'game_exited', message, { gameId, outputTail });
    }
    return undefined;
  }

  /** Many programs answer a signal with a code of their own, so that alone is no failure. */
  warnings(): string[] {
    return [...this.#runs].flatMap(([{ closing, requested, exitStatus, lifetime }, gameId]) => {
      const { exitCode = 0 } = exitStatus;
      if (closing || requested !== 'stop' || OBEDIENT_CODES.includes(exitCode)) return [];
      const output = String((lifetime.reason as GabsError | undefined)?.details.outputTail ?? '');
      const tail = output.split('\n').slice(-STOP_TAIL_LINES).join('\n');
      return `Game "${gameId}" exited with code ${exitCode} while it was being stopped.${tail && ` Its last output:\n${tail}`}`;
    });
  }
}
