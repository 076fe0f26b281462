// What the texts of a screen's things say of each other.

import type { Aim } from './aims.ts';

const MOST_COMPARED = 60;
const MOST_PARTS = 8;
const MOST_WORDS_OF_A_NAME = 3;

const wordsOf = (text = ''): string[] => text.toLowerCase().match(/\p{L}[\p{L}\d]+/gu) ?? [];
const rankOf = ({ text = '' }: Aim): number => Number(/\d+/.exec(text)?.[0]);

export interface Order {
  text: Aim;
  parts: Aim[];
}

export class Wording {
  readonly #words: Map<Aim, string[]>;

  constructor(aims: Aim[]) {
    this.#words = new Map(aims.slice(0, MOST_COMPARED).map((aim) => [aim, wordsOf(aim.text)]));
  }

  /** How two things are alike first, and then what else can be said of them. Empty if they are not. */
  relations(one: Aim, other: Aim): string[] {
    const likeness = this.#likeness(one, other);
    if (!likeness) return [];
    if (likeness === 'hue') return [likeness, `same form ${one.figure?.form === other.figure?.form}`];
    const step = rankOf(other) - rankOf(one);
    return Number.isNaN(step) ? [likeness] : [likeness, `step ${Math.max(-2, Math.min(step, 2))}`];
  }

  /** Two cards of a kind are the `same`, a piece is `like` the slot with its name, and has the `hue` of its outline. */
  #likeness(one: Aim, other: Aim): 'same' | 'like' | 'hue' | undefined {
    const isShown = one.role !== 'anywhere' && one.role !== 'position';
    if (isShown && one.text === other.text && one.label === other.label) return 'same';
    if (
      one.role === 'shape' &&
      other.role === 'shape' &&
      one.figure?.hue &&
      one.figure.hue === other.figure?.hue
    )
      return 'hue';
    const [first = [], second = []] = [this.#words.get(one), this.#words.get(other)];
    const [short, long] = first.length < second.length ? [first, second] : [second, first];
    const areNames =
      short.length > 0 && long.length <= MOST_WORDS_OF_A_NAME && !`${one.text}${other.text}`.includes('\n');
    return areNames && short.every((word) => long.includes(word)) ? 'like' : undefined;
  }

  /** The other texts that name any of these things, each with the things as it names them. */
  ordersFor(things: Aim[]): Order[] {
    return [...this.#words].flatMap(([text, words]) => {
      if (text.role !== 'text' || things.includes(text)) return [];
      const isNamedAt = (start: number, thing: Aim): boolean => {
        const own = this.#words.get(thing) ?? [];
        return (
          own.length > 0 && own.length < words.length && own.every((word, at) => words[start + at] === word)
        );
      };
      const parts = words.flatMap((_word, start) => things.find((thing) => isNamedAt(start, thing)) ?? []);
      return parts.length > 0 && parts.length <= MOST_PARTS ? { text, parts } : [];
    });
  }
}
