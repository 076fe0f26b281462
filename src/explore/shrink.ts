import { toJson } from '../base/json.ts';
import { type Move, withoutLostReferences } from './move.ts';
import { shortcuts } from './shortcuts.ts';
import { simplerArguments } from './simpler.ts';
import { asOneHold, asWaits } from './waits.ts';
import type { Footprints } from './wander.ts';

export interface Shrinking {
  footprints: Footprints;
  isFrozen: boolean;
  /** Replays the moves. If the same failure holds, says how many of them it took. */
  holds(moves: Move[]): Promise<number | undefined>;
  /** Hears of each improvement, so that an interruption loses nothing. */
  onShorter(moves: Move[]): void;
}

/** Takes the moves from `start` up to `end` out. */
type Cut = (moves: Move[], start: number, end: number) => Move[];

const drop: Cut = (moves, start, end) => moves.toSpliced(start, end - start);
const waitInstead: Cut = (moves, start, end) => asWaits(moves, (_, index) => index >= start && index < end);

/** Drops moves and simplifies arguments while the same failure holds. */
export async function shrink(
  start: Move[],
  { footprints, isFrozen, holds, onShorter }: Shrinking,
): Promise<void> {
  let best = start;
  // Each replay costs a launch.
  const tried = new Set([toJson(start)]);

  async function attempt(candidate: Move[]): Promise<boolean> {
    const moves = withoutLostReferences(candidate);
    const key = toJson(moves);
    if (moves.length === 0 || tried.has(key)) return false;
    tried.add(key);
    const needed = await holds(moves);
    if (needed === undefined) return false;
    best = moves.slice(0, Math.max(1, needed));
    onShorter(best);
    return true;
  }

  const attemptShorter = async (candidate: Move[]): Promise<boolean> =>
    candidate.length < best.length && attempt(candidate);

  async function cutMoves(cut: Cut): Promise<void> {
    for (let size = Math.ceil((best.length - 1) / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
      // From the end, since a later move is often what makes an earlier one needed.
      for (let end = best.length - 1; end > 0; end = Math.min(end - size, best.length - 1))
        await attemptShorter(cut(best, Math.max(0, end - size), end));
    }
    // A crash or a hang may be noticed only by the move after the one that caused it.
    if (await attemptShorter(cut(best, best.length - 1, best.length))) return cutMoves(cut);
    // A menu opened and closed again goes only as a pair.
    for (let index = best.length - 3; index >= 0; index = Math.min(index - 1, best.length - 3))
      await attemptShorter(cut(best, index, index + 2));
  }

  async function simplifyArguments(): Promise<void> {
    for (let index = 0; index < best.length; index++) {
      const move = best[index] as Move;
      for (const args of simplerArguments(move, footprints.get(move.id)?.schema)) {
        if (!(await attempt(best.with(index, { ...move, args })))) continue;
        index--;
        break;
      }
    }
  }

  for (const shortcut of shortcuts(start, footprints, isFrozen)) if (await attemptShorter(shortcut)) break;
  for (let before = Number.POSITIVE_INFINITY; best.length < before; ) {
    before = best.length;
    if (isFrozen) await cutMoves(waitInstead);
    await cutMoves(drop);
    if (isFrozen)
      for (let index = best.length - 2; index >= 0; index--) await attemptShorter(asOneHold(best, index));
    await simplifyArguments();
  }
}
