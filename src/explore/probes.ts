// The user's own code: the goal of a search, and the guide whose every value is a new place.

import { cutText } from '../base/cut-text.ts';
import { GabsError } from '../base/errors.ts';
import { isObject, toJson } from '../base/json.ts';
import { atMost } from '../base/waiting.ts';
import type { JournalLine } from '../replay/journal.ts';
import type { Playing } from './attempt.ts';
import { valuesIn } from './move.ts';

export const EVAL_TOOL = 'script/eval';
const EVAL_MS = 10_000;
const BAD_CODE = -32602;
const LONGEST_GUIDE = 200;

export type Codes = Partial<Record<'goal' | 'guide', string>>;
export type Probed = NonNullable<JournalLine['mark']>;

/** As `expect: value` in the goal's scenario has it. */
export function isTrue(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value);
  return Object.keys(value).length > 0 && !valuesIn(value).includes(false);
}

/** Code that fails now may work later, as when the player is not there yet. Code that is refused throws. */
export async function probe(codes: Codes, { agent, session, signal }: Playing): Promise<Probed> {
  const probed: Probed = {};
  for (const [name, code] of Object.entries(codes)) {
    const call = { gameId: session.id, tool: EVAL_TOOL, arguments: { code } };
    const result = await atMost(EVAL_MS, [signal], (waiting) =>
      agent.invoke('games_call_tool', call, { passive: true, signal: waiting }),
    );
    const { error, seen } = result ?? {};
    if (
      error?.details.gabpCode === BAD_CODE ||
      error?.code === 'blocked_by_policy' ||
      error?.code === 'invalid_argument'
    )
      throw new GabsError('invalid_argument', `--${name} cannot be run. ${error.message}`);
    probed[name] =
      error || !isObject(seen) ? { failure: error?.message ?? 'No answer.' } : { value: seen.value };
  }
  return probed;
}

export class Probes {
  /** The greatest value of the guide, if it gave numbers. */
  greatestGuide: number | undefined;
  readonly #worked = new Set<string>();
  readonly #failures = new Map<string, string>();

  constructor(readonly codes: Codes) {}

  /** For each piece of code that has never given a value: why not. */
  get problems(): string[] {
    return [...this.#failures]
      .filter(([name]) => !this.#worked.has(name))
      .map(([name, failure]) => `--${name} failed every time that it ran. ${failure}`);
  }

  read(probed: Probed): { isGoal: boolean; guide?: string } {
    for (const [name, { failure }] of Object.entries(probed))
      if (failure === undefined) this.#worked.add(name);
      else this.#failures.set(name, String(failure));

    const guide = probed.guide?.value;
    if (typeof guide === 'number') this.greatestGuide = Math.max(guide, this.greatestGuide ?? guide);
    return {
      isGoal: isTrue(probed.goal?.value),
      guide: guide === undefined ? undefined : cutText(toJson(guide), LONGEST_GUIDE),
    };
  }
}
