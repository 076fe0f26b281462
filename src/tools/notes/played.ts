import { GabsError } from '../../base/errors.ts';
import { gameFolder } from '../../config/paths.ts';
import { readLastLaunch } from '../../launch/claim/last-launch.ts';
import type { Session } from '../../session/session.ts';
import { HELD_CALLS } from '../../trace/trace.ts';
import { findTrace, tracesFolder } from '../../trace/trace-folders.ts';
import type { CallRecord } from '../../trace/trace-format.ts';
import { TraceReader } from '../../trace/trace-reader.ts';

/** A process that has not dealt with the launch, such as a later `gabs call`, finds its trace on the disk. */
function readerOf({ recorder, firstUsedAt, home, host, id }: Session): TraceReader | undefined {
  if (firstUsedAt) return recorder.trace.reader();
  const launchId = readLastLaunch(home)?.launchId;
  const folder = launchId && findTrace(tracesFolder(gameFolder(host.config.dir, id)), launchId);
  return folder ? new TraceReader(folder) : undefined;
}

const tooMuch = (what: string): GabsError =>
  new GabsError('too_large', `${what}, so it cannot be replayed. Restart the game and play less.`);

/** Every caller's calls, or nothing if the files do not hold them all. */
function fromFiles(reader: TraceReader): CallRecord[] | undefined {
  const calls: CallRecord[] = [];
  for (const { record } of reader.read()) {
    if (reader.isMissingStart) return undefined;
    if (record.type !== 'call' || !record.step) continue;
    if (calls.push({ ...record, result: undefined, arguments: undefined }) > HELD_CALLS)
      throw tooMuch(`This launch has had more than ${HELD_CALLS} calls`);
  }
  return calls;
}

/** The calls of the current or last launch that can be repeated. Without a whole trace, those of this process. */
export function playedCalls(session: Session): CallRecord[] {
  const { trace } = session.recorder;
  const reader = readerOf(session);
  const stored = reader && fromFiles(reader);
  if (!stored && (trace.forgottenCalls > 0 || (reader && !session.recorder.isLaunchedHere)))
    throw tooMuch('The first calls of this launch are no longer on record');

  const calls = stored ?? trace.recentCalls().filter(({ step }) => step);
  if (calls.some(({ cut }) => cut?.includes('step')))
    throw tooMuch("A call's arguments were too long to keep");
  return calls;
}
