import { toJson } from '../base/json.ts';
import { type Footprints, type Move, withoutLostReferences } from './move.ts';
import { shortcuts } from './shortcuts.ts';
import { simplerArguments } from './simpler.ts';
import { asOneHold, asWaits, separately, withOneControl } from './timed.ts';

const MOST_MS = 600_000;

export interface Shrinking {
  footprints: Footprints;
  isFrozen: boolean;
  /** Each try is a launch. */
  mostTries: number;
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
  { footprints, isFrozen, mostTries, holds, onShorter }: Shrinking,
): Promise<void> {
  let best = start;
  const until = Date.now() + MOST_MS;
  const tried = new Set([toJson(start)]);

  async function attempt(candidate: Move[], isOwed = false): Promise<boolean> {
    if (!isOwed && (tried.size > mostTries || Date.now() > until)) return false;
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
      const others = simplerArguments(move).map((args) => ({ ...move, args }));
      for (const other of [...others, ...withOneControl(move)]) {
        if (!(await attempt(best.with(index, other)))) continue;
        index--;
        break;
      }
    }
  }

  /** Moves that went in one call are all counted as needed, though an early one may have been enough. */
  async function cutEnd(): Promise<void> {
    let size = 1;
    while (await attemptShorter(best.slice(0, -size))) size *= 2;
    while (size > 1) {
      size /= 2;
      await attemptShorter(best.slice(0, -size));
    }
  }

  if (isFrozen) await cutEnd();
  for (const shortcut of shortcuts(best, footprints, isFrozen)) if (await attemptShorter(shortcut)) break;
  for (let before = Number.POSITIVE_INFINITY; best.length < before; ) {
    before = best.length;
    await cutMoves(drop);
    if (isFrozen) await cutMoves(waitInstead);
    if (isFrozen)
      for (let index = best.length - 2; index >= 0; index--) await attemptShorter(asOneHold(best, index));
    await simplifyArguments();
  }
  // However many tries have gone, one is left for this.
  if (isFrozen)
    await attempt(
      best.reduceRight((moves, _, index) => asOneHold(moves, index), best),
      true,
    );
  if (isFrozen) for (const readable of separately(best)) if (await attempt(readable, true)) break;
}
