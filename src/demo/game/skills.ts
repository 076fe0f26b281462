import { z } from 'zod';
import { SAFE_FALL, type Walker } from './walkers.ts';

export const skillSchema = z.enum(['builder', 'digger', 'glider', 'blocker']);

/** JSON has no Infinity, and `null` would read as "none". */
export const countSchema = z.union([z.int().min(0).max(999), z.literal('unlimited')]);

export type Skill = z.infer<typeof skillSchema>;
export type Count = z.infer<typeof countSchema>;

/** Each skill sets its own fields on the walker, which is how a caller can tell that it took. */
export const SKILLS: Record<Skill, { does: string; sets: Partial<Walker> }> = {
  builder: { does: 'bridges the next gaps it meets, 12 cells in all', sets: { planks: 12 } },
  digger: {
    does: 'tunnels through the next terrain walls, 12 cells in all, never steel',
    sets: { digs: 12 },
  },
  glider: { does: `survives falls of more than ${SAFE_FALL} rows`, sets: { glider: true } },
  blocker: { does: 'stands still for good and turns the others round', sets: { blocking: true } },
};

export function hasSkill(walker: Walker, skill: Skill): boolean {
  return Object.entries(SKILLS[skill].sets).every(
    ([field, value]) => walker[field as keyof Walker] === value,
  );
}
