import { GabsError } from '../../base/errors.ts';
import { atMost, sleep } from '../../base/waiting.ts';
import type { Claim } from '../../launch/claim/claim.ts';
import { goesByNameAlone } from '../../launch/claim/liveness.ts';
import { planLaunch } from '../../launch/plan/plan.ts';
import { isSharedProgram } from '../../launch/processes/census.ts';
import { findOutsideInstances, outsideInstancesOf } from '../../launch/processes/outside.ts';
import { descendantsOf } from '../../launch/processes/process-tree.ts';
import { cannotBeAsked } from '../../launch/processes/stopper.ts';
import type { ProcessInfo, StopAction } from '../../os/platform.ts';
import type { Session } from '../session.ts';
import { signalProcesses } from './signal.ts';

export async function outsideInstances(
  { id, host, home }: Session,
  claim: Claim | undefined,
  signal: AbortSignal,
): Promise<ProcessInfo[]> {
  if (claim && goesByNameAlone(claim, home))
    return findOutsideInstances({ name: claim.stopProcessName, anyMatch: true }, home.platform, signal);

  const game = host.config.current().games.get(id)?.loaded.game;
  return game ? outsideInstancesOf(game, planLaunch(game, {}, home).workingDir, home.platform, signal) : [];
}

export async function stopOutsideInstance(
  session: Session,
  action: StopAction,
  pid: number,
  claim: Claim | undefined,
  waitMs: number,
  signal: AbortSignal,
): Promise<boolean> {
  const { platform } = session.home;
  const instances = await outsideInstances(session, claim, signal);
  const chosen = instances.filter((instance) => instance.pid === pid);
  if (chosen.length === 0) {
    const candidates = instances.map(({ pid, name }) => ({ pid, name }));
    throw new GabsError(
      'invalid_argument',
      `Process ${pid} is not a copy of "${session.id}", so GABS will not touch it.`,
      { candidates },
    );
  }

  const table = await platform.list(signal);
  const shared = table.filter((one) => isSharedProgram(one) && one.name !== chosen[0]?.name);
  const tree = descendantsOf(chosen, table, shared);
  const putOff = await signalProcesses(session, action, tree, undefined, signal);
  if (putOff.length === tree.length) throw cannotBeAsked(session.id, { pid });

  const gone = await atMost(waitMs, [signal], async (waiting) => {
    while (tree.some((member) => platform.isAlive(member.pid))) await sleep(20, waiting);
    return true;
  });
  return gone === true;
}
