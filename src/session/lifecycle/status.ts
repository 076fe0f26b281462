import { GabsError, type NextAction, nextAction } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { leaseMs } from '../../config/defaults.ts';
import { validationWarnings } from '../../config/rules.ts';
import type { Claim } from '../../launch/claim/claim.ts';
import { describeDialog, findDialog } from '../../launch/processes/dialogs.ts';
import { lastExitOf } from '../last-exit.ts';
import { describeExit } from '../run.ts';
import { deliveryOf } from '../run-links.ts';
import type { Observation, Session } from '../session.ts';
import { checkEnvironment, ENVIRONMENT_MISSING, processEnvironmentOf } from './game-environment.ts';
import { currentOperation, PHASE_OF } from './operations.ts';
import type { StatusResult } from './results.ts';

/** A reply that is owed for this long is worth a mention. */
const SILENCE_MS = 1000;

const DESCRIPTIONS = {
  stopped: 'Not running.',
  'stale-runtime-cleaned': 'It had ended unobserved; its record was removed.',
  starting: 'Being started.',
  stopping: 'Being stopped.',
  killing: 'Being killed.',
  running: 'Running, launched by this GABS.',
  connected: 'Running and connected, launched elsewhere.',
  'shared-running': 'Running, launched elsewhere, and not connected here.',
  'running-disconnected': 'Running, but the connection dropped.',
  disconnected: 'The connection dropped.',
  unknown: 'GABS cannot tell whether it runs.',
};

export type Status = keyof typeof DESCRIPTIONS;

export const STATUSES = Object.keys(DESCRIPTIONS) as Status[];

export const describeStatus = (status: Status): string => DESCRIPTIONS[status];

interface Diagnosis {
  code: string;
  severity: 'info' | 'warning';
  message: string;
  next: NextAction[];
}

interface Look extends Observation {
  status: Status;
  error?: GabsError;
}

export async function lookAt(session: Session, signal: AbortSignal): Promise<Look> {
  try {
    const observation = await session.observe(signal);
    return { ...observation, status: statusOf(session, observation) };
  } catch (error) {
    if (!(error instanceof GabsError) || error.code !== 'blocked_unknown_state') throw error;
    return {
      status: 'unknown',
      error,
      evidence: { verdict: 'unknown', source: 'none', detail: error.message },
    };
  }
}

function statusOf(session: Session, { evidence, run, claim }: Observation): Status {
  const action = currentOperation(session, claim)?.action;
  if (action) return (PHASE_OF[action] ?? 'unknown') as Status;
  if (run && !run.claim)
    return run.link.connection ? 'connected' : run.link.lastDrop ? 'disconnected' : 'stopped';
  if (evidence.verdict !== 'running' || !run)
    return evidence.verdict === 'running' ? 'unknown' : evidence.verdict;

  if (!run.modLink?.connection && run.modLink?.lastDrop) return 'running-disconnected';
  if (run.launchedHere) return 'running';
  return run.link.connection ? 'connected' : 'shared-running';
}

async function diagnose(
  session: Session,
  { status, error, run, claim, evidence }: Look,
  signal: AbortSignal,
): Promise<Diagnosis> {
  const next = (tool: string, reason: string, more?: JsonObject): NextAction =>
    nextAction(tool, session.id, reason, more);
  const healthy = (message: string, ...actions: NextAction[]): Diagnosis => ({
    code: 'healthy',
    severity: 'info',
    message,
    next: actions,
  });
  const warning = (code: string, message: string, ...actions: NextAction[]): Diagnosis => ({
    code,
    severity: 'warning',
    message,
    next: actions,
  });
  const again = next('games_status', 'Look again');

  if (error) return warning('runtime-state-error', error.message, again, ...error.nextActions);
  if (status === 'stale-runtime-cleaned')
    return warning(status, DESCRIPTIONS[status], next('games_start', 'Start it'));
  if (status === 'stopped') return healthy(DESCRIPTIONS[status], next('games_start', 'Start it'));
  if (status === 'unknown') return warning('runtime-state-error', evidence.detail, again);
  if (!run || Object.values(PHASE_OF).includes(status)) return healthy(DESCRIPTIONS[status], again);

  const dialog = await findDialog(claim, session.home.platform, signal);
  if (dialog)
    return warning('blocked-by-dialog', describeDialog(dialog), again, next('games_stop', 'Close it'));
  if (evidence.source === 'token') return warning('game-not-identified', evidence.detail, again);
  if (!run.modLink) return healthy('Running, with no mod.', next('games_logs', 'Read its output'));

  const { connection, lastDrop } = run.link;
  if (connection) {
    const silentMs = connection.bridge.silentMs?.() ?? 0;
    const message = `The game is alive, but has been silent for ${Math.round(silentMs / 1000)} s while a request waits. It may be busy, paused in a debugger, or hung.`;
    if (silentMs >= SILENCE_MS)
      return warning(
        'bridge-silent',
        message,
        next('games_logs', 'See what it is doing'),
        next('games_restart', 'If it is hung', { force: true }),
      );
    return healthy('Connected.', next('games_tool_names', 'Find its tools'));
  }

  const connect = next('games_connect', 'Connect to it');
  if (claim && (await checkEnvironment(claim, evidence.pid, session.home, signal)) === 'missing') {
    return warning(
      'process-bridge-environment-missing',
      ENVIRONMENT_MISSING,
      { command: `gabs games repair ${session.id}`, reason: 'Switch a Steam game to SteamManaged' },
      next('games_stop', 'Stop it'),
    );
  }
  if (status === 'shared-running' && !run.link.failure) return healthy(DESCRIPTIONS[status], connect);

  const child =
    run.childExit && run.childExit.exitCode !== 0
      ? ` The launched process ${describeExit(run.childExit)}, and others live on.`
      : '';
  const cause = (run.link.failure ?? lastDrop ?? run.link.whyNotConnected()).message;
  return warning(
    'bridge-not-connected',
    `Its bridge does not answer. ${cause}${child}`,
    connect,
    next('games_logs', 'See whether the mod loaded'),
  );
}

function runtimeOf(session: Session, claim: Claim, status: Status, verbose: boolean): JsonObject {
  const lease = leaseMs(session.host.config.settings);
  const { owner } = session.home;
  const { gameId, stopProcessName, ownerInstanceId, ownerLastActive, updatedAt } = claim;

  return {
    present: true,
    gamePid: claim.gamePid,
    ownerPid: claim.ownerPid,
    ownerLeaseUntil: claim.ownerLeaseUntil,
    ownerLeaseActive: owner.leaseIsActive(claim, lease),
    ownerLeaseRemainingMs: owner.leaseRemainingMs(claim, lease),
    ...(verbose && {
      gameId,
      status: claim.status,
      resolvedStatus: status,
      stopProcessName: stopProcessName ?? '',
      ownerInstanceId,
      ownerLastActive,
      updatedAt,
    }),
  };
}

export async function statusReport(
  session: Session,
  verbose: boolean,
  signal: AbortSignal,
): Promise<StatusResult> {
  const look = await lookAt(session, signal);
  if (look.status === 'stopped' && session.cleanedStaleClaim) look.status = 'stale-runtime-cleaned';
  session.cleanedStaleClaim = false;

  const { status, run, claim, evidence } = look;
  const config = session.host.config.current();
  const entry = config.games.get(session.id);
  const { next, ...diagnosis } = await diagnose(session, look, signal);
  const operation = currentOperation(session, claim);
  const { statusHook, pid, ...reasons } = evidence;

  return {
    gameId: session.id,
    name: entry?.name ?? session.id,
    status,
    // Scripts written for Go GABS look for these words.
    message: evidence.verdict === 'stopped' && !operation ? `${session.id}: stopped` : undefined,
    configured: entry ? undefined : false,
    disabled: entry?.loaded.error?.message,
    pid,
    // A stop that was abandoned leaves its phase behind.
    phase:
      claim && (PHASE_OF[operation?.action ?? ''] ?? (claim.phase === 'starting' ? 'starting' : 'active')),
    toolCount: session.catalog.tools.length,
    activeProfile: claim?.profile,
    source: claim?.source === 'external' ? claim.source : undefined,
    operation,
    contextDelivery: deliveryOf(session),
    lastActionResult: claim?.lastActionResult,
    lastExit: evidence.verdict === 'stopped' ? lastExitOf(session, verbose ? 8192 : undefined) : undefined,
    diagnostics: {
      ...diagnosis,
      runtime: claim ? runtimeOf(session, claim, status, verbose) : { present: false },
      processEnvironment: verbose && claim ? await processEnvironmentOf(session, pid, signal) : undefined,
    },
    nextActions: next,
    ...(verbose && {
      statusDescription: DESCRIPTIONS[status],
      currentConfigRevision: config.revision,
      activeConfigRevision: claim?.configRevision,
      evidence: { ...reasons, statusHook },
      lastDisconnect: run?.link.lastDrop?.message,
      validationWarnings: entry?.loaded.game && validationWarnings(entry.loaded.game),
    }),
  };
}
