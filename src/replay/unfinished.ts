// A replay that an edit has broken must not cost the play that it was to repeat. So that play's record is set
// aside until a replay has got through, or until somebody plays on from where one stopped.

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { parseExactJson, toExactJson } from '../base/json.ts';
import { remove } from '../base/remove.ts';
import { readBeginning, readFrame, replayFolder } from '../launch/saves/replay-folder.ts';
import { readAdvisory, writeAdvisory } from '../logs/record.ts';
import type { Session } from '../session/session.ts';
import { readJournal } from './journal.ts';
import { beginningOf, type LaunchRecord } from './launch-record.ts';

const REST_FILE = 'rest.json';
const REACHED_FILE = 'reached.json';

/** `exact` is the calls and the ending, as JSON whose large numbers stay whole. */
const restSchema = z.object({ exact: z.string() });
const reachedSchema = z.object({ launchId: z.string(), frame: z.number() });

const folderOf = ({ home }: Session): string => `${replayFolder(home)}-unfinished`;

export function setAside(session: Session, record: LaunchRecord): LaunchRecord {
  const folder = folderOf(session);
  if (record.folder === folder) return record;
  remove(folder);
  cpSync(record.folder, folder, { recursive: true, preserveTimestamps: true });
  writeAdvisory(join(folder, REST_FILE), {
    exact: toExactJson({ calls: record.calls, ending: record.ending }),
  });
  return { ...record, folder };
}

export function noteOutcome(session: Session, isFinished: boolean): void {
  const folder = folderOf(session);
  const reached = { launchId: beginningOf(session)?.launchId, frame: readFrame(replayFolder(session.home)) };
  if (isFinished) remove(folder);
  else writeAdvisory(join(folder, REACHED_FILE), reached);
}

export function readUnfinished(session: Session): LaunchRecord | undefined {
  const [folder, latest] = [folderOf(session), replayFolder(session.home)];
  const { isReplay, launchId } = readBeginning(latest) ?? {};
  const rest = isReplay ? readAdvisory(join(folder, REST_FILE), restSchema) : undefined;
  const beginning = rest && readBeginning(folder);
  if (!rest || !beginning) return undefined;

  const reached = readAdvisory(join(folder, REACHED_FILE), reachedSchema);
  if ((readFrame(latest) ?? 0) > (reached && reached.launchId === launchId ? reached.frame : 0))
    return undefined;
  const { calls, ending } = parseExactJson(rest.exact) as unknown as LaunchRecord;
  return { folder, beginning, lines: readJournal(folder), calls, ending };
}
