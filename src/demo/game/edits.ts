import { z } from 'zod';
import { Refusal } from '../refusal.ts';
import { boxSchema, type LevelObject, type Objects, shapeSchema } from './objects.ts';

export const placeSchema = shapeSchema.extend({
  w: boxSchema.shape.w.default(1),
  h: boxSchema.shape.h.default(1),
});

export const addressSchema = z.strictObject({
  uid: z.int().optional().describe('Stays the same until the next level/load'),
  index: z.int().min(0).optional().describe('Position in the unfiltered list; shifts after a delete'),
});

export const updateSchema = addressSchema.extend(boxSchema.partial().shape);

export const editSchema = z.discriminatedUnion('op', [
  placeSchema.extend({ op: z.literal('place') }),
  updateSchema.extend({ op: z.literal('update') }),
  addressSchema.extend({ op: z.literal('delete') }),
]);

export type Edit = z.infer<typeof editSchema>;

export function applyEdit(objects: Objects, edit: Edit): LevelObject {
  if (edit.op === 'delete') return objects.delete(edit);

  if (edit.op === 'place') {
    const { op: _, ...shape } = edit;
    return objects.place(shape);
  }

  const { op: _, uid, index, ...change } = edit;
  if (Object.keys(change).length === 0) {
    throw new Refusal('badParams', 'The update changes nothing. Give at least one of x, y, w and h.');
  }
  return objects.update({ uid, index }, change);
}
