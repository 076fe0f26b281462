// The arguments that several tools share.

import * as z from 'zod';
import type { Surface } from '../player.ts';

export const USUAL_FRAMES = 6;
/** What a plan's frame stands for in a window, which has none. */
export const WINDOW_FRAME_MS = 20;
const USUAL_MS = 100;
const MOST_WATCHES = 16;

const ENGINE_ONLY = ['frames', 'ref', 'path', 'within', 'watch', 'film', 'until', 'overlay', 'recorded'];
const WINDOW_ONLY = ['ms', 'window'];

/** Only optional arguments are left out, so the type still holds. */
export function shapeFor<Shape extends z.ZodRawShape>(
  { isWindow }: Surface,
  shape: Shape,
  alsoEngineOnly: string[] = [],
): z.ZodObject<Shape> {
  const unused = isWindow ? [...ENGINE_ONLY, ...alsoEngineOnly] : WINDOW_ONLY;
  return z.strictObject(
    Object.fromEntries(Object.entries(shape).filter(([name]) => !unused.includes(name))) as Shape,
  );
}

const pixel = z.number().min(0);
export const x = pixel.describe('Pixels from the left of the picture.');
export const y = pixel.describe('Pixels from its top.');
export const code = z.string().min(1).max(100_000);
export const window = z
  .number()
  .optional()
  .describe("An id from window/list. Default: the game's main window.");
export const state = z.enum(['down', 'up']).optional().describe('Only press, or only release.');

export const target = {
  ref: z.string().min(1).max(20).optional().describe('A ref from screen/look.'),
  text: z.string().min(1).max(200).optional().describe('A text on the screen.'),
  path: z.string().min(1).max(1000).optional().describe("A node's path, in an engine that has them."),
  x: x.optional(),
  y: y.optional(),
};

export const within = z
  .int()
  .min(0)
  .max(3600)
  .optional()
  .describe('Frames to wait for the target to become clickable. Default: 120, and none in a frozen game.');

export const length = {
  frames: z
    .int()
    .min(1)
    .max(3600)
    .optional()
    .meta({ description: 'How long it lasts. A frozen game advances by that.', default: USUAL_FRAMES }),
  ms: z
    .number()
    .min(0)
    .max(60_000)
    .optional()
    .meta({ description: 'How long it is held.', default: USUAL_MS }),
};

export const lengthOf = ({ isWindow }: Surface, args: { frames?: number; ms?: number }): number =>
  isWindow ? (args.ms ?? USUAL_MS) / WINDOW_FRAME_MS : (args.frames ?? USUAL_FRAMES);

export type LookMode = 'changes' | 'all' | 'picture' | 'none';

export const lookFor = ({ isWindow }: Surface): z.ZodOptional<z.ZodType<LookMode>> =>
  isWindow
    ? z.enum(['picture', 'none']).optional().describe('With `picture`, the result has one.')
    : z.enum(['changes', 'all', 'picture', 'none']).optional().meta({
        description: 'What to see afterwards: what changed, a whole look, or a picture.',
        default: 'changes',
      });

export const measuring = {
  watch: z
    .record(z.string().min(1).max(60), code)
    .refine((watches) => Object.keys(watches).length <= MOST_WATCHES, `Give at most ${MOST_WATCHES}`)
    .optional()
    .describe('Code by name, as for script/eval. It runs after every frame.'),
  film: z.int().min(1).max(16).optional().describe('Gives one image of so many of these frames.'),
};
