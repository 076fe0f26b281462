import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { GabsError } from '../base/errors.ts';
import { baselinePath, matchSnapshot, type SnapshotOptions } from '../playtest/snapshot.ts';
import { readSnapshot } from '../steps/snapshot-input.ts';
import { LibraryGame } from './game.ts';

/** Why each baseline that this run wrote unasked fails, which a retry must not turn into a match. */
const unreviewed = new Map<string, string>();

/** A mismatch leaves the three pictures in `test-results`, and in the trace if it was a game that was compared. */
export async function matchPicture(
  received: unknown,
  testFile: string,
  name: string,
  { update, ...options }: SnapshotOptions,
): Promise<{ pass: boolean; message: string }> {
  const game = received instanceof LibraryGame ? received : undefined;
  const image = game ? await game.screenshot() : received;
  if (!(image instanceof Uint8Array))
    throw new GabsError('invalid_argument', 'toMatchPicture takes a game, or a picture as a Buffer.');

  const checked = { ...readSnapshot({ name, ...options }), update };
  const path = baselinePath(testFile, name);
  const earlier = unreviewed.get(path);
  if (earlier) return { pass: false, message: earlier };

  const { status, message, pictures } = await matchSnapshot(Buffer.from(image), path, checked);
  if (status === 'missing') unreviewed.set(path, message);
  if (status === 'matches' || status === 'updated') return { pass: true, message };

  game?.noteFailure(message, { snapshot: name }, pictures);
  if (status === 'missing') return { pass: false, message };
  const folder = resolve('test-results', `${basename(testFile)}-pictures`);
  mkdirSync(folder, { recursive: true });
  for (const [kind, bytes] of Object.entries(pictures))
    if (bytes) writeFileSync(join(folder, `${basename(name)}-${kind}.png`), bytes);
  return { pass: false, message: `${message} The pictures are in ${folder}.` };
}
