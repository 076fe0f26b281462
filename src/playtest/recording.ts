// A person plays in the game's window, and what they did becomes a scenario.

import { randomInt } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { fitPicture } from '../bridge/play/pictures/picture.ts';
import type { Agent } from '../calls/agent.ts';
import { callsOf, stopOrKill, whyNotReady } from '../calls/lifecycle-client.ts';
import { captureScreen } from '../calls/screen.ts';
import type { ConfigStore } from '../config/store.ts';
import { replayFolder } from '../launch/saves/replay-folder.ts';
import { type Divergence, firstDivergence, type Mark, marksOf } from '../replay/fingerprints.ts';
import { historyAsTest, historyToPlace } from '../replay/history.ts';
import { LAST_PICTURE, readJournal } from '../replay/journal.ts';
import { assertSavesKept, type LaunchRecord, readRecord } from '../replay/launch-record.ts';
import { type ScenarioFile, writeScenario } from '../replay/scenario-file.ts';
import type { Session } from '../session/session.ts';
import { type SessionOptions, Sessions } from '../session/sessions.ts';
import { createAgent } from '../tools/registry.ts';
import { runAttempt } from './attempt.ts';
import { freeCopy } from './filming.ts';
import type { Failure } from './results.ts';
import { baselinePath, matchSnapshot } from './snapshot.ts';
import { loadSuite } from './suite.ts';
import { endIfAbandoned } from './watchdog/watch.ts';

const SNAPSHOT = 'end';
const FREEZE_SECONDS = 5;
const GREATEST_SEED = 1_000_000;

export interface RecordOptions {
  config: ConfigStore;
  sessionOptions: SessionOptions;
  file: string;
  checkpoint?: string;
  /** Ends the play. */
  signal: AbortSignal;
  /** Gives up what follows it too. */
  hurry: AbortSignal;
  onPlaying(): void;
}

export interface Recording extends ScenarioFile {
  frames: number;
  /** The game crashed or hung, so the scenario has no snapshot, and fails until that is fixed. */
  crashed: boolean;
  /** Whether a replay of it came out the same. Nothing if none was made, and `unchecked` then says why. */
  same?: boolean;
  unchecked?: string;
  diverged?: Divergence;
  /** How that replay failed. */
  failure?: Failure;
}

async function start(
  agent: Agent,
  session: Session,
  { config, sessionOptions, checkpoint, signal }: RecordOptions,
): Promise<void> {
  const { dataDir } = new Sessions(config, sessionOptions).of(session.id).home;
  const seed = session.game().bridge?.seed ?? randomInt(GREATEST_SEED);
  const place = checkpoint
    ? { checkpoint }
    : { seed, ...(existsSync(dataDir) ? { fixture: dataDir } : { fresh: true }) };
  const { error, seen } = await agent.invoke(
    'games_start',
    { gameId: session.id, frozen: false, ...place },
    { signal },
  );
  const problem = error ?? whyNotReady(seen as JsonObject);
  if (problem) throw problem;
  // Nobody should play for an hour to learn that it cannot be kept.
  assertSavesKept(readRecord(session));
}

/** What was played, and the picture that it ended on, if there is one. */
async function play(
  agent: Agent,
  session: Session,
  { signal, hurry }: RecordOptions,
): Promise<{ record: LaunchRecord; png?: Buffer }> {
  while (session.run && !signal.aborted) await session.changed.next(signal).catch(() => {});

  const freeze = { gameId: session.id, tool: 'time/freeze', timeout: FREEZE_SECONDS };
  const { error } = session.run ? await agent.invoke('games_call_tool', freeze, { signal: hurry }) : {};
  const png = session.run && !error ? await captureScreen(agent, session, hurry) : undefined;
  await session.observe(hurry);
  const record = readRecord(session);
  if (error && session.run) return { record: { ...record, ending: { ...record.ending, how: 'crashed' } } };

  const last = join(record.folder, LAST_PICTURE);
  if (record.ending.how !== 'closed' || !existsSync(last)) return { record, png };
  return { record, png: Buffer.from((await fitPicture(readFileSync(last))).image, 'base64') };
}

async function check(
  written: Recording,
  marks: Mark[],
  session: Session,
  options: RecordOptions,
): Promise<Recording> {
  const { config, file, hurry } = options;
  const { scenarios, problems } = await loadSuite([file], { tags: [] }, config);
  if (!scenarios[0]) return { ...written, unchecked: problems[0]?.message };

  const { failure } = await runAttempt(scenarios[0], {
    config,
    sessionOptions: session.host.options,
    // A game that quit by itself left no picture, so the replay's is the first.
    updateSnapshots: !existsSync(baselinePath(file, SNAPSHOT)),
    ...{ reuse: false, keepImages: false, signal: hurry, hurry },
  });
  if (hurry.aborted) return { ...written, unchecked: 'The replay was interrupted.' };

  const lines = readJournal(replayFolder(session.home));
  if (lines.some(({ outside, event }) => outside && event && 'down' in event && event.down))
    return { ...written, unchecked: 'Something was pressed in its window meanwhile. Run gabs test on it.' };

  const diverged = firstDivergence(marks, marksOf(lines, new Map()));
  // An error in the game's scripts fails the scenario, and is no difference.
  const hasSameEnd = written.crashed ? failure !== undefined : !failure || failure.code === 'game_error';
  return { ...written, same: hasSameEnd && !diverged, diverged, failure };
}

export async function recordPlay(gameId: string, options: RecordOptions): Promise<Recording> {
  const { config, sessionOptions, file, hurry } = options;
  const worker = freeCopy(config, gameId, sessionOptions);
  const sessions = new Sessions(config, {
    ...sessionOptions,
    worker,
    trace: true,
    ownGamesOnly: true,
    showing: { gameId },
  });
  const session = sessions.of(gameId);
  if (sessions.mayBeRunning(gameId))
    throw new GabsError(
      'external_instance_detected',
      `Game "${gameId}" is running. Stop it with "gabs games stop ${gameId}".`,
    );
  const agent = createAgent(sessions, { name: 'recording', startWait: 'full', uncapped: true });
  const dismissWatchdog = endIfAbandoned(session, []);

  let written: Recording;
  let marks: Mark[];
  try {
    await start(agent, session, options);
    options.onPlaying();
    const { record, png } = await play(agent, session, options);
    const crashed = record.ending.how === 'crashed';
    const history = record.ending.how === 'quit' ? historyToPlace(record) : historyAsTest(record, true);
    const steps = [...history.steps, ...(crashed ? [] : [{ tool: 'screen/capture', snapshot: SNAPSHOT }])];
    const scenario = await writeScenario(session, file, basename(file, extname(file)), steps);
    if (png) await matchSnapshot(png, baselinePath(file, SNAPSHOT), { update: true });
    written = { ...scenario, frames: history.frame, crashed };
    marks = history.marks;
  } finally {
    if (session.run?.launchedHere) await stopOrKill(gameId, callsOf(agent, gameId), { signal: hurry });
    await sessions.leave(hurry);
    dismissWatchdog();
  }
  return check(written, marks, session, options);
}
