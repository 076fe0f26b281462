import { cutText } from '../base/cut-text.ts';
import { type GabsError, hasCode } from '../base/errors.ts';
import { isObject, type JsonObject, mapLeaves, nestsTooDeep, toJson } from '../base/json.ts';
import { maskText } from '../base/secrets.ts';
import { asStepText } from '../base/step-text.ts';
import type { Disposer } from '../base/waiting.ts';
import type { Session } from '../session/session.ts';
import { preview } from '../shape/cap.ts';
import { mapImages } from '../shape/find-images.ts';
import { now, type Trace, VALUE_CHARACTERS } from '../trace/trace.ts';
import type { CallRecord } from '../trace/trace-format.ts';
import type { InvokeOptions, Request, ShapedResult, StepVerdict, Tool } from './tool.ts';

const MESSAGE_CHARACTERS = 4000;
/** Masking comes before the cut, and needs the whole of a secret that lies across it. */
const SECRET_ROOM = 4096;
/** A call that ends sooner has only the one record. */
const RUNNING_MS = 300;

export interface MadeCall {
  request: Request;
  callId: string;
  name: string;
  given: JsonObject;
  options: InvokeOptions;
  startedAt: number;
  endedAt: number;
}

const cutMasked = (text: string, length: number): string =>
  cutText(maskText(text.slice(0, length + SECRET_ROOM)), length);

/** Whether a call reached the game, whatever came of it. */
function reachedGame({ error }: ShapedResult): boolean {
  return (
    !error ||
    hasCode(error, 'game_error') ||
    error.details.mayHaveRun === true ||
    error.details.atRunTime === true
  );
}

/** Until a call reaches the game, nothing has marked its secret as one. */
const mayHoldSecret = (given: JsonObject): boolean =>
  nestsTooDeep(given) || /"secret":"?true/i.test(toJson(given));

/** The game that a call is about without going to it, as a start or a status is. */
function gameMeant(
  { request: { sessions, view }, given }: Pick<MadeCall, 'request' | 'given'>,
  own?: Tool,
): Session | undefined {
  const takesGame = !own || 'gameId' in own.input.shape;
  if (given.gameId) return sessions.all().find(({ id }) => id === given.gameId);
  const usedAt = ({ id }: Session): number => view.of(id).usedAt ?? 0;
  return takesGame ? sessions.all().sort((a, b) => usedAt(b) - usedAt(a))[0] : undefined;
}

/** The step that would repeat a single call. */
function stepOf(tool: string, args: JsonObject): JsonObject {
  const literal = mapLeaves(args, (leaf) =>
    typeof leaf === 'string' ? asStepText(leaf) : leaf,
  ) as JsonObject;
  if (!tool.startsWith('games_')) return { tool, arguments: literal };

  const { gameId: _gameId, ...rest } = literal;
  if (tool === 'games_wait') return { wait: rest };
  if (tool !== 'games_call_tool') return { tool, arguments: rest };
  return {
    tool: rest.tool,
    arguments: rest.arguments,
    timeout: Number(rest.timeout) > 0 ? rest.timeout : undefined,
  };
}

/** The tool and the arguments as a person would name them. */
function shownCall(tool: string, given: JsonObject, session: Session): { tool: string; arguments: unknown } {
  const { gameId: _gameId, ...rest } = given;
  // Each step is recorded by itself, and one that has not run may hold a secret that is not yet known as one.
  if (tool === 'games_batch')
    return { tool, arguments: { steps: Array.isArray(given.steps) ? given.steps.length : 0 } };
  if (tool.startsWith('games_') && tool !== 'games_call_tool') return { tool, arguments: rest };

  const [name, args] = tool === 'games_call_tool' ? [String(given.tool), given.arguments] : [tool, given];
  return { tool: session.catalog.find(name)?.tool.name ?? name, arguments: args };
}

function failureOf({ failure, value }: ShapedResult, error: GabsError | undefined): CallRecord['failure'] {
  const code = error?.code ?? failure;
  if (code === undefined) return undefined;
  const said = isObject(value)
    ? [value.message, value.error].find((text) => typeof text === 'string')
    : undefined;
  return {
    code,
    message: cutMasked(error?.message ?? said ?? 'The game reported a failure.', MESSAGE_CHARACTERS),
    gabpCode: error?.details.gabpCode,
    expected: isObject(error?.details.expected) ? preview(error.details.expected) : undefined,
  };
}

/** A caller that asked for paths has none attached, and the trace wants them all the same. */
function picturesOf({ images, seen }: ShapedResult, { given, options }: MadeCall): Buffer[] {
  if (images?.length || (options.shaping?.images ?? given.images) !== 'path') return images ?? [];
  const found: Buffer[] = [];
  mapImages(seen, ({ bytes }) => void (bytes && found.push(bytes)));
  return found;
}

/** Tells the trace of a call that takes a while, until it is disposed of. A restart is told to both of its launches. */
export function recordWhileRunning(
  call: Omit<MadeCall, 'endedAt'>,
  bound: () => Session | undefined,
): Disposer {
  const { request, given, options, startedAt: at } = call;
  if (options.passive) return () => {};

  let told: Trace | undefined;
  const timer = setInterval(() => {
    const own = request.findTool(call.name);
    const session = bound() ?? gameMeant(call, own);
    if (!session?.run || session.recorder.trace === told) return;

    told = session.recorder.trace;
    const { tool, arguments: args } = shownCall(own?.name ?? call.name, given, session);
    // Only a game's tool knows which of its arguments are secret, and it may not have been asked yet.
    const named = own ? given.tool : call.name;
    const found = typeof named === 'string' ? session.catalog.find(named)?.tool : undefined;
    const isSafe = !mayHoldSecret(given) && (named === undefined || (found && !found.secrets));
    const shown = isSafe ? args : undefined;
    told.add({ type: 'running', at, caller: request.caller, tool, arguments: shown, pid: process.pid });
  }, RUNNING_MS).unref();
  return () => clearInterval(timer);
}

/** The one place where a call enters its game's trace. A poll or an invariant does so only if its step fails. */
export function recordCall(call: MadeCall, result: ShapedResult, verdict?: StepVerdict): void {
  const { request, given, options } = call;
  if (options.passive && !verdict?.error) return;
  const own = request.findTool(call.name);
  const session = result.session ?? gameMeant(call, own);
  if (!session) return;

  const name = own?.name ?? call.name;
  const isBatch = name === 'games_batch';
  const failure = failureOf(result, verdict?.error ?? result.error);
  const ran = reachedGame(result);
  const shown = shownCall(name, given, session);
  const isUnsafe = !ran && mayHoldSecret(given);
  const isStep = result.session !== undefined && !isBatch && !options.passive && !isUnsafe;

  const json = isBatch ? '' : (result.json ?? toJson(result.value) ?? '');
  const isLong = json.length > VALUE_CHARACTERS;
  const select = options.shaping?.select ?? (name === 'games_call_tool' ? given.select : undefined);
  const repeatable = result.repeatable && { arguments: stepOf('', result.repeatable).arguments };
  const { trace, counts } = session.recorder;
  const frame = isStep ? session.recorder.frame() : undefined;
  trace.add(
    {
      type: 'call',
      at: call.startedAt,
      ms: Math.round((call.endedAt - call.startedAt) * 100) / 100,
      caller: request.caller,
      tool: shown.tool,
      name: options.passive ? `invariant ${verdict?.step.name ?? ''}`.trim() : verdict?.step.name,
      arguments: isUnsafe ? undefined : shown.arguments,
      select: typeof select === 'string' ? select : undefined,
      result: isLong ? cutMasked(json, VALUE_CHARACTERS) : isBatch ? undefined : result.value,
      cut: isLong ? ['result'] : undefined,
      // A batch's failure is that of a step, which has its own record.
      failure: isBatch && result.session ? undefined : failure,
      accepted: failure && verdict && !verdict.error ? true : undefined,
      ran: failure && ran,
      warnings: result.warnings?.length && !isBatch ? result.warnings.slice(0, 10) : undefined,
      step: isStep ? { ...(verdict?.step.source ?? stepOf(name, given)), ...repeatable } : undefined,
      look: (isStep && (result.isLook || own?.effect === 'reads')) || undefined,
      ...(frame !== undefined && { id: call.callId, frame }),
    },
    isBatch ? [] : picturesOf(result, call),
  );

  if (isStep) counts.calls++;
  if (isStep && (verdict ? verdict.error : failure)) counts.errors++;
  session.recorder.called(failure !== undefined);
  // A lone command's result stays as it is: its warning goes to stderr as it leaves.
  const warning = trace.takeWarning(call.startedAt);
  if (warning) result.warnings = [...(result.warnings ?? []), warning];
}

/** A sleep reaches no game, but a replay needs its time. */
export function recordSleep(request: Request, gameId: string | undefined, seconds: number, at: number): void {
  gameMeant({ request, given: { gameId } })?.recorder.trace.add({
    type: 'call',
    at,
    ms: Math.round(now() - at),
    caller: request.caller,
    tool: 'sleep',
    arguments: { seconds },
    step: { sleep: seconds },
  });
}
