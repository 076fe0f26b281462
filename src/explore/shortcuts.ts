import { type Footprints, type Move, purposeOf, referencesIn } from './move.ts';
import { asWaits, controlOf, holdsOf } from './timed.ts';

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

/** A fault often comes of one thing done twice. Of all that the last move does, that is the rarest. */
function likenessTo(moves: Move[]): (move: Move) => boolean {
  const deedsOf = (move: Move): unknown[] => holdsOf(move)?.map(controlOf) ?? [purposeOf(move)];
  const uses = (deed: unknown): number => moves.filter((move) => deedsOf(move).includes(deed)).length;
  const [rarest] = moves
    .slice(-1)
    .flatMap(deedsOf)
    .sort((a, b) => uses(a) - uses(b));
  return (move) => deedsOf(move).includes(rarest);
}

/** Shorter sequences that the first launch suggests, the boldest first. They spare the search many launches. */
export function shortcuts(moves: Move[], footprints: Footprints, isFrozen: boolean): Move[][] {
  const last = moves.slice(-1);
  const known = moves.flatMap((move) => {
    const footprint = footprints.get(move.id);
    return footprint ? { move, ...footprint } : [];
  });
  const isLikeTheLast = likenessTo(moves);
  const choices = [
    [],
    ...(isFrozen
      ? [known.flatMap(({ move, leavesScreen }) => (leavesScreen || isLikeTheLast(move) ? move : []))]
      : []),
    withoutDetours(moves, footprints),
    known.flatMap(({ move, from, to }) => (from === to ? [] : move)),
    known.flatMap(({ move, wasRefused }) => (wasRefused ? [] : move)),
  ].map((chosen) => withSources([...chosen, ...last], moves));

  return choices.flatMap((kept, index) =>
    isFrozen ? [kept, asWaits(moves, (move) => index === 0 || !kept.includes(move))] : [kept],
  );
}
