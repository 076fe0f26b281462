import { GabsError } from '../base/errors.ts';
import { matchesGlob } from '../base/glob.ts';
import { Queue, sleep } from '../base/waiting.ts';
import type { Game } from '../config/schema.ts';
import type { Catalog } from './link/catalog.ts';

/**
 * A glob is read against the mod's own names. One that matches none of those is read against the names that
 * GABS shows, which begin with the game's id; were both tried, `world/*` would match every tool of a game "world".
 */
function names(glob: string, tool: string, catalog: Catalog): boolean {
  if (matchesGlob(glob, tool)) return true;
  const mirrored = catalog.find(tool);
  if (!mirrored) return false;

  const spellings = [mirrored.name, mirrored.originalName, mirrored.gabpName.replaceAll('/', '_')];
  return (
    spellings.some((spelling) => matchesGlob(glob, spelling)) &&
    !catalog.tools.some(({ gabpName }) => matchesGlob(glob, gabpName))
  );
}

/** `listed` is false for a name that the mod does not advertise. */
export function assertAllowed({ id, policy }: Game, catalog: Catalog, tool: string, listed: boolean): void {
  const isIn = (globs: string[]): boolean => globs.some((glob) => names(glob, tool, catalog));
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

  if (policy?.deny && isIn(policy.deny)) throw refuse('it matches "deny"');
  if (policy?.allow && !isIn(policy.allow)) throw refuse('it is not in "allow"');
  // A lax mod might take an odd spelling for a denied tool.
  if (!listed && policy?.deny?.length)
    throw new GabsError('tool_not_found', `Game "${id}" lists no tool ${tool}.`);
}

export function isAllowed(game: Game, catalog: Catalog, tool: string): boolean {
  try {
    assertAllowed(game, catalog, tool, true);
    return true;
  } catch {
    return false;
  }
}

/** Spaces calls out, in order of arrival. */
export class Pacer {
  readonly #queue = new Queue();
  #lastTurn = 0;

  /** Another process may have made a call a moment ago. */
  assumeRecentCall(): void {
    this.#lastTurn = Math.max(this.#lastTurn, Date.now());
  }

  /** How long a call that arrives now may have to wait. */
  longestWaitMs(maxCallsPerSecond: number): number {
    return ((this.#queue.length + 1) * 1000) / maxCallsPerSecond;
  }

  async awaitTurn(maxCallsPerSecond: number, signal: AbortSignal): Promise<void> {
    const endTurn = await this.#queue.enter(signal);
    try {
      const pauseMs = this.#lastTurn + 1000 / maxCallsPerSecond - Date.now();
      if (pauseMs > 0) await sleep(pauseMs, signal);
      this.#lastTurn = Date.now();
    } finally {
      endTurn();
    }
  }
}
