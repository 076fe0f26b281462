import { z } from 'zod';
import { addressSchema, applyEdit, type Edit, editSchema, placeSchema, updateSchema } from '../game/edits.ts';
import type { Game } from '../game/game.ts';
import { boxSchema, type LevelObject, overlaps, shapeSchema } from '../game/objects.ts';
import { Refusal } from '../refusal.ts';
import { type Tool, tool } from './tool.ts';

const objectSchema = shapeSchema.extend({ uid: z.int() });
const editedSchema = objectSchema.extend({ revision: z.int() });

function editOne(game: Game, edit: Edit): LevelObject & { revision: number } {
  const draft = game.objects.copy();
  const object = applyEdit(draft, edit);
  game.commit(draft, [object.uid]);
  return { ...object, revision: draft.revision };
}

const list = tool({
  name: 'objects/list',
  title: 'List objects',
  description:
    'Lists terrain, steel and gadgets a page at a time: all, or only what changed since a revision.',
  tags: ['read-only'],
  input: z.strictObject({
    kind: shapeSchema.shape.kind.optional(),
    box: boxSchema.optional().describe('Only objects that touch this box'),
    since: z.int().optional().describe('A revision from an earlier result'),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(500).default(50),
  }),
  output: z.object({
    revision: z.int(),
    total: z.int(),
    objects: z.array(objectSchema.extend({ id: z.int().describe('The uid, under the name deltas key on') })),
    nextOffset: z.int().optional(),
    removed: z.array(z.int()).optional().describe('With since: uids deleted, or changed and outside the box'),
  }),
  run({ objects }, { kind, box, since, offset, limit }) {
    const { changed, deleted } =
      since === undefined ? { changed: objects.all(), deleted: [] } : objects.since(since);
    const inBox = (object: LevelObject): boolean => !box || overlaps(object, box);
    const ofKind = changed.filter((object) => !kind || object.kind === kind);
    const matches = ofKind.filter(inBox);

    // An object that moved out of the box is as gone, to whoever watches that box, as a deleted one.
    const movedOut = ofKind.filter((object) => !inBox(object)).map(({ uid }) => uid);

    return {
      revision: objects.revision,
      total: matches.length,
      objects: matches.slice(offset, offset + limit).map((object) => ({ id: object.uid, ...object })),
      ...(offset + limit < matches.length && { nextOffset: offset + limit }),
      ...(since !== undefined && { removed: [...deleted, ...movedOut] }),
    };
  },
});

const place = tool({
  name: 'objects/place',
  title: 'Place an object',
  description: 'Adds a block of terrain or steel, or a gadget, to the level.',
  input: placeSchema,
  output: editedSchema,
  run: (game, args) => editOne(game, { op: 'place', ...args }),
});

const update = tool({
  name: 'objects/update',
  title: 'Move or resize an object',
  description: 'Moves or resizes an object, named by uid or index.',
  input: updateSchema,
  output: editedSchema,
  run: (game, args) => editOne(game, { op: 'update', ...args }),
});

const remove = tool({
  name: 'objects/delete',
  title: 'Delete an object',
  description: 'Removes an object, named by uid or index, and returns what it was.',
  input: addressSchema,
  output: editedSchema,
  run: (game, args) => editOne(game, { op: 'delete', ...args }),
});

const applyAll = tool({
  name: 'editor/apply',
  title: 'Apply a batch of edits',
  description: 'Places, updates and deletes objects in one call, in order. If one edit fails, none is made.',
  input: z.strictObject({
    edits: z.array(editSchema).min(1).max(200),
    dryRun: z.boolean().default(false).describe('Check the edits and change nothing'),
  }),
  output: z.object({
    applied: z.boolean(),
    uids: z.array(z.int()).describe('One per edit'),
    revision: z.int(),
  }),
  run(game, { edits, dryRun }) {
    const draft = game.objects.copy();
    const uids = edits.map((edit, index) => {
      try {
        return applyEdit(draft, edit).uid;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        throw new Refusal('failed', `Edit ${index} failed, so none was made. ${error.message}`, {
          edit: index,
        });
      }
    });

    if (!dryRun) game.commit(draft, uids);
    return { applied: !dryRun, uids, revision: game.objects.revision };
  },
});

export const editingTools: Tool[] = [list, place, update, remove, applyAll];
