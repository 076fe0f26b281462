import { nextAction } from '../../base/errors.ts';
import type { Claim } from '../../launch/claim/claim.ts';
import type { Session } from '../session.ts';
import type { InProgress, OperationSummary } from './results.ts';

export const PHASE_OF: Record<string, string> = { start: 'starting', stop: 'stopping', kill: 'killing' };

/** The start, stop or kill in flight: another server's if `claim` records one, else ours. */
export function currentOperation(
  { operation, home }: Session,
  claim: Claim | undefined,
): OperationSummary | undefined {
  const foreign = claim && home.owner.foreignOperation(claim);
  if (foreign)
    return { action: foreign.action, attemptStartedAt: foreign.attemptStartedAt, deadline: foreign.deadline };

  return (
    operation && {
      action: operation.action,
      attemptStartedAt: new Date(operation.startedAt).toISOString(),
      deadline: new Date(operation.deadline).toISOString(),
    }
  );
}

/** Not an error, as in Go GABS. */
export function operationInProgress(session: Session, claim?: Claim): InProgress {
  const operation = currentOperation(session, claim);
  const phase = PHASE_OF[operation?.action ?? 'start'];
  return {
    code: 'operation_in_progress',
    message: `Game "${session.id}" is already ${phase}; nothing more was done.`,
    causeClass: 'state',
    gameId: session.id,
    phase,
    operation,
    nextActions: [nextAction('games_status', session.id, 'See how that ends')],
  };
}
