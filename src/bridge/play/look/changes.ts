import { type JsonObject, jsonBytes } from '../../../base/json.ts';
import { briefly, has, isSeen, itemOf, placeOf, type Sight, type Thing, takesInput } from './things.ts';

/** With room to spare for the keys. */
const SEEN_BYTES = 540;
const LONGEST_TEXT = 100;

type Kind = 'appeared' | 'changed' | 'gone';

interface Change {
  kind: Kind;
  entry: object;
  /** Lower comes first. */
  rank: number;
}

const inView = ({ things }: Sight): Map<string, Thing> =>
  new Map(
    things
      .filter((thing) => isSeen(thing) && !thing.isMerged && !has(thing, 'offscreen'))
      .map((thing) => [thing.ref, thing]),
  );

/** Only an actor's move is news. A control that shifts is still found by its ref. */
function changeOf(before: Thing, now: Thing): Change | undefined {
  const isReworded = before.label !== now.label || before.value !== now.value;
  const isRestated = String(before.state ?? '') !== String(now.state ?? '');
  const canMove = now.role === 'actor' || now.role === 'draggable';
  const [from, to] = canMove ? [placeOf(before), placeOf(now)] : [];
  const hasMoved = from?.x !== to?.x || from?.y !== to?.y;
  if (!isReworded && !isRestated && !hasMoved) return undefined;

  const { role: _role, at, state = [], ...rest } = itemOf(now, LONGEST_TEXT);
  const entry = { ...rest, ...(hasMoved && { at }), ...(isRestated && { state }) };
  return { kind: 'changed', entry, rank: isReworded ? 0 : isRestated ? 2 : now.core ? 3 : 7 };
}

/** What differs between two sights, the most telling first; nothing if they are alike. */
export function changesOf(before: Sight, after: Sight): JsonObject | undefined {
  const [old, now] = [inView(before), inView(after)];
  const isNewScene = before.scene !== after.scene;
  // Past a driver's bound, a thing that is missing may only have been left out.
  const isSure = ({ role, core }: Thing, sight: Sight): boolean =>
    !(role !== 'actor' ? sight.dropped : core ? sight.droppedBodies : sight.droppedSprites);

  const changes: Change[] = [];
  for (const thing of now.values()) {
    const earlier = old.get(thing.ref);
    const change = earlier && changeOf(earlier, thing);
    if (change) changes.push(change);
    if (earlier || !(isNewScene || isSure(thing, before))) continue;
    const rank = takesInput(thing) ? 1 : thing.role === 'text' ? 1.5 : 5;
    changes.push({ kind: 'appeared', entry: itemOf(thing, LONGEST_TEXT), rank });
  }
  for (const thing of old.values()) {
    if (now.has(thing.ref) || !isSure(thing, after)) continue;
    const rank = isNewScene ? 8 : thing.role === 'actor' ? 6 : 4;
    changes.push({ kind: 'gone', entry: briefly(thing), rank });
  }
  if (changes.length === 0 && !isNewScene) return undefined;

  const scene = isNewScene && { scene: after.scene ?? null };
  const lists: Partial<Record<Kind, object[]>> = {};
  let [left, more] = [SEEN_BYTES - jsonBytes(scene), 0];
  for (const { kind, entry } of changes.sort((a, b) => a.rank - b.rank)) {
    const bytes = left > 0 ? jsonBytes(entry) + 1 : 1;
    if (bytes > left) more++;
    else lists[kind] = [...(lists[kind] ?? []), entry];
    left -= bytes;
  }
  return { ...scene, ...lists, ...(more > 0 && { more }) };
}
