// What the texts of a screen's things say of each other.

import type { Aim } from './aims.ts';

const MOST_COMPARED = 40;
const MOST_WORDS_OF_A_NAME = 3;

const wordsOf = (text = ''): string[] => text.toLowerCase().match(/\p{L}[\p{L}\d]+/gu) ?? [];

export class Wording {
  readonly #words: Map<Aim, string[]>;

  constructor(aims: Aim[]) {
    this.#words = new Map(aims.slice(0, MOST_COMPARED).map((aim) => [aim, wordsOf(aim.text)]));
  }

  /** Those that it compares. */
  get aims(): Aim[] {
    return [...this.#words.keys()];
  }

  /** Two cards of a kind are the `same`, and a piece is `like` the slot with its name. */
  likeness(one: Aim, other: Aim): 'same' | 'like' | undefined {
    const isShown = one.role !== 'anywhere' && one.role !== 'position';
    if (isShown && one.text === other.text && one.label === other.label) return 'same';
    const [first = [], second = []] = [this.#words.get(one), this.#words.get(other)];
    const [short, long] = first.length < second.length ? [first, second] : [second, first];
    const areNames =
      short.length > 0 && long.length <= MOST_WORDS_OF_A_NAME && !`${one.text}${other.text}`.includes('\n');
    return areNames && short.every((word) => long.includes(word)) ? 'like' : undefined;
  }

  /** In how many other texts its own stands, up to 2, as an ingredient's does in an order. */
  mentionsOf(aim: Aim): number {
    const own = this.#words.get(aim) ?? [];
    let count = 0;
    for (const [other, words] of own.length > 0 ? this.#words : [])
      count += Number(other !== aim && other.role === 'text' && own.every((word) => words.includes(word)));
    return Math.min(2, count);
  }
}
