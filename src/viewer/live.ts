import { dirname } from 'node:path';
import { GabsError } from '../base/errors.ts';
import { parseExactJson } from '../base/json.ts';
import { within } from '../base/waiting.ts';
import { fitPicture } from '../bridge/play/pictures/picture.ts';
import { gameFolder } from '../config/paths.ts';
import type { Game } from '../config/schema.ts';
import type { ConfigStore } from '../config/store.ts';
import { type Claim, launchKey, workloadPid } from '../launch/claim/claim.ts';
import { hostPlatform } from '../os/host.ts';
import { SESSION_DEFAULTS } from '../session/host.ts';
import { runningGame } from '../session/running-game.ts';
import type { Session } from '../session/session.ts';
import { Sessions } from '../session/sessions.ts';
import { unwatchedRecords } from '../session/unwatched.ts';
import { VALUE_CHARACTERS } from '../trace/trace.ts';
import { tracesFolder } from '../trace/trace-folders.ts';
import type { TraceHeader, TraceRecord } from '../trace/trace-format.ts';
import { toLine } from '../trace/trace-line.ts';

const CAPTURE_MS = 5000;

interface Launch {
  session: Session;
  claim: Claim;
  isAlive: boolean;
}

interface State {
  isLive: boolean;
  hasWindow: boolean;
}

/** Looks at running games without touching them: it takes no lease, writes no file and never dials a mod. */
export class LiveGames {
  readonly #copies = new Map<number, Sessions>();

  constructor(private readonly config: ConfigStore) {}

  stateOf(header: TraceHeader, isConnected: boolean): State {
    // An Attach game has no claim, and is followed for as long as the GABS that dialled it is.
    if (header.attachedBy)
      return {
        isLive: isConnected && hostPlatform.isAlive(header.attachedBy),
        hasWindow: false,
      };
    const isLive = this.#launchOf(header)?.isAlive ?? false;
    return { isLive, hasWindow: isLive && Boolean(this.#gameOf(header)?.window) };
  }

  /** What the game has done since the last GABS left it, as the next one will record it. */
  unrecorded(header: TraceHeader, folder: string): TraceRecord[] {
    const { session, claim, isAlive } = this.#launchOf(header) ?? {};
    // A copy of the trace does not grow with the logs.
    if (!session || !claim || dirname(folder) !== tracesFolder(gameFolder(this.config.dir, session.id)))
      return [];
    if (claim.ownerPid && hostPlatform.isAlive(claim.ownerPid)) return [];
    return unwatchedRecords(session.logs.reload(), folder, isAlive ? undefined : {}).map(
      (record) => parseExactJson(toLine(record, VALUE_CHARACTERS)) as TraceRecord,
    );
  }

  async capture(header: TraceHeader, parent: AbortSignal): Promise<Buffer> {
    const { session, claim, isAlive } = this.#launchOf(header) ?? {};
    const game = this.#gameOf(header);
    if (!session || !claim || !isAlive || !game?.window)
      throw new GabsError('game_not_running', 'The game has no window now.');

    const late = (): GabsError => new GabsError('call_timed_out', 'The window gave no picture.');
    return within(CAPTURE_MS, [parent], late, async (signal) => {
      const { WindowDriver } = await import('../bridge/window/driver.ts');
      const launch = runningGame(
        session.home,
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

  #gameOf({ gameId }: TraceHeader): Game | undefined {
    return this.config.current().games.get(gameId)?.loaded.game;
  }

  /** Nothing once some GABS has seen it end. */
  #launchOf(header: TraceHeader): Launch | undefined {
    const sessions = this.#sessionsOf(header);
    // This also refuses an id that could lead out of the config folder, since a trace may come from anywhere.
    if (!sessions.mayBeRunning(header.gameId)) return undefined;

    const session = sessions.of(header.gameId);
    const claim = session.home.claims.read();
    if (!claim || launchKey(claim) !== header.launchId) return undefined;

    const pids = [workloadPid(claim), ...(claim.trackedProcesses ?? []).map(({ pid }) => pid)];
    return {
      session,
      claim,
      isAlive: claim.adopted || pids.some((pid) => !pid || hostPlatform.isAlive(pid)),
    };
  }
}
