import { messageOf } from '../base/errors.ts';
import { log } from '../base/log.ts';
import { onAbort } from '../base/waiting.ts';
import { hasAbility } from '../config/bridge-types.ts';
import type { GameHome } from '../launch/game-home.ts';
import type { ErrorLog } from '../logs/errors/error-log.ts';
import { firstUnreported, noteReported } from '../logs/errors/handover.ts';
import type { GameLogs } from '../logs/game-logs.ts';
import { isOverLimit, trimLog } from '../logs/trim.ts';
import type { Run } from './run.ts';

const POLL_MS = 250;
/** How long an engine's output waits for its bridge to say whether it sends the errors itself. */
const ENGINE_BOOT_MS = 15_000;

interface Watched {
  home: GameHome;
  logs: GameLogs;
  errors: ErrorLog;
}

/** For as long as the run lasts: collects the errors in its logs, and keeps launch.log within its limit. */
export function watchLogs({ home, logs, errors }: Watched, run: Run): void {
  const { lifetime, claim, launchedHere, link } = run;
  logs.reload();
  // Nothing tells where the log of an Attach game begins.
  logs.attachedAt = claim ? {} : logs.now();
  errors.begin(claim && !launchedHere ? firstUnreported(logs) : logs.attachedAt);

  const connectBy = Date.now() + ENGINE_BOOT_MS;
  errors.modTellsAll = hasAbility(logs.game(), 'errors') ? undefined : false;
  link.changed.listen(() => {
    if (link.connection && !lifetime.aborted)
      errors.modTellsAll = link.connection.bridge.protocol.extensions?.['gabs-errors'] !== undefined;
  });

  async function look(): Promise<void> {
    if (Date.now() > connectBy) errors.modTellsAll ??= false;
    logs.reload();
    errors.catchUp();
    // Under the lock, since several GABS may be watching.
    if (isOverLimit(logs.output.look()))
      await home.claims.whileLocked(lifetime, () => isOverLimit(logs.output.look()) && trimLog(logs.output));
  }

  const timer = setTimeout(() => {
    void look()
      .catch(
        (error) => lifetime.aborted || log.warn({ cause: messageOf(error) }, "could not watch a game's logs"),
      )
      .then(() => lifetime.aborted || timer.refresh());
  }, POLL_MS).unref();

  onAbort(lifetime, () => {
    clearTimeout(timer);
    if (claim && errors.reported === errors.mark()) noteReported(logs, errors.positions);
    errors.end();
  });
}
