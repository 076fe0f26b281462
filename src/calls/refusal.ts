import { isObject, type JsonObject } from '../base/json.ts';

// A refusal is the game or a guard saying no. A typo, a crash, a hang or a fault in the mod must not pass for one.

const GUARDS = [
  'blocked_by_policy',
  'blocked_by_attention',
  'unsupported',
  'resource_not_found',
  'attention_not_acknowledged',
];

export const MOD_EXCEPTION = -32603;
/** The mod threw, could not read the request or write its reply, or timed out itself. */
const MOD_FAULTS = [MOD_EXCEPTION, -32700, -32600, -32403];

/** Whether a failure is one that `error: true` accepts. `result` is what the failed call returned. */
export function isRefusal(code: string | undefined, result: unknown): boolean {
  const details: JsonObject = isObject(result) ? result : {};
  if (code === 'game_error') return !MOD_FAULTS.includes(Number(details.gabpCode));
  if (code === 'wait_timed_out') return details.waitedMs !== undefined && !details.inconclusive;
  // A bridge's own refusal of a tool's arguments names its game; a slip in the step does not.
  if (code === 'invalid_argument') return details.gameId !== undefined;
  return GUARDS.includes(code ?? '');
}
