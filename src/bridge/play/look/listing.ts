import { type JsonObject, jsonBytes } from '../../../base/json.ts';
import type { Controls } from '../driver.ts';
import { has, type Item, isSeen, itemOf, type Sight, type Thing, takesInput } from './things.ts';

const LOOK_BYTES = 2900;
const CONTROLS_BYTES = 800;
const USUAL_TEXT = 300;
const MOST_SHAPES = 200;

interface Group {
  /** Of the room, what it gets before any group has more. */
  share: number;
  fits(thing: Thing): boolean;
}

/** In the order of listing. A thing belongs to the first group that it fits. */
const GROUPS: Group[] = [
  { share: 0.5, fits: (thing) => takesInput(thing) && !has(thing, 'offscreen') && !thing.behind },
  { share: 0.1, fits: takesInput },
  { share: 0.25, fits: ({ role }) => role === 'text' },
  { share: 0.15, fits: () => true },
];
const FILLING_ORDER = [0, 2, 1, 3];

/** What is in view comes first, and a body before a mere sprite, which has no shapes. */
const rankOf = (thing: Thing): number =>
  Number(has(thing, 'offscreen')) * 2 +
  Number(thing.role === 'actor' ? !thing.core : (thing.behind ?? false));

function fitted(groups: Item[][], room: number): Item[] {
  const kept = groups.map(() => 0);
  let left = room;
  for (const isShared of [true, false]) {
    for (const index of FILLING_ORDER) {
      const floor = isShared ? Math.max(0, left - room * (GROUPS[index] as Group).share) : 0;
      for (const item of (groups[index] as Item[]).slice(kept[index])) {
        const bytes = jsonBytes(item) + 1;
        if (left - bytes < floor) break;
        left -= bytes;
        (kept[index] as number)++;
      }
    }
  }
  return groups.flatMap((group, index) => group.slice(0, kept[index]));
}

function fittedControls({ actions = {}, keys = [] }: Controls, room: number): [Controls | undefined, number] {
  let left = room;
  const fits = (entry: unknown): boolean => {
    left -= jsonBytes(entry);
    return left >= 0;
  };
  const [keptActions, keptKeys] = [Object.entries(actions).filter(fits), keys.filter(fits)];
  const controls = {
    ...(keptActions.length > 0 && { actions: Object.fromEntries(keptActions) }),
    ...(keptKeys.length > 0 && { keys: keptKeys }),
  };
  const dropped = Object.keys(actions).length + keys.length - keptActions.length - keptKeys.length;
  return [Object.keys(controls).length > 0 ? controls : undefined, dropped];
}

/** The result of `screen/look`. `more` counts what was left out. */
export function lookOf(sight: Sight, isAll: boolean): JsonObject {
  const room = (bytes: number): number => (isAll ? Number.POSITIVE_INFINITY : bytes);
  const shown = sight.things.filter((thing) => isSeen(thing) && !thing.isMerged);
  const groups = GROUPS.map((group) =>
    shown
      .filter((thing) => GROUPS.find(({ fits }) => fits(thing)) === group)
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map((thing) => itemOf(thing, room(USUAL_TEXT))),
  );

  const [controls, moreControls] = fittedControls(sight.controls ?? {}, room(CONTROLS_BYTES));
  const head = {
    frame: sight.frame,
    ...(sight.scene && { scene: sight.scene }),
    ...(isAll && { size: [sight.width, sight.height] }),
  };
  const items = isAll ? groups.flat() : fitted(groups, LOOK_BYTES - jsonBytes({ ...head, controls }));
  const { dropped = 0, droppedBodies = 0, droppedSprites = 0 } = sight;
  const shapes = sight.shapes.slice(-MOST_SHAPES);
  const unlisted = shown.length - items.length + sight.shapes.length - shapes.length;
  const more = unlisted + moreControls + dropped + droppedBodies + droppedSprites;
  return {
    ...head,
    items,
    ...(shapes.length > 0 && { shapes }),
    ...(controls && { controls }),
    ...(more > 0 && { more }),
  };
}

/** The result of `screen/text`. */
export function textsOf({ things, dropped }: Sight): JsonObject {
  const items = things
    .filter((thing) => thing.text?.trim() && isSeen(thing) && !has(thing, 'offscreen'))
    .map((thing) => {
      const [x, y, width, height] = thing.rect ?? [];
      return {
        text: thing.text,
        ...(thing.rect && { x, y, width, height }),
        ...(thing.truncated && { truncated: true }),
        ...(has(thing, 'disabled') && { disabled: true }),
      };
    });
  return { items, more: dropped, dropped };
}
