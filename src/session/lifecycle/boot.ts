import { GabsError, hasCode, nextAction } from '../../base/errors.ts';
import { maskText } from '../../base/secrets.ts';
import { atMost } from '../../base/waiting.ts';
import { processStartMs } from '../../config/defaults.ts';
import { isUrlMode } from '../../config/schema.ts';
import { stampIn } from '../../launch/claim/claim.ts';
import { missingDisplayAdvice } from '../../launch/plan/environment.ts';
import { configuredEnvironment } from '../../launch/plan/plan.ts';
import type { ResolvedLaunch } from '../../launch/plan/resolve.ts';
import { dialAll } from '../reach.ts';
import { describeExit, type Run } from '../run.ts';
import { ACTIVE } from '../run-claim.ts';
import type { Session } from '../session.ts';
import { connectedFields } from './connect.ts';
import type { BootResult } from './results.ts';

/** `brief` answers early and keeps dialling; `full` waits out the budget; `none` does not connect. */
export type BootWait = 'brief' | 'full' | 'none';

/** Clients give up on slow tools, so after this the dialling goes on in the background. */
const FOREGROUND_MS = 20_000;

const LONGEST_FOREGROUND_MS = 45_000;

/** Without a connection to wait for, a launch is watched this long for an immediate crash. */
const SETTLE_MS = 300;

const QUOTED_LINES = 8;
const QUOTED_CHARACTERS = 800;
const NAMES_AN_ERROR = /error|exception|traceback|panic/i;
const SPEAKS_OF_DISPLAY =
  /\b(?:display|x11|x server|xcb|wayland|video (?:device|driver)|glfw|sdl|headlessexception)/i;

export async function awaitBoot(
  session: Session,
  run: Run,
  launch: ResolvedLaunch,
  asked: BootWait,
  budgetMs: number,
  signal: AbortSignal,
): Promise<BootResult> {
  const startedAt = Date.now();
  const gameId = session.id;
  const wait = run.modLink || launch.game.window ? asked : 'none';
  const message = `Game "${gameId}" started successfully.`;
  const appearMs = processStartMs(session.host.config.settings, launch.game.launchMode);
  const foregroundMs = { brief: Math.min(budgetMs, FOREGROUND_MS), full: budgetMs, none: SETTLE_MS }[wait];

  try {
    if (wait !== 'none') dialAll(session, run, budgetMs);
    await atMost(foregroundMs, [signal, run.lifetime], async (waiting) => {
      while (!run.link.connection && (wait === 'none' || run.link.isDialling))
        await run.changed.next(waiting);
    });

    // A store may need longer than the bridge's budget to show the game at all.
    const appearBy = startedAt + (wait === 'brief' ? Math.min(appearMs, LONGEST_FOREGROUND_MS) : appearMs);
    let evidence = await run.evidence(signal);
    while (evidence.verdict === 'starting' && Date.now() < appearBy && !run.lifetime.aborted) {
      await run.changed.next(signal, Math.max(100, session.home.platform.pollMs));
      evidence = await run.evidence(signal);
    }
    if (evidence.verdict === 'stopped') await session.observe(signal);
    run.lifetime.throwIfAborted();

    if (run.link.connection) {
      return {
        code: 'started_connected',
        message,
        gabpConnected: true,
        gameStillRunning: true,
        pid: evidence.pid,
        ...connectedFields(session),
      };
    }
    if (evidence.verdict !== 'running') {
      await run.claim?.update(() => ({ processStartDeadline: stampIn(appearMs) }));
      return { ...unobserved(gameId), ...(evidence.source === 'token' && { message: evidence.detail }) };
    }

    await run.claim?.update(({ phase }) => (phase === 'starting' ? ACTIVE : undefined));
    const port = run.claim?.current().endpoint?.port;
    // Where windows cannot be reached, a game with no mod has still started.
    if (!run.modLink && (wait === 'none' || hasCode(run.link.failure, 'unsupported')))
      return {
        code: 'started',
        message: `${message} ${run.link.failure?.message ?? ''}`.trim(),
        gabpConnected: false,
        gameStillRunning: true,
        pid: evidence.pid,
        nextActions: [nextAction('games_logs', gameId, 'Read its output')],
      };
    if (wait === 'none')
      return {
        code: 'started_attachment_deferred',
        message,
        gabpConnected: false,
        gameStillRunning: true,
        pid: evidence.pid,
        port,
      };

    const failure = run.link.whyNotConnected();
    if (failure.code !== 'bridge_not_connected' || failure.details.retry === false)
      throw failure.with({ gameId, processStarted: true, pid: evidence.pid });
    return {
      code: 'started_bridge_pending',
      gabpConnected: false,
      gameStillRunning: true,
      pid: evidence.pid,
      gabpWaitMs: Date.now() - startedAt,
      gabpError: failure.message,
      backgroundConnect: run.link.isDialling,
      backgroundWaitMs: Math.max(0, startedAt + budgetMs - Date.now()),
      nextActions: [
        nextAction('games_wait', gameId, 'Wait for it to finish loading', { status: 'connected' }),
        nextAction('games_logs', gameId, 'See whether the mod loaded'),
      ],
    };
  } catch (error) {
    if (!hasCode(error, 'game_exited')) throw error;
    if (isUrlMode(launch.game.launchMode) && !run.childExit?.exitCode && !run.wasSeen)
      return unobserved(gameId);
    throw bootFailure(session, run, launch, error);
  }
}

function unobserved(gameId: string): BootResult {
  return {
    code: 'unobserved',
    message:
      'The launch was requested, but the game has not appeared. Check the store for a dialog, and that stopProcessName is exact.',
    causeClass: 'config',
    gabpConnected: false,
    gameStillRunning: false,
    nextActions: [nextAction('games_status', gameId, 'See whether it has appeared')],
  };
}

function bootFailure(session: Session, run: Run, launch: ResolvedLaunch, exit: GabsError): GabsError {
  const gameId = session.id;
  if (isUrlMode(launch.game.launchMode) && !run.wasSeen) {
    const osError = `${launch.command.file} ${describeExit(run.childExit ?? {})}`;
    return new GabsError(
      'spawn_failed',
      `The store could not be opened: ${osError}. Check that it is installed.`,
      { ...exit.details, osError },
    );
  }

  // Masked before the cut, which could otherwise halve a secret.
  const output = maskText(String(exit.details.outputTail ?? ''));
  const lastLines = output
    .split('\n')
    .filter((line) => line.trim())
    .slice(-QUOTED_LINES)
    .join('\n')
    .slice(-QUOTED_CHARACTERS);
  // A headless server needs no display, so its lack is not blamed for an error about something else.
  const advice =
    (!NAMES_AN_ERROR.test(output) || SPEAKS_OF_DISPLAY.test(output)) &&
    missingDisplayAdvice(
      launch.game,
      configuredEnvironment(launch, process.env, false).build(),
      session.home.platform,
    );
  return new GabsError(
    'exited_during_start',
    `Game "${gameId}" ${describeExit(run.exitStatus)} while starting.${lastLines && ` Its last output: ${lastLines}`}${advice ? `\n${advice}` : ''}`,
    { ...exit.details, hookEvidence: run.lastEvidence?.statusHook },
    [
      nextAction('games_logs', gameId, 'Read more of its output'),
      nextAction('games_start', gameId, 'Try again once the cause is fixed'),
    ],
  );
}
