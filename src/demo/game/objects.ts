import { z } from 'zod';
import { Refusal } from '../refusal.ts';

export const WIDTH = 64;
export const HEIGHT = 24;
const MAX_OBJECTS = 500;
const MAX_TOMBSTONES = 1000;

export const boxSchema = z.strictObject({
  x: z.int().min(0).lt(WIDTH).describe('Left column'),
  y: z.int().min(0).lt(HEIGHT).describe('Top row; rows count downward'),
  w: z.int().min(1).max(WIDTH),
  h: z.int().min(1).max(HEIGHT),
});

export const shapeSchema = boxSchema.extend({
  kind: z.enum(['terrain', 'steel', 'gadget']),
  gadget: z.enum(['exit', 'water']).optional().describe('Which gadget, for kind "gadget"'),
});

export type Box = z.infer<typeof boxSchema>;
export type Shape = z.infer<typeof shapeSchema>;
export type LevelObject = Shape & { uid: number };
export type Address = { uid?: number; index?: number };

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

function check({ kind, gadget, x, y, w, h }: Shape): void {
  if ((kind === 'gadget') !== (gadget !== undefined)) {
    throw new Refusal('badParams', 'Give gadget ("exit" or "water") with kind "gadget", and with no other.');
  }
  if (x + w > WIDTH || y + h > HEIGHT) {
    throw new Refusal(
      'badParams',
      `A ${w}x${h} object at ${x},${y} leaves the ${WIDTH}x${HEIGHT} level. Move it or make it smaller.`,
    );
  }
}

/** The level's objects, and enough history to say what changed since a revision. */
export class Objects {
  #live = new Map<number, { object: LevelObject; revision: number }>();
  /** Uid to the revision that deleted it, oldest first. */
  #tombstones = new Map<number, number>();
  #nextUid = 1;
  #revision: number;
  /** History before this revision is gone. */
  #horizon: number;

  /** Revisions carry on from `after`, so that one from an earlier level is never taken for current. */
  constructor(shapes: Shape[], after: number) {
    this.#revision = after + 1;
    this.#horizon = this.#revision;
    for (const shape of shapes) this.#keep({ uid: this.#nextUid++, ...shape });
  }

  get revision(): number {
    return this.#revision;
  }

  /** A draft to edit: keep it to commit, drop it to roll back. */
  copy(): Objects {
    const draft = new Objects([], 0);
    draft.#live = new Map(this.#live);
    draft.#tombstones = new Map(this.#tombstones);
    draft.#nextUid = this.#nextUid;
    draft.#revision = this.#revision;
    draft.#horizon = this.#horizon;
    return draft;
  }

  all(): LevelObject[] {
    return [...this.#live.values()].map(({ object }) => object);
  }

  at(x: number, y: number): LevelObject[] {
    return this.all().filter((object) => overlaps(object, { x, y, w: 1, h: 1 }));
  }

  since(revision: number): { changed: LevelObject[]; deleted: number[] } {
    if (revision < this.#horizon || revision > this.#revision) {
      throw new Refusal(
        'failed',
        `Changes are known from revision ${this.#horizon} to ${this.#revision}. List again without since.`,
      );
    }
    return {
      changed: [...this.#live.values()].filter((kept) => kept.revision > revision).map((kept) => kept.object),
      deleted: [...this.#tombstones].filter(([, when]) => when > revision).map(([uid]) => uid),
    };
  }

  place(shape: Shape): LevelObject {
    if (this.#live.size >= MAX_OBJECTS) {
      throw new Refusal('failed', `A level holds at most ${MAX_OBJECTS} objects. Delete some first.`);
    }
    check(shape);

    this.#revision++;
    return this.#keep({ uid: this.#nextUid++, ...shape });
  }

  update(address: Address, change: Partial<Box>): LevelObject {
    const object = { ...this.#find(address), ...change };
    check(object);

    this.#revision++;
    return this.#keep(object);
  }

  delete(address: Address): LevelObject {
    const object = this.#find(address);
    this.#live.delete(object.uid);
    this.#tombstones.set(object.uid, ++this.#revision);

    for (const [uid, when] of this.#tombstones) {
      if (this.#tombstones.size <= MAX_TOMBSTONES) break;
      this.#tombstones.delete(uid);
      this.#horizon = when;
    }
    return object;
  }

  #keep(object: LevelObject): LevelObject {
    this.#live.set(object.uid, { object, revision: this.#revision });
    return object;
  }

  #find({ uid, index }: Address): LevelObject {
    if ((uid === undefined) === (index === undefined)) {
      throw new Refusal('badParams', 'Name the object by exactly one of uid and index.');
    }

    const object = this.all().find((candidate, at) => candidate.uid === uid || at === index);
    if (object) return object;

    const wanted = uid === undefined ? `index ${index}` : `uid ${uid}`;
    throw new Refusal('failed', `No object has ${wanted}. Call objects/list to see what exists.`);
  }
}
