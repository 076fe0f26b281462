// A checkpoint is a scenario file. Beside it lie its saves, and the prints of the play that made it.

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod';
import { GabsError } from '../base/errors.ts';
import { isObject, toExactJson } from '../base/json.ts';
import { maskText } from '../base/secrets.ts';
import { slug } from '../config/new-file.ts';
import { readYamlFile } from '../config/yaml-file.ts';
import { readAdvisory, writeAdvisory } from '../logs/record.ts';
import type { Session } from '../session/session.ts';
import { checkpointPath, isScenarioPath } from '../steps/checkpoint-files.ts';
import type { Mark } from './fingerprints.ts';
import { historyToPlace } from './history.ts';
import { assertSavesKept, readRecord } from './launch-record.ts';
import { type ScenarioFile, writeScenario } from './scenario-file.ts';

const FORMAT = 1;

const printsSchema = z.object({
  format: z.literal(FORMAT),
  /** Of the scenario that they belong to, apart from its name. */
  hash: z.string(),
  marks: z.array(
    z.object({
      at: z.string().optional(),
      frame: z.number(),
      print: z.record(z.string(), z.record(z.string(), z.unknown()).nullable()),
    }),
  ),
});

const printsPath = (file: string): string => `${file}-fingerprints.json`;

function contentOf(file: string): { name: unknown; hash: string } {
  const { value } = readYamlFile(file, 'invalid_argument');
  const { name, ...rest } = isObject(value) ? value : { name: undefined };
  return { name, hash: createHash('sha256').update(toExactJson(rest)).digest('hex') };
}

/** Nothing for a scenario that is no checkpoint, or has been edited. */
export function marksBeside(file: string): Mark[] | undefined {
  const stored = readAdvisory(printsPath(file), printsSchema);
  return stored && stored.hash === contentOf(file).hash ? stored.marks : undefined;
}

function assertName(title: string, path: string): void {
  if (!slug(title) || isScenarioPath(title) || maskText(title) !== title)
    throw new GabsError(
      'invalid_argument',
      'A checkpoint needs a name in "title", such as "boss". It is no file and no secret.',
    );
  const taken = existsSync(path) ? String(contentOf(path).name ?? title) : title;
  if (taken.toLowerCase() !== title.toLowerCase())
    throw new GabsError(
      'invalid_argument',
      `"${title}" would replace the checkpoint "${taken}", whose file has the same name. Choose another.`,
    );
}

/** Replaces one of the same name. */
export async function saveCheckpoint(
  session: Session,
  title = '',
): Promise<ScenarioFile & { frame: number }> {
  const path = checkpointPath(session.host.config.dir, session.id, title);
  assertName(title, path);
  const record = readRecord(session);
  assertSavesKept(record);
  const { steps, frame, marks } = historyToPlace(record);

  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // A scenario has at least one step.
  const played = steps.length > 0 ? steps : [{ tool: 'time/freeze' }];
  let hash = '';
  const file = await writeScenario(session, path, title, played, (draft) => {
    try {
      hash = contentOf(draft).hash;
    } catch {
      throw new GabsError(
        'too_large',
        `This launch has ${steps.length} steps, which is more than a scenario file holds. Save in the game, restart it, and make the checkpoint then.`,
      );
    }
  });
  writeAdvisory(printsPath(path), { format: FORMAT, hash, marks });
  return { ...file, frame };
}
