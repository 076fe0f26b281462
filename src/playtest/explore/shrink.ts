import { isObject, type JsonObject } from '../../base/json.ts';
import { type Move, Reference, referencesIn, withoutLostReferences } from './move.ts';
import type { Footprints } from './wander.ts';

/** Replays the moves. If the same failure holds, says how many of them it took. */
export type Holds = (moves: Move[]) => Promise<number | undefined>;

/** The chosen moves, and those that they take values from. */
function withSources(chosen: Move[], all: Move[]): Move[] {
  const ids = new Set(chosen.map(({ id }) => id));
  for (const move of all.toReversed())
    if (ids.has(move.id)) for (const { from } of referencesIn(move)) ids.add(from);
  return all.filter(({ id }) => ids.has(id));
}

/** Without each stretch that ended where it began. */
function withoutDetours(moves: Move[], footprints: Footprints): Move[] {
  const path: Move[] = [];
  for (const move of moves) {
    const place = footprints.get(move.id)?.from;
    if (place === undefined) continue;
    const earlier = path.findIndex(({ id }) => footprints.get(id)?.from === place);
    path.splice(earlier === -1 ? path.length : earlier, path.length, move);
  }
  return path;
}

/** Each replay costs a launch, so what the first run showed is used before any search. Shortest first. */
function guesses(moves: Move[], footprints: Footprints): Move[][] {
  const last = moves.slice(-1);
  const trace = ({ id }: Move): ReturnType<Footprints['get']> => footprints.get(id);
  return [
    last,
    [...withoutDetours(moves, footprints), ...last],
    [...moves.filter((move) => trace(move) && trace(move)?.from !== trace(move)?.to), ...last],
    [...moves.filter((move) => trace(move) && !trace(move)?.wasRefused), ...last],
  ].map((chosen) => withSources(chosen, moves));
}

function* simpler(value: unknown): Generator<unknown> {
  if (value instanceof Reference) {
    const first = value.path.replace(/\[\d+\]/g, '[0]');
    if (first !== value.path) yield new Reference(value.from, first, value.value);
  } else if (Array.isArray(value)) {
    for (const index of value.keys()) yield value.toSpliced(index, 1);
    for (const [index, item] of value.entries())
      for (const other of simpler(item)) yield value.with(index, other);
  } else if (isObject(value)) {
    for (const key of Object.keys(value))
      yield Object.fromEntries(Object.entries(value).filter(([name]) => name !== key));
    for (const [key, item] of Object.entries(value))
      for (const other of simpler(item)) yield { ...value, [key]: other };
  } else if (typeof value === 'number') {
    yield* [0, 1, -1].filter((small) => Math.abs(small) < Math.abs(value) && small * value >= 0);
    if (Math.abs(value) > 1000) yield Math.sign(value) * 100;
  } else if (typeof value === 'string' && (value.length > 40 || /[^\w .:/+-]/.test(value))) {
    yield 'a';
  } else if (value === true) {
    yield false;
  }
}

/**
 * Drops moves and simplifies arguments while the same failure holds. `onShorter` hears of each improvement, so
 * that an interruption loses nothing.
 */
export async function shrink(
  start: Move[],
  footprints: Footprints,
  holds: Holds,
  onShorter: (moves: Move[]) => void,
): Promise<void> {
  let best = start;
  const attempt = async (candidate: Move[]): Promise<boolean> => {
    const moves = withoutLostReferences(candidate);
    const needed = moves.length > 0 ? await holds(moves) : undefined;
    if (needed === undefined) return false;
    best = moves.slice(0, Math.max(1, needed));
    onShorter(best);
    return true;
  };

  async function dropMoves(): Promise<void> {
    for (let size = Math.ceil((best.length - 1) / 2); size >= 1; size = size > 1 ? Math.ceil(size / 2) : 0) {
      // From the end, since a later move is often what makes an earlier one needed.
      for (let end = best.length - 1; end > 0; end = Math.min(end - size, best.length - 1))
        await attempt(best.toSpliced(Math.max(0, end - size), Math.min(size, end)));
    }
    // A crash or a hang may be noticed only by the move after the one that caused it.
    if (best.length > 1 && (await attempt(best.slice(0, -1)))) await dropMoves();
  }

  /** A menu opened and closed again goes only as a pair. */
  async function dropPairs(): Promise<void> {
    for (let index = best.length - 3; index >= 0; index = Math.min(index - 1, best.length - 3))
      await attempt(best.toSpliced(index, 2));
  }

  async function simplifyArguments(): Promise<void> {
    for (let index = 0; index < best.length; index++) {
      const move = best[index] as Move;
      // Without its key or its text, an input is only refused.
      const fixed = /^(input|window|time)\/|^games_state$|^sleep$/.test(move.tool)
        ? ['key', 'action', 'text', 'x', 'y', 'preset', 'seconds']
        : [];
      for (const args of simpler(move.args) as Generator<JsonObject>) {
        if (
          fixed.some((key) => args[key] !== move.args[key]) ||
          !(await attempt(best.with(index, { ...move, args })))
        )
          continue;
        index--;
        break;
      }
    }
  }

  for (const guess of guesses(start, footprints))
    if (guess.length < best.length && (await attempt(guess))) break;
  let before: number;
  do {
    before = best.length;
    await dropMoves();
    await dropPairs();
    await simplifyArguments();
  } while (best.length < before && best.length > 2);
}
