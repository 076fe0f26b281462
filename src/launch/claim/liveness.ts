import { messageOf } from '../../base/errors.ts';
import type { GameHome } from '../game-home.ts';
import { type HookResult, runHook, statusVerdict } from '../hooks.ts';
import { findMembers } from '../processes/members.ts';
import { findOutsideInstances } from '../processes/outside.ts';
import { findStrays } from '../processes/strays.ts';
import { type Claim, timeOf, workloadPid } from './claim.ts';

export interface Evidence {
  /** `starting`: nothing is to be seen yet, but it is too early to call that stopped. */
  verdict: 'running' | 'starting' | 'stopped' | 'unknown';
  source:
    | 'gabp'
    | 'attachment_lease'
    | 'status_hook'
    | 'pid_fingerprint'
    | 'stop_process_name'
    | 'token'
    | 'none';
  detail: string;
  statusHook?: HookResult;
  /** The live process that best stands for the game. */
  pid?: number;
}

/**
 * With neither a pid nor a launch time, a name is all that a claim has, and no match is provably its own. A launch that
 * has yet to record its pid is known by its token.
 */
export function goesByNameAlone(claim: Claim, { platform }: GameHome): boolean {
  if (claim.spawnState === 'preflight' || claim.spawnState === 'spawning') return false;
  return claim.source === 'external' || (!workloadPid(claim) && platform.launchStart(claim) === undefined);
}

/** Whether the launch behind `claim` is alive, from what the machine shows. */
export async function checkLiveness(claim: Claim, home: GameHome, signal: AbortSignal): Promise<Evidence> {
  if (home.owner.foreignOperation(claim)?.action === 'start' && !claim.gamePid) {
    return { verdict: 'starting', source: 'none', detail: 'Another GABS is starting it.' };
  }
  if (claim.spawnState === 'preflight' || claim.spawnState === 'failed') {
    return { verdict: 'stopped', source: 'none', detail: 'The launch ended before a process was started.' };
  }

  const evidence = await gatherEvidence(claim, home, signal);
  if (evidence.verdict === 'running') return evidence;
  if (home.owner.isAttachedElsewhere(claim)) {
    return { verdict: 'running', source: 'attachment_lease', detail: 'Another GABS is connected to it.' };
  }

  const mayYetAppear = claim.phase === 'starting' && timeOf(claim.processStartDeadline) > Date.now();
  return mayYetAppear ? { ...evidence, verdict: 'starting' } : evidence;
}

async function gatherEvidence(claim: Claim, home: GameHome, signal: AbortSignal): Promise<Evidence> {
  const byProcess = await processEvidence(claim, home, signal);
  const hook = claim.lifecycle?.status;
  if (!hook) return byProcess;

  const statusHook = await runHook(
    hook,
    { gameId: home.gameId, profile: claim.profile },
    home.platform,
    signal,
  );
  const verdict = statusVerdict(hook, statusHook);
  // A hook may say "stopped" of a game that is still booting; forgetting its processes would orphan them.
  if (verdict === 'stopped' && byProcess.verdict === 'running') return { ...byProcess, statusHook };

  const detail = statusHook.timedOut
    ? 'The status hook timed out.'
    : `The status hook exited with ${statusHook.exitCode ?? 'no code'}.`;
  return { verdict, source: 'status_hook', detail, statusHook, pid: byProcess.pid };
}

async function processEvidence(claim: Claim, home: GameHome, signal: AbortSignal): Promise<Evidence> {
  const { platform } = home;
  const pid = workloadPid(claim);
  const name = claim.stopProcessName;

  if (
    pid &&
    claim.pidStartTime &&
    platform.isAlive(pid) &&
    String(platform.exactStart(pid)) === String(claim.pidStartTime)
  ) {
    return { verdict: 'running', source: 'pid_fingerprint', detail: `Process ${pid} is alive.`, pid };
  }
  if (!pid && !name && claim.spawnState !== 'spawning') {
    return {
      verdict: 'unknown',
      source: 'none',
      detail: 'There is no pid, process name or status hook to check.',
    };
  }

  try {
    const { processes, byPid } = await findMembers(claim, platform, signal);
    const [alive] =
      processes.length === 0 && goesByNameAlone(claim, home)
        ? await findOutsideInstances({ name, anyMatch: true }, platform, signal)
        : processes;
    const source = byPid || !name ? 'pid_fingerprint' : 'stop_process_name';
    if (alive)
      return { verdict: 'running', source, detail: `Process ${alive.pid} is alive.`, pid: alive.pid };
    return (
      (await strayEvidence(claim, home, signal)) ?? {
        verdict: 'stopped',
        source,
        detail: 'None of its processes is left.',
      }
    );
  } catch (error) {
    signal.throwIfAborted();
    return {
      verdict: 'unknown',
      source: 'none',
      detail: `The processes could not be listed: ${messageOf(error)}`,
    };
  }
}

async function strayEvidence(
  claim: Claim,
  { platform }: GameHome,
  signal: AbortSignal,
): Promise<Evidence | undefined> {
  const { handedOver, others } = await findStrays(claim, platform, signal);
  const [stray] = [...handedOver, ...(timeOf(claim.handOverDeadline) > Date.now() ? others : [])];
  if (!stray) return undefined;

  const detail =
    `Process ${stray.pid} (${stray.name}) has this launch's token, but holds no mod's port. ` +
    'If it is the game, name it in stopProcessName, so that GABS may stop it.';
  return handedOver.length > 0
    ? { verdict: 'running', source: 'token', detail, pid: stray.pid }
    : { verdict: 'starting', source: 'token', detail };
}
