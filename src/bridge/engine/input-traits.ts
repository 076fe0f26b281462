import type { JsonObject } from '../../base/json.ts';
import type { GameTool } from '../bridge.ts';
import { parseKey } from '../play/keys.ts';
import { typedSecrets } from '../play/secrets.ts';

type Held = ReturnType<NonNullable<GameTool['holds']>>;

/** What `input/type` must not show. Usable as a kind's `secrets`. */
/** `field` is the argument that says "down" or "up". */
function held(what: string, args: JsonObject, field: string): Held {
  if (args[field] === 'down') return { what, release: { ...args, [field]: 'up' } };
  return args[field] === 'up' ? { what } : undefined;
}

function heldKey(args: JsonObject): Held {
  try {
    return held(parseKey(String(args.key)).name, args, 'state');
  } catch {
    // The call itself refuses the name.
    return undefined;
  }
}

/** What GABS must know of an engine's input tools, and GABP has no words for. */
export const INPUT_TRAITS = new Map<string, Pick<GameTool, 'secrets' | 'holds'>>([
  ['input/type', { secrets: typedSecrets }],
  ['input/key', { holds: heldKey }],
  ['input/action', { holds: (args) => held(`action ${args.action}`, args, 'state') }],
  ['input/mouse', { holds: (args) => held(`${args.button ?? 'left'} button`, args, 'action') }],
]);
