import { type JsonObject, jsonBytes } from '../../../base/json.ts';
import { middleOf } from './rects.ts';
import { briefly, has, isSeen, itemOf, type Sight, type Thing, takesInput } from './things.ts';

/** With room to spare for the keys. */
const SEEN_BYTES = 540;
const LONGEST_TEXT = 100;
const LEAST_JUMP = 8;
const MOST_JUMPS = 3;

type Kind = 'appeared' | 'changed' | 'gone';

interface Change {
  kind: Kind;
  entry: object;
  /** Lower comes first. */
  rank: number;
}

const isFigure = ({ role }: Thing): boolean => role === 'actor' || role === 'draggable';

const inView = ({ things }: Sight): Map<string, Thing> =>
  new Map(
    things
      .filter((thing) => isSeen(thing) && !thing.isMerged && !has(thing, 'offscreen'))
      .map((thing) => [thing.ref, thing]),
  );

/** In pixels. A cover that comes or goes shifts `at`, and is no move. */
function distanceOf(before: Thing, now: Thing): number {
  const [from, to] = [before, now].map(({ rect }) => rect && middleOf(rect));
  return from && to ? Math.hypot(to.x - from.x, to.y - from.y) : 0;
}

function changeOf(before: Thing, now: Thing, isMoveNews: boolean): Change | undefined {
  const isReworded = before.label !== now.label || before.value !== now.value;
  const isRestated = String(before.state ?? '') !== String(now.state ?? '');
  const hasMoved = isMoveNews && distanceOf(before, now) > 0;
  if (!isReworded && !isRestated && !hasMoved) return undefined;

  const { role: _role, at, state = [], ...rest } = itemOf(now, LONGEST_TEXT);
  const entry = { ...rest, ...(hasMoved && { at }), ...(isRestated && { state }) };
  return {
    kind: 'changed',
    entry,
    rank: isReworded ? 0 : isRestated ? 2 : now.core || now.role !== 'actor' ? 3 : 7,
  };
}

/** What differs between two sights, the most telling first; nothing if they are alike. */
export function changesOf(before: Sight, after: Sight): JsonObject | undefined {
  const [old, now] = [inView(before), inView(after)];
  const isNewScene = before.scene !== after.scene;
  // Past a driver's bound, a thing that is missing may only have been left out.
  const isSure = ({ role, core }: Thing, sight: Sight): boolean =>
    !(role !== 'actor' ? sight.dropped : core ? sight.droppedBodies : sight.droppedSprites);

  // One text that jumps is a menu's cursor. Many are a scroll or a new layout, and are still found by their refs.
  const jumps = [...now.values()].filter(
    (thing) =>
      !isFigure(thing) &&
      thing.label === old.get(thing.ref)?.label &&
      distanceOf(old.get(thing.ref) ?? thing, thing) >= LEAST_JUMP,
  );
  const isMoveNews = (thing: Thing): boolean =>
    isFigure(thing) || (jumps.length <= MOST_JUMPS && jumps.includes(thing));

  const changes: Change[] = [];
  for (const thing of now.values()) {
    const earlier = old.get(thing.ref);
    const change = earlier && changeOf(earlier, thing, isMoveNews(thing));
    if (change) changes.push(change);
    if (earlier || !(isNewScene || isSure(thing, before))) continue;
    const rank = takesInput(thing) ? 1 : thing.role === 'text' ? 1.5 : thing.core ? 5 : 6.5;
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
