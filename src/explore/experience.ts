import { LRUCache } from 'lru-cache';
import { toJson } from '../base/json.ts';
import { type Action, mapValues, purposeOf, Reference } from './move.ts';

const REMEMBERED = 200_000;
/** Sitting out a hang takes as long as many launches. */
const LAUNCHES_PER_HANG = 10;

/** `moved` changed what the game shows, and `idle` did not. `ended` and `hung` cost the launch. */
export type Effect = 'new' | 'moved' | 'idle' | 'refused' | 'ended' | 'hung';

type Counts = Record<Effect | 'tries', number>;

const UNTRIED: Counts = { tries: 0, new: 0, moved: 0, idle: 0, refused: 0, ended: 0, hung: 0 };

/** Falls with the time that has been lost, so a known bug is met ever more seldom, though never banned. */
function safety({ tries, ended, hung }: Counts, doubt: number): number {
  const risk = (ended + hung) / (tries + doubt);
  return (1 - risk) ** 2 / (1 + (risk * (ended + LAUNCHES_PER_HANG * hung)) ** 2);
}

/** Never 0: what is refused or does nothing now may matter once something else has been done. */
const usefulness = ({ tries, new: led, moved, idle }: Counts): number =>
  Math.max(0.1, (2 * led + moved + 0.3 * idle + 2) / (tries + 2));

/** What leads on from here stays worth more, as it is the way to what has not been tried. */
const freshness = ({ tries, new: led, moved }: Counts): number =>
  tries === 0 ? 1 : (led + moved > 0 ? 0.5 : 0.3) / Math.sqrt(tries);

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

  /** A move may be made in a wider place and in a narrower one at once. */
  learn(action: Action, places: string[], effect: Effect): void {
    const all = places.map((place) => featuresOf(action, place));
    for (const feature of new Set(all.flatMap(({ overall, here }) => [...overall, here]))) {
      const counts = this.#of(feature);
      this.#counts.set(feature, { ...counts, tries: counts.tries + 1, [effect]: counts[effect] + 1 });
    }
  }

  /** For when a hang has turned out to be a slow load, which must not be avoided. */
  forgetHangs(): void {
    for (const counts of this.#counts.values()) if (counts.hung > 0) counts.hung = 0;
  }

  /** More for what is untried here or has led somewhere new; less for what is always refused or ends the launch. */
  promise(action: Action, place: string): number {
    const { overall, here } = featuresOf(action, place);
    const [ofDeed = 1, ...ofValues] = overall.map((feature) => usefulness(this.#of(feature)));
    // A tool that is mostly refused may only have been given the wrong values.
    const useful = ofValues.length > 0 ? Math.sqrt(ofDeed * Math.min(...ofValues)) : ofDeed;
    return freshness(this.#of(here)) * useful * this.safety(action, place);
  }

  safety(action: Action, place: string): number {
    const { overall, here } = featuresOf(action, place);
    // A key that quits from the title screen may well open a menu elsewhere.
    return Math.min(safety(this.#of(here), 0.2), ...overall.map((feature) => safety(this.#of(feature), 2)));
  }

  #of(feature: string): Counts {
    return this.#counts.get(feature) ?? UNTRIED;
  }
}

function featuresOf(action: Action, place: string): { overall: string[]; here: string } {
  const purpose = purposeOf(action);
  const values = Object.entries(action.args).map(
    ([name, value]) => `${purpose} ${name} ${spell(value).slice(0, 60)}`,
  );
  // A key that is held for long can go where a tap cannot.
  return {
    overall: [purpose, ...values],
    here: `${place} ${purpose} ${spell(action.args.to ?? action.args.frames ?? '')}`,
  };
}
