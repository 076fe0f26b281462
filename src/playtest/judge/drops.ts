import { GabsError } from '../../base/errors.ts';
import type { Bridge, Closure } from '../../bridge/bridge.ts';
import type { Run } from '../../session/run.ts';
import type { Sessions } from '../../session/sessions.ts';
import { type Action, awaitsStop, expectsExit } from './exits.ts';

interface Drop extends Closure {
  gameId: string;
  run: Run;
}

const expectsDrop = (step: Action): boolean =>
  expectsExit(step) ||
  awaitsStop(step) ||
  step.error === 'connection_lost' ||
  step.error === 'bridge_not_connected';

/** These pass with the link down, so they neither cause a drop nor show that the game is back from one. */
const onlyWatches = ({ tool, wait }: Action): boolean =>
  tool === undefined ? !wait || 'log' in wait : /^games[._](logs|events|status|list|show|read)$/.test(tool);

/** Notices a link that drops, which GABS itself would mend in silence. */
export class DropWatch {
  readonly #watched = new WeakSet<Bridge>();
  /** Those that no step has accounted for. */
  #drops: Drop[] = [];

  constructor(private readonly sessions: Sessions) {}

  track(): void {
    for (const { id: gameId, run } of this.sessions.all()) {
      const bridge = run?.modLink?.connection?.bridge;
      if (!run || !bridge || this.#watched.has(bridge)) continue;
      this.#watched.add(bridge);
      void bridge.closed.then((closure) => this.#drops.push({ ...closure, gameId, run }));
    }
  }

  /** A mod may reload between steps. A MUD that hangs up has ended the play, and the next call would log in afresh. */
  before(step: Action): GabsError | undefined {
    this.track();
    const hangUp = expectsDrop(step) ? undefined : this.#open().find(({ redial }) => !redial);
    return hangUp && lost(hangUp, 'between two steps');
  }

  /** After a step that passed. */
  after(step: Action, gameId: string | undefined): void {
    this.#drops = this.#drops.filter((drop) => {
      if (drop.gameId !== gameId) return true;
      if (expectsDrop(step) || /^games[._]disconnect$/.test(step.tool ?? '')) return false;
      if (onlyWatches(step) || step.error) return true;
      // A mod has shown that it is back; a MUD has hung up in answer to a command, such as quit.
      return drop.redial ? !drop.run.modLink?.connection : step.tool === undefined;
    });
    this.track();
  }

  async atEnd(signal: AbortSignal): Promise<GabsError | undefined> {
    const [drop] = this.#open();
    return drop?.run.explainLoss(lost(drop, 'and no later step used it again'), signal);
  }

  /** The end of a whole game is the ExitWatch's to judge. */
  #open(): Drop[] {
    return this.#drops.filter(({ run }) => !run.lifetime.aborted && !run.requested);
  }
}

const lost = ({ gameId, error }: Drop, when: string): GabsError =>
  new GabsError('connection_lost', `Game "${gameId}" dropped its connection ${when}. ${error.message}`, {
    gameId,
  });
