// What is needed to play the latest launch again, apart from its trace. The next launch replaces it all.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { messageOf } from '../../base/errors.ts';
import { remove } from '../../base/remove.ts';
import { readAdvisory, writeAdvisory } from '../../logs/record.ts';
import type { GameHome } from '../game-home.ts';
import { statOrNothing } from '../plan/programs.ts';
import { copySave, isSave, type NotSaves } from './copy.ts';

const MOST_BYTES = 32 * 1024 * 1024;
const MOST_FILES = 2000;

export const JOURNAL_FILE = 'journal.jsonl';
export const SAVES_FOLDER = 'saves';
const FRAME_FILE = 'frame';
const BEGINNING_FILE = 'beginning.json';

const beginningSchema = z.object({
  launchId: z.string(),
  /** Only where the engine keeps a journal. */
  seed: z.number().optional(),
  scene: z.string().optional(),
  isReplay: z.boolean().optional(),
  /** Why there is no copy of the saves. */
  savesProblem: z.string().optional(),
});

export type Beginning = z.infer<typeof beginningSchema>;

export const replayFolder = ({ folder }: Pick<GameHome, 'folder'>): string => join(folder, '.replay');

/** By their paths within the folder. A link to a folder is GABS's own, or leads out of the saves. */
function listSaves(dataDir: string, notSaves: NotSaves): string[] {
  const paths: string[] = [];
  let [bytes, count] = [0, 0];
  const list = (folder: string): void => {
    for (const entry of readdirSync(join(dataDir, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (!isSave(path, notSaves)) continue;
      const stats = statOrNothing(join(dataDir, path));
      bytes += stats?.isFile() ? stats.size : 0;
      if (++count > MOST_FILES || bytes > MOST_BYTES)
        throw new Error(`they are more than ${MOST_BYTES / 1024 / 1024} MiB or ${MOST_FILES} files`);
      if (entry.isDirectory()) list(path);
      else if (stats?.isFile()) paths.push(path);
    }
  };
  list('');
  return paths;
}

/** Before a launch. Without `beginning` it keeps no record. */
export async function beginRecord(
  folder: string,
  dataDir: string,
  notSaves: NotSaves,
  beginning: Beginning | undefined,
): Promise<void> {
  remove(folder);
  if (!beginning) return;
  mkdirSync(folder, { recursive: true, mode: 0o700 });

  let savesProblem: string | undefined;
  try {
    for (const path of listSaves(dataDir, notSaves)) {
      const copy = join(folder, SAVES_FOLDER, path);
      mkdirSync(dirname(copy), { recursive: true });
      await copySave(join(dataDir, path), copy);
    }
  } catch (error) {
    savesProblem = messageOf(error);
    remove(join(folder, SAVES_FOLDER));
  }
  if (beginning.seed !== undefined) {
    writeFileSync(join(folder, JOURNAL_FILE), '');
    writeFileSync(join(folder, FRAME_FILE), '0');
  }
  writeAdvisory(join(folder, BEGINNING_FILE), { ...beginning, savesProblem });
}

export const readBeginning = (folder: string): Beginning | undefined =>
  readAdvisory(join(folder, BEGINNING_FILE), beginningSchema);

/** How many frames have run, also in a game that has crashed. Nothing if it keeps no journal. */
export function readFrame(folder: string): number | undefined {
  const path = join(folder, FRAME_FILE);
  return statOrNothing(path) && Number(readFileSync(path, 'utf8'));
}
