import { LRUCache } from 'lru-cache';
import { toJson } from '../../base/json.ts';
import { type Action, mapValues, Reference } from './move.ts';

const REMEMBERED = 200_000;

export type Effect = 'new' | 'familiar' | 'refused' | 'fatal';

type Counts = Record<Effect | 'tries', number>;

const UNTRIED: Counts = { tries: 0, new: 0, familiar: 0, refused: 0, fatal: 0 };

const spell = (value: unknown): string =>
  toJson(mapValues(value, (leaf) => (leaf instanceof Reference ? leaf.path.replace(/\d+/g, '') : leaf)));

/** What has come of moves so far, over all launches, as a guide to the next. */
export class Experience {
  readonly #counts = new LRUCache<string, Counts>({ max: REMEMBERED });

  /** Whether this is the first time. */
  isNew(outline: string): boolean {
    if (this.#counts.get(outline)) return false;
    this.#counts.set(outline, UNTRIED);
    return true;
  }

  learn(action: Action, place: string, effect: Effect): void {
    const { tool, values, here } = featuresOf(action, place);
    for (const feature of [tool, ...values, here]) {
      const counts = this.#of(feature);
      this.#counts.set(feature, { ...counts, tries: counts.tries + 1, [effect]: counts[effect] + 1 });
    }
  }

  /** More for what is untried here or has led somewhere new; less for what is always refused or ends the launch. */
  promise(action: Action, place: string): number {
    const { tool, values, here } = featuresOf(action, place);
    const overall = [tool, ...values].map((feature) => {
      const { tries, refused, fatal, new: led } = this.#of(feature);
      // A tool that is refused until another has been used must still get its turn.
      const accepted = Math.max(0.25, (tries - refused + 2) / (tries + 2));
      return accepted * ((tries - fatal + 0.2) / (tries + 0.2)) ** 2 * (1 + led / (tries + 1));
    });
    const local = this.#of(here);
    return (
      Math.min(...overall) *
      (local.fatal > 0 ? 0.02 : 1) *
      (1 / Math.sqrt(1 + local.tries + 3 * local.refused))
    );
  }

  #of(feature: string): Counts {
    return this.#counts.get(feature) ?? UNTRIED;
  }
}

function featuresOf({ tool, args }: Action, place: string): { tool: string; values: string[]; here: string } {
  const values = Object.entries(args).map(([name, value]) => `${tool} ${name} ${spell(value).slice(0, 60)}`);
  // For input, the key or the text is what is being done. For any other tool, the tool is.
  const what = /^(input|window)\//.test(tool) ? (args.key ?? args.action ?? args.text) : '';
  return { tool, values, here: `${place} ${tool} ${spell(what ?? '')}` };
}
