// What one launch has achieved so far, judged by the variables that are not as they were when the game began.

import { crc32 } from 'node:zlib';
import type { Fact } from '../archive/region.ts';
import type { Knowledge } from '../knowledge.ts';
import { ALWAYS, type Circumstance } from '../tries.ts';
import { bucketOf } from './buckets.ts';
import type { GameState } from './game-state.ts';
import { COUNT, familyOf, isOpener, meaningOf } from './names.ts';

const MOST_CIRCUMSTANCES = 8;
const SHARE = { guide: 0.5, flag: 0.3, least: 0.004 };
/** A `part` is a text, or one of a list or a grid. */
const KIND = { opener: 2.5, flag: 1, part: 0.35, minor: 0.05 };
/** A variable with more values than this is the less like a flag. */
const FLAG_VALUES = 3;
/** What has been altered for so many moves is a whole loss. */
const RIPE_MOVES = 12;
/** In whole losses. */
const LEAST_LOSS = 1.5;
/** A restart leaves such things as the game's mode altered, so they count for less than numbers. */
const KEPT_TEXT = 0.4;

export class Achievements {
  /** For each altered variable, how many moves ago it became so. */
  #ages = new Map<string, number>();

  constructor(
    private readonly state: GameState,
    private readonly knowledge: Knowledge,
  ) {}

  get facts(): Fact[] {
    return [...this.#ages.keys()].map((name) => [name, bucketOf(name, this.state.values.get(name))]);
  }

  /** A restart would show as one. */
  get hasStake(): boolean {
    return this.#worthOf([...this.#ages.keys()]) >= LEAST_LOSS;
  }

  /** The facts that are most like a flag, such as `has_key`, and do not hold most of the time anyway. */
  circumstances(guide: string | undefined): Circumstance[] {
    const { variables, archive } = this.knowledge;
    const weighed = this.facts.map((fact) => {
      const [name, value] = fact;
      const isMinor = meaningOf(name) !== 'none' || this.state.positions.has(name);
      const kind =
        KIND[
          isMinor
            ? 'minor'
            : isOpener(name)
              ? 'opener'
              : /\d/.test(name) || value.startsWith('#')
                ? 'part'
                : 'flag'
        ];
      const rarity = Math.min(1, 2.5 * (1 - archive.regionOf(fact).visits / (variables.ageOf(name) + 30)));
      const likeness = kind * Math.min(1, FLAG_VALUES / variables.valuesOf(name));
      return { fact, share: SHARE.flag * likeness * (variables.calmOf(name) * rarity) ** 2 };
    });
    const best = weighed.filter(({ share }) => share > SHARE.least).sort((a, b) => b.share - a.share);
    return [
      ALWAYS,
      ...(guide === undefined ? [] : [{ hash: crc32(guide), share: SHARE.guide }]),
      ...best.slice(0, MOST_CIRCUMSTANCES).map(({ fact, share }) => ({ hash: crc32(fact.join()), share })),
    ];
  }

  /** After a replay. */
  arrive(): void {
    this.#ages = new Map(this.knowledge.variables.alteredIn(this.state).map((name) => [name, RIPE_MOVES]));
  }

  /** After a move. Returns whether it has undone most of them. */
  update(): boolean {
    const altered = this.knowledge.variables.alteredIn(this.state);
    const ages = new Map(altered.map((name) => [name, (this.#ages.get(name) ?? 0) + 1]));
    const lost = this.#worthOf([...this.#ages.keys()].filter((name) => !ages.has(name)));
    const isNumber = (name: string): boolean =>
      typeof this.state.values.get(name) === 'number' && this.knowledge.variables.valuesOf(name) > 1;
    const isReset =
      lost >= LEAST_LOSS &&
      lost >
        this.#worthOf(altered.filter(isNumber)) +
          KEPT_TEXT * this.#worthOf(altered.filter((name) => !isNumber(name)));
    this.#ages = ages;
    return isReset;
  }

  /** A list counts once. */
  #worthOf(names: string[]): number {
    const families = new Map<string, number>();
    for (const name of names.filter((one) => !one.startsWith(COUNT))) {
      const whole = meaningOf(name) === 'score' ? LEAST_LOSS : 1;
      const worth = whole * Math.min(1, (this.#ages.get(name) ?? 0) / RIPE_MOVES);
      families.set(familyOf(name), Math.max(worth, families.get(familyOf(name)) ?? 0));
    }
    return [...families.values()].reduce((sum, worth) => sum + worth, 0);
  }
}
