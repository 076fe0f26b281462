import { GabsError } from '../base/errors.ts';
import { matchesAny } from '../base/glob.ts';
import type { Game } from '../config/schema.ts';

/** `listed` is false for a name that the mod does not advertise. */
export function assertAllowed({ id, policy }: Game, tool: string, listed: boolean): void {
  const refuse = (why: string): GabsError =>
    new GabsError(
      'blocked_by_policy',
      `The policy of "${id}" forbids ${tool}: ${why}. Only the user can change that, in the config.`,
      {
        gameId: id,
        tool,
        executed: false,
      },
    );

  if (policy?.deny && matchesAny(policy.deny, tool)) throw refuse('it matches "deny"');
  if (policy?.allow && !matchesAny(policy.allow, tool)) throw refuse('it is not in "allow"');
  // A lax mod might take an odd spelling for a denied tool.
  if (!listed && policy?.deny?.length)
    throw new GabsError('tool_not_found', `Game "${id}" lists no tool ${tool}.`);
}

/** Spaces calls out, in order of arrival. */
export class Pacer {
  #lastTurn = 0;

  /** Another process may have made a call a moment ago. */
  assumeRecentCall(): void {
    this.#lastTurn = Math.max(this.#lastTurn, Date.now());
  }

  /** Books the next turn, and returns how long to wait for it. */
  book(maxCallsPerSecond: number | undefined): number {
    if (!maxCallsPerSecond) return 0;
    this.#lastTurn = Math.max(Date.now(), this.#lastTurn + 1000 / maxCallsPerSecond);
    return this.#lastTurn - Date.now();
  }
}
