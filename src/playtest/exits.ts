import { type GabsError, hasCode } from '../base/errors.ts';
import type { Run } from '../session/run.ts';
import type { Sessions } from '../session/sessions.ts';
import type { Step } from '../steps/grammar.ts';

const CRASH_SIGNALS = ['SIGSEGV', 'SIGABRT', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP'];
/** How shells, Java and Windows say "ended as I was asked to". */
const OBEDIENT_CODES = [0, 130, 143, 0xc000013a];

type Foresight = Pick<Step, 'error' | 'wait'>;

export const expectsExit = ({ error }: Foresight): boolean =>
  error === 'game_exited' || error === 'game_not_running';
export const awaitsStop = ({ wait, error }: Foresight): boolean =>
  !error && String(wait?.status).toLowerCase() === 'stopped';

/** Notices a game that ends without the scenario having asked for it or foreseen it. */
export class ExitWatch {
  readonly #runs = new Map<Run, string>();

  constructor(private readonly sessions: Sessions) {}

  /** Before a step. A step that expects the game to be gone gets its chance first. */
  before(step: Step): GabsError | undefined {
    return expectsExit(step) || awaitsStop(step) ? undefined : this.unforeseen();
  }

  /** After a step that passed. It can foresee the end only of the game that it went to. */
  after(step: Foresight, gameId: string | undefined): void {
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

  /** The games that answered a request to stop with an exit code of failure. */
  failedStops(): { gameId: string; exitCode: number; outputTail?: string }[] {
    return [...this.#runs].flatMap(([{ requested, exitStatus, lifetime }, gameId]) => {
      const { exitCode = 0 } = exitStatus;
      const outputTail = (lifetime.reason as GabsError | undefined)?.details.outputTail as string | undefined;
      return requested === 'stop' && !OBEDIENT_CODES.includes(exitCode)
        ? { gameId, exitCode, outputTail }
        : [];
    });
  }
}
