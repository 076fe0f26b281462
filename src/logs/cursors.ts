import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod';
import type { LogFile, Positions } from './log-file.ts';
import { positionsSchema, readAdvisory, writeAdvisory } from './record.ts';

// A cursor is one number: the offset, and a tag for the launch and for the text before the offset.
// For several logs it is the sum of the offsets, and a file in the game's folder keeps the parts.

const TAGS = 50_000;
const KEPT_CURSORS = 200;

const keptSchema = z.array(
  z.object({ cursor: z.number(), launchId: z.string(), positions: positionsSchema }),
);

/** The logs that a cursor runs through. */
export interface CursorScope {
  folder: string;
  launchId: string;
  files: LogFile[];
}

const keptPath = (folder: string): string => join(folder, 'log-cursors.json');

function numberOf(launchId: string, positions: Positions): number {
  const parts = Object.values(positions);
  const total = parts.reduce((sum, { offset }) => sum + offset, 0);
  const digest = createHash('sha1')
    .update(`${launchId} ${parts.map(({ check }) => check)}`)
    .digest();
  return total === 0 ? 0 : total * TAGS + (digest.readUInt32LE() % TAGS);
}

export function toCursor({ folder, launchId }: CursorScope, positions: Positions): number {
  const cursor = numberOf(launchId, positions);
  if (cursor === 0 || Object.keys(positions).length === 1) return cursor;

  const kept = readAdvisory(keptPath(folder), keptSchema) ?? [];
  if (!kept.some((entry) => entry.cursor === cursor))
    writeAdvisory(keptPath(folder), [...kept.slice(1 - KEPT_CURSORS), { cursor, launchId, positions }]);
  return cursor;
}

/** Nothing if the cursor is from another launch, or its one log has been rewritten since. */
export function fromCursor({ folder, launchId, files }: CursorScope, cursor: number): Positions | undefined {
  if (cursor === 0) return {};

  const offset = Math.floor(cursor / TAGS);
  for (const file of files.filter(({ first, end }) => first <= offset && offset <= end)) {
    const positions = { [file.path]: file.position(offset) };
    if (numberOf(launchId, positions) === cursor) return positions;
  }
  return readAdvisory(keptPath(folder), keptSchema)?.find(
    (entry) => entry.cursor === cursor && entry.launchId === launchId,
  )?.positions;
}
