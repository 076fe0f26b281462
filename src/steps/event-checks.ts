import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import type { ShapedResult } from '../calls/tool.ts';
import { droppedText, whyUnheard } from '../calls/watches/blind-spots.ts';
import type { Step } from './grammar.ts';

export const isChecked = ({ expect, save }: Step): boolean => Boolean(expect || save);

/** Makes sure that a check on events or on the log sees all of it, or fails. */
export class EventChecks {
  /** How far each invariant has looked. */
  readonly #lookedTo = new Map<Step, number>();

  /** The arguments with which the call misses nothing. */
  widen(step: Step, tool: string, args: JsonObject, isInvariant: boolean): JsonObject {
    // By default these give 50 events or lines, and a check that none is bad would miss the rest.
    if (tool === 'games_logs' && isChecked(step)) return { lines: Number.MAX_SAFE_INTEGER, ...args };
    // Neither a step's own read nor its call may hide an event from an invariant.
    if (tool === 'games_events' && isInvariant) return { cursor: 0, ...args, limit: LIMITS.events };
    if (tool === 'games_wait' && isInvariant && args.event && step.error)
      return { cursor: this.#lookedTo.get(step) ?? 0, ...args };
    return tool === 'games_events' && isChecked(step) ? { limit: LIMITS.events, ...args } : args;
  }

  /** Throws if the result lacks events that the check should see. Returns warnings. */
  verify(step: Step, tool: string, args: JsonObject, result: ShapedResult, isInvariant: boolean): string[] {
    const { session, selections, seen, failure } = result;
    const lookedTo = this.#lookedTo.get(step) ?? 0;
    if (isInvariant && session) this.#lookedTo.set(step, session.events.last);
    if (tool !== 'games_events' || failure || !session || !isChecked(step)) return [];

    const { dropped = 0, more } = (selections?.[0]?.from ?? seen) as { dropped?: number; more?: boolean };
    const unseen =
      isInvariant && dropped > 0
        ? session.events.after(Math.max(lookedTo, Number(args.cursor))).dropped
        : dropped;
    const globs = args.subscribe || args.unsubscribe ? [] : [args.channels ?? '*'].flat();
    const unheard = globs.flatMap((glob) => whyUnheard(session, String(glob)) ?? []);
    const [gap] =
      unseen > 0 ? [`${droppedText(unseen)} Check more often, or subscribe to fewer channels.`] : unheard;
    if (gap)
      throw new GabsError('expectation_failed', `The events cannot be checked. ${gap}`, {
        dropped: unseen || undefined,
      });

    if (dropped > 0)
      return [
        'The oldest events have left the log. This check saw them before, but can no longer count them.',
      ];
    return more ? ['There are more events than "limit", and this check did not see the rest.'] : [];
  }
}
