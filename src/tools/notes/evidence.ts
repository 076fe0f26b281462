import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Evidence, PlaytestNotes } from '../../calls/playtest-notes.ts';
import { readLastLaunch } from '../../launch/claim/last-launch.ts';
import { outputTail } from '../../logs/files.ts';
import { readerOf, tracedCalls } from '../../replay/played.ts';
import { describeExit } from '../../session/run.ts';
import type { Session } from '../../session/session.ts';
import type { CallRecord } from '../../trace/trace-format.ts';

const LEAD_UP_CALLS = 10;
const TAIL_BYTES = 3000;
const MAX_PICTURES = 200;
const PICTURES_FOLDER = 'report-pictures';

/** Copies pictures to beside the reports, since a trace does not last. Returns their paths from there. */
export function keepPictures(session: Session, notes: PlaytestNotes, names: string[]): string[] {
  return names.flatMap((name) => {
    const path = `${PICTURES_FOLDER}/${name}`;
    if (notes.pictures.has(path)) return path;
    try {
      const bytes = notes.pictures.size < MAX_PICTURES && readerOf(session)?.picture(name);
      if (!bytes) return [];
      mkdirSync(join(session.home.folder, PICTURES_FOLDER), { recursive: true, mode: 0o700 });
      writeFileSync(join(session.home.folder, path), bytes);
      notes.pictures.add(path);
      return path;
    } catch {
      // A full disk costs the picture, and not the finding.
      return [];
    }
  });
}

/** What a report shows under a finding: the last picture, and for a bug the calls before it and any crash. */
export function gatherEvidence(session: Session, notes: PlaytestNotes, isBug: boolean): Evidence {
  const leadUp: CallRecord[] = [];
  let latest: string[] = [];
  for (const call of tracedCalls(readerOf(session))) {
    latest = call.pictures ?? latest;
    if (call.step && leadUp.push(call) > LEAD_UP_CALLS) leadUp.shift();
  }
  const [picture] = keepPictures(session, notes, latest.slice(-1));
  if (!isBug) return { picture, leadUp: [] };

  const exit = session.run ? undefined : readLastLaunch(session.home)?.exit;
  const crash =
    exit && !exit.requested
      ? { how: describeExit(exit), output: outputTail(session.home.folder, TAIL_BYTES) }
      : undefined;
  return { picture, leadUp, crash };
}
