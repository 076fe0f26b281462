import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Json, ROOT } from '../support/world.ts';

interface Released {
  tools: Record<string, { takes: string[]; gives: string[] }>;
  gestures: Record<string, { results: Json[]; seen: string[] }>;
}

/** What GABS 2.1 offered, and what the conformance game saw when that release played `gestures.ts` on it. */
export const released = (type: string): Released =>
  JSON.parse(readFileSync(join(ROOT, `test/compat/played/${type}.json`), 'utf8'));
