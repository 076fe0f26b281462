// The steps that repeat one call of the trace.

import { isObject, type JsonObject, toJson } from '../base/json.ts';
import { isRefusal } from '../calls/refusal.ts';
import type { CallRecord } from '../trace/trace-format.ts';

export type Outcome = 'kept' | 'idle' | 'refused' | 'threw' | 'unmet' | 'misselected' | 'cut short';

const STRINGS = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const HARMLESS = /\b(?:return|and|or|not|in|if|else|get_node|has_node|size|len|str|tostring)\b/g;
/** A call, in Lua also one with no brackets; an assignment; or a wait. */
const EFFECT = /[\w\])]\s*(?:[({"]|\[=*\[)|(?<![=<>!~])=(?!=)|<<=|>>=|\bawait\b/;

export function outcomeOf({ failure, accepted, ran }: CallRecord): Outcome {
  if (!failure || accepted) return 'kept';
  if (!ran) return 'idle';
  if (failure.code === 'game_error') return isRefusal(failure.code, failure) ? 'refused' : 'threw';
  if (failure.code === 'expectation_failed') return 'unmet';
  return failure.code === 'invalid_expression' ? 'misselected' : 'cut short';
}

export const without = (object: JsonObject, ...keys: string[]): JsonObject =>
  Object.fromEntries(
    Object.entries(object).filter(
      ([key, value]) => !keys.includes(key) && value !== undefined && value !== null,
    ),
  );

export const stepOf = ({ step }: CallRecord): JsonObject =>
  without(step as JsonObject, 'gameId', 'delta', 'ignore', 'maxBytes', 'images');

export const argumentsOf = ({ arguments: args }: JsonObject): JsonObject => (isObject(args) ? args : {});

/** Whether the call only read something. */
export function isLook(call: CallRecord): boolean {
  const { code, set, subscribe, unsubscribe } = argumentsOf(stepOf(call));
  if (call.tool === 'script/eval')
    return !EFFECT.test(String(code).replace(STRINGS, '""').replace(HARMLESS, ','));
  return call.tool === 'games_state' ? !set : call.look === true && !subscribe && !unsubscribe;
}

/** Cursors, ids and deltas belong to the launch that had them. */
function repeating(call: CallRecord): JsonObject[] {
  const step = stepOf(call);
  const args = argumentsOf(step);
  const outcome = outcomeOf(call);
  if (outcome === 'idle' || String(args.uri).includes('/results/')) return [];
  if (isObject(step.arguments) && Object.keys(args).length === 0) delete step.arguments;

  if (isObject(step.wait))
    step.wait = without(step.wait, 'gameId', ...(step.wait.cursor === 0 ? [] : ['cursor']));
  if (step.tool === 'games_ack_attention' && !String(args.attentionId).includes('${')) {
    return [
      { tool: 'games_get_attention', save: 'raised' },
      { ...step, arguments: { attentionId: '${raised.attention.attentionId}' } },
    ];
  }

  // A ref that led nowhere has no other name, and means nothing in another launch.
  if (outcome === 'refused' && /^input[/_]/.test(call.tool) && /"ref":/.test(toJson(args))) return [];
  if (outcome === 'refused') return [{ ...without(step, 'expect', 'save'), error: true }];
  if (outcome === 'threw') return [step.error === undefined ? step : without(step, 'error', 'expect')];
  if (outcome === 'misselected') return [without(step, 'select', 'expect', 'save')];
  // The call ran out of frames, which a step has to say if it is to pass.
  if (args.until !== undefined && isObject(call.result) && call.result.matched === false)
    return [{ ...without(step, 'error', 'select'), expect: { matched: false } }];
  return [outcome === 'unmet' ? without(step, 'expect', 'error') : step];
}

const isUsed = ({ expect, save }: JsonObject): boolean => expect !== undefined || save !== undefined;

/** For a test: the call, if it acts or checks. A read of the events stays if `areEventsChecked` by a later one. */
export function testSteps(call: CallRecord, areEventsChecked: boolean): JsonObject[] {
  const steps = repeating(call);
  const isNeeded = stepOf(call).error !== undefined || (areEventsChecked && call.tool === 'games_events');
  // A mod's own tool that fails is a fault of the game's, even if it only reads.
  const isFault = call.tool !== 'script/eval' && ['threw', 'cut short'].includes(outcomeOf(call));
  return isLook(call) && !isNeeded && !isFault ? steps.filter(isUsed) : steps;
}

export const checksEvents = (calls: CallRecord[]): boolean =>
  calls.some((call) => call.tool === 'games_events' && isUsed(stepOf(call)));

/** For coming back to a place: the call with no check, since an edit may change what it finds. */
export function placeStep(call: CallRecord): JsonObject {
  const { failure } = call;
  const step = stepOf(call);
  const unchecked = without(step, 'expect', 'error', 'snapshot', ...(step.save ? [] : ['select']));
  if (failure?.code !== 'game_error') return unchecked;
  return isRefusal(failure.code, failure)
    ? { ...unchecked, mayFail: true }
    : { ...without(unchecked, 'mayFail'), error: failure.gabpCode };
}
