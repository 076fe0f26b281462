import { GabsError } from '../base/errors.ts';
import { within } from '../base/waiting.ts';
import { fitPicture } from '../bridge/play/pictures/picture.ts';
import type { Game } from '../config/schema.ts';
import type { ConfigStore } from '../config/store.ts';
import { type Claim, launchKey, workloadPid } from '../launch/claim/claim.ts';
import type { GameHome } from '../launch/game-home.ts';
import { SESSION_DEFAULTS } from '../session/host.ts';
import { runningGame } from '../session/running-game.ts';
import { Sessions } from '../session/sessions.ts';
import type { TraceHeader } from '../trace/trace-format.ts';

const CAPTURE_MS = 5000;

interface Running {
  home: GameHome;
  claim: Claim;
  game: Game | undefined;
}

/** Looks at running games without touching them: it takes no lease, writes no file and never dials a mod. */
export class LiveGames {
  readonly #copies = new Map<number, Sessions>();

  constructor(private readonly config: ConfigStore) {}

  stateOf(header: TraceHeader, isConnected: boolean): { isLive: boolean; hasWindow: boolean } {
    // An Attach game has no claim, and is followed for as long as the GABS that dialled it is.
    if (header.attachedBy)
      return {
        isLive: isConnected && this.#sessionsOf(header).platform.isAlive(header.attachedBy),
        hasWindow: false,
      };
    const running = this.#running(header);
    return { isLive: running !== undefined, hasWindow: Boolean(running?.game?.window) };
  }

  async capture(header: TraceHeader, parent: AbortSignal): Promise<Buffer> {
    const { home, claim, game } = this.#running(header) ?? {};
    if (!home || !claim || !game?.window)
      throw new GabsError('game_not_running', 'The game has no window now.');

    const late = (): GabsError => new GabsError('call_timed_out', 'The window gave no picture.');
    return within(CAPTURE_MS, [parent], late, async (signal) => {
      const { WindowDriver } = await import('../bridge/window/driver.ts');
      const launch = runningGame(
        home,
        () => game,
        () => claim,
      );
      const { screen } = await new WindowDriver(launch).capture({}, signal);
      return Buffer.from((await fitPicture(screen)).image, 'base64');
    });
  }

  #sessionsOf({ worker = 0 }: TraceHeader): Sessions {
    const sessions =
      this.#copies.get(worker) ??
      new Sessions(this.config, { ...SESSION_DEFAULTS, reservedNames: [], worker });
    this.#copies.set(worker, sessions);
    return sessions;
  }

  #running(header: TraceHeader): Running | undefined {
    const sessions = this.#sessionsOf(header);
    // This also refuses an id that could lead out of the config folder, since a trace may come from anywhere.
    if (!sessions.mayBeRunning(header.gameId)) return undefined;

    const { home } = sessions.of(header.gameId);
    const claim = home.claims.read();
    if (!claim || launchKey(claim) !== header.launchId) return undefined;

    const pids = [workloadPid(claim), ...(claim.trackedProcesses ?? []).map(({ pid }) => pid)];
    const isAlive = claim.adopted || pids.some((pid) => !pid || home.platform.isAlive(pid));
    return isAlive
      ? { home, claim, game: this.config.current().games.get(header.gameId)?.loaded.game }
      : undefined;
  }
}
