import { GabsError } from '../base/errors.ts';
import { isObject } from '../base/json.ts';
import { gameFolder } from '../config/paths.ts';
import { readLastLaunch } from '../launch/claim/last-launch.ts';
import type { Session } from '../session/session.ts';
import { findTrace, tracesFolder } from '../trace/trace-folders.ts';
import type { CallRecord } from '../trace/trace-format.ts';
import { TraceReader } from '../trace/trace-reader.ts';

const MAX_CALLS = 100_000;

/** A process that has not dealt with the launch, such as a later `gabs call`, finds its trace on the disk. */
export function readerOf({ recorder, firstUsedAt, home, host, id }: Session): TraceReader | undefined {
  if (firstUsedAt) return recorder.trace.reader();
  const launchId = readLastLaunch(home)?.launchId;
  const folder = launchId && findTrace(tracesFolder(gameFolder(host.config.dir, id)), launchId);
  return folder ? new TraceReader(folder) : undefined;
}

const tooMuch = (what: string): GabsError =>
  new GabsError('too_large', `${what}, so it cannot be replayed. Restart the game and play less.`);

/** Every caller's calls in the trace of the current or last launch, oldest first. */
export function* tracedCalls(reader: TraceReader | undefined): Generator<CallRecord> {
  for (const { record } of reader?.read() ?? []) if (record.type === 'call') yield record;
}

/** The calls of the current or last launch that can be repeated. */
export function playedCalls(session: Session): CallRecord[] {
  const reader = readerOf(session);
  if (!reader && readLastLaunch(session.home))
    throw new GabsError(
      'unsupported',
      'Going back and exporting need the trace, and this launch has no whole one. Remove "trace": false from the config or free some disk space, and restart the game.',
    );

  const calls: CallRecord[] = [];
  for (const { result, arguments: _arguments, ...call } of tracedCalls(reader)) {
    if (reader?.isMissingStart) throw tooMuch('The first calls of this launch are no longer on record');
    if (call.cut?.includes('step')) throw tooMuch("A call's arguments were too long to keep");
    if (call.step)
      calls.push({ ...call, result: isObject(result) ? { matched: result.matched } : undefined });
    if (calls.length > MAX_CALLS) throw tooMuch(`This launch has had more than ${MAX_CALLS} calls`);
  }
  return calls;
}
