// Runs the steps of a replay or a checkpoint in a game that has just started.

import { hasCode } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { maskText } from '../base/secrets.ts';
import { Agent } from '../calls/agent.ts';
import type { Context } from '../calls/tool.ts';
import { span } from '../calls/view/ranges.ts';
import { replayFolder } from '../launch/saves/replay-folder.ts';
import type { Session } from '../session/session.ts';
import { StepRunner } from '../steps/engine.ts';
import type { Step } from '../steps/grammar.ts';
import { type Divergence, firstDivergence, type Mark, marksOf } from './fingerprints.ts';
import { readJournal } from './journal.ts';

/** As the trace names the caller. */
export const REPLAY_CALLER = 'replay';
const STEP_MS = 50_000;

export interface Playback {
  steps: Step[];
  /** The values of `${env.NAME}`. */
  env: JsonObject;
  /** Of the first time, if they were kept. */
  marks?: Mark[];
}

export interface Replayed {
  /** Nothing in a game that keeps no count. */
  frame?: number;
  diverged?: Divergence;
  /** The step, counted from 1, that could no longer be made. */
  stopped?: { step?: number; tool?: string; message: string };
}

/** Nobody reads what an input changed, and finding that out takes time. */
function unseen(step: Step): Step {
  const isRead = step.expect || step.save || !/^(input\/|time\/step$)/.test(step.tool ?? '');
  return isRead ? step : { ...step, arguments: { ...step.arguments, look: 'none' } };
}

function divergenceOf(
  session: Session,
  marks: Mark[],
  stepOfCall: Map<string, number>,
): Divergence | undefined {
  const lines = readJournal(replayFolder(session.home));
  // A call may make several requests, and its last one counts.
  const lastLines = new Map(lines.map(({ end }, line) => [stepOfCall.get(end ?? ''), line]));
  lastLines.delete(undefined);
  const ends = new Map([...lastLines].map(([step, line]) => [line, step as number]));
  return firstDivergence(marks, marksOf(lines, ends));
}

export async function playBack(
  session: Session,
  { steps, env, marks }: Playback,
  context: Context,
): Promise<Replayed> {
  const { sessions, findTool, kept, held, allow, signal, view } = context;
  // Its own view keeps the steps' results, events and errors from counting as shown to the caller.
  const agent = new Agent(sessions, findTool, {
    name: REPLAY_CALLER,
    kept,
    uncapped: true,
    startWait: 'full',
  });
  const runner = new StepRunner({ ...agent.request, held, allow }, session.id, env);
  const stepOfCall = new Map<string, number>();
  let stopped: Replayed['stopped'];

  for (const [index, step] of steps.entries()) {
    allow(STEP_MS);
    const { result, error, settle } = await runner.run(unseen(step), signal);
    settle(true);
    signal.throwIfAborted();
    if ('callId' in result) stepOfCall.set(String(result.callId), index);

    // A call that failed the first time may well have been mended since.
    const mayDiffer = (step.error || step.mayFail) && hasCode(error, 'game_error', 'expectation_failed');
    if (!error || mayDiffer) continue;
    const tool = step.tool ?? 'games_wait';
    const message = `The replay ended at step ${index + 1} of ${steps.length}, ${tool}. ${error.message}`;
    stopped = { step: index + 1, tool, message: maskText(message) };
    break;
  }

  view.showEvents(session.id, 'attached', span(0, session.events.last));
  const frame = session.recorder.frame();
  const diverged = marks && frame !== undefined ? divergenceOf(session, marks, stepOfCall) : undefined;
  return { frame, diverged, stopped };
}
