import { randomBytes } from 'node:crypto';
import { parseInput } from '../base/arguments/parse.ts';
import { asCancelled, GabsError, hasCode, toGabsError } from '../base/errors.ts';
import { assertNesting, type JsonObject } from '../base/json.ts';
import { log } from '../base/log.ts';
import { Deadline } from '../base/waiting.ts';
import type { Session } from '../session/session.ts';
import { now } from '../trace/trace.ts';
import { useGame } from './choose-game.ts';
import { describeHang } from './hang.ts';
import { recordCall, recordWhileRunning } from './record.ts';
import { present, type Reply } from './reply/reply.ts';
import { failureOutput, prepareShaping, shapeFailure } from './reply/shaping.ts';
import type { PendingResult, StepVerdict, Tool } from './tool.ts';
import {
  type Context,
  type InvokeOptions,
  msOf,
  type Request,
  type ShapedResult,
  type Shaping,
} from './tool.ts';

/** Several clients give a tool 60 s. */
const DEADLINE_MS = 50_000;
/** Around a wait that the caller asked for, there is still connecting and answering to do. */
const MARGIN_MS = 10_000;

const PROCESS_ID = randomBytes(4).toString('hex');
let calls = 0;

/** The one way into the tools, for MCP, the command line and the library alike. It never throws. */
export async function dispatch(
  request: Request,
  name: string,
  args: JsonObject,
  shaping?: Shaping,
): Promise<Reply> {
  return present(await invoke(request, name, args, { shaping }), request);
}

/** Validates, runs and shapes one call. Steps come in here, since their results are presented together. */
export async function invoke(
  request: Request,
  name: string,
  given: JsonObject,
  options: InvokeOptions = {},
): Promise<PendingResult> {
  const startedAt = now();
  const callId = `${PROCESS_ID}-${++calls}`;
  const own = request.findTool(name);
  const tool = own ?? (request.findTool('games_call_tool') as Tool);
  const view = request.view.branch();
  const parent = options.signal ?? request.signal;
  const expired = (): GabsError =>
    new GabsError(
      'call_timed_out',
      `${name} did not finish in time. Give it, or its steps, a longer "timeout".`,
      { mayHaveRun: true },
    );
  const deadline = new Deadline(msOf(options.timeout) ?? DEADLINE_MS, [parent], expired);
  let session: Session | undefined;
  const begun = { request, callId, name, given, options, startedAt };
  const stopRecording = recordWhileRunning(begun, () => session);

  const context: Context = {
    ...request,
    signal: deadline.signal,
    passive: options.passive ?? false,
    callId,
    view,
    allow(ms) {
      deadline.allow(ms + MARGIN_MS);
      request.allow?.(ms);
    },
    bind(bound) {
      session ??= bound;
    },
    invoke: (inner, args, innerOptions) =>
      invoke(context, inner, args, { passive: options.passive, ...innerOptions }),
  };

  const pending = (result: ShapedResult): PendingResult => {
    if (session && !hasCode(result.error, 'blocked_by_active_runtime_owner', 'game_not_running'))
      useGame(session, view);
    const call = { ...begun, endedAt: now() };
    const made: PendingResult = {
      ...result,
      callId,
      session,
      view,
      settle: (shown: boolean) => view.settle(shown),
      record: (verdict: StepVerdict) => recordCall(call, made, verdict),
    };
    if (!options.isStep) recordCall(call, made);
    return made;
  };

  try {
    deadline.signal.throwIfAborted();
    for (const value of Object.values(given)) assertNesting(value, 'An argument');

    const args = parseInput(tool.name, tool.input, own ? given : { tool: name, arguments: given });
    const shaping = { ...(tool.shaped && (args as Shaping)), ...options.shaping };
    const shape = await prepareShaping(shaping, context);
    const output = await tool
      .run(args, context)
      .catch((thrown: unknown) => describeHang(thrown, session, shaping, context));
    return pending(shape(output, session, [tool.name, given]));
  } catch (thrown) {
    const error = parent.aborted ? asCancelled(thrown) : toGabsError(thrown);
    if (error.code === 'internal_error') log.error({ err: thrown, tool: name }, 'a tool failed');

    return pending(shapeFailure(failureOutput(error)));
  } finally {
    deadline.dispose();
    stopRecording();
  }
}
