import { LRUCache } from 'lru-cache';
import { toJson } from '../../base/json.ts';
import { type Action, deedOf, mapValues, Reference } from './move.ts';

const REMEMBERED = 200_000;

/** `moved` changed what the game shows, and `idle` did not. */
export type Effect = 'new' | 'moved' | 'idle' | 'refused' | 'fatal';

type Counts = Record<Effect | 'tries', number>;

const UNTRIED: Counts = { tries: 0, new: 0, moved: 0, idle: 0, refused: 0, fatal: 0 };

/** Falls quickly for what keeps ending the launch. */
const safety = ({ tries, fatal }: Counts): number => ((tries - fatal + 0.2) / (tries + 0.2)) ** 2;

/** Never 0: what is refused or does nothing now may matter once something else has been done. */
const usefulness = ({ tries, new: led, moved, idle }: Counts): number =>
  Math.max(0.1, (2 * led + moved + 0.2 * idle + 2) / (tries + 2));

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
    const { deed, values, here } = featuresOf(action, place);
    for (const feature of [deed, ...values, here]) {
      const counts = this.#of(feature);
      this.#counts.set(feature, { ...counts, tries: counts.tries + 1, [effect]: counts[effect] + 1 });
    }
  }

  /** More for what is untried here or has led somewhere new; less for what is always refused or ends the launch. */
  promise(action: Action, place: string): number {
    const { deed, values, here } = featuresOf(action, place);
    const local = this.#of(here);
    const overall = [deed, ...values].map((feature) => this.#of(feature));
    // What leads on from here stays worth doing, as it is the way to what has not been tried.
    const freshness = local.tries === 0 ? 1 : local.new + local.moved > 0 ? 0.4 : 0.4 / (1 + local.tries);
    return freshness * Math.min(...overall.map(usefulness)) * this.safety(action, place);
  }

  safety(action: Action, place: string): number {
    const { deed, values, here } = featuresOf(action, place);
    return Math.min(...[deed, ...values, here].map((feature) => safety(this.#of(feature))));
  }

  #of(feature: string): Counts {
    return this.#counts.get(feature) ?? UNTRIED;
  }
}

function featuresOf(action: Action, place: string): { deed: string; values: string[]; here: string } {
  const deed = deedOf(action);
  const values = Object.entries(action.args).map(
    ([name, value]) => `${deed} ${name} ${spell(value).slice(0, 60)}`,
  );
  return { deed, values, here: `${place} ${deed}` };
}
