import * as z from 'zod';
import { parseInput } from '../base/arguments/parse.ts';
import { isObject } from '../base/json.ts';

const rectangle = z.strictObject({
  x: z.int().min(0),
  y: z.int().min(0),
  width: z.int().min(1),
  height: z.int().min(1),
});

export const snapshotSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[^\p{Cc}<>:"/\\|?*]{1,100}$/u, 'It names a file, so it cannot hold any of < > : " / \\ | ? *')
    .describe('The baseline is <file>-snapshots/<name>.png.'),
  maxDiffRatio: z
    .number()
    .min(0)
    .lt(1)
    .optional()
    .describe('The share of pixels that may differ. Default 0.'),
  mask: z.array(rectangle).optional().describe('Rectangles that are not compared.'),
});

export type Rectangle = z.infer<typeof rectangle>;
export type Snapshot = z.infer<typeof snapshotSchema>;

/** A name, or `{name, maxDiffRatio?, mask?}`. */
export function readSnapshot(given: unknown): Snapshot {
  const snapshot = parseInput('A snapshot', snapshotSchema, isObject(given) ? given : { name: given });
  return { ...snapshot, name: snapshot.name.replace(/(?<=.)\.png$/i, '') };
}
