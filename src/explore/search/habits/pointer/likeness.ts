// What two things on a screen have in common, as a reason to drag one onto the other.

import { type Aim, distanceBetween } from './aims.ts';
import { wordsOf } from './wording.ts';

const MOST_WORDS_OF_A_NAME = 3;
const CAPTION_PIXELS = 80;
const SAME_POINT_PIXELS = 8;

const rankOf = ({ text = '' }: Aim): number => Number(/\d+/.exec(text)?.[0]);
const isShown = ({ role }: Aim): boolean => role !== 'anywhere' && role !== 'position';

export class Likeness {
  readonly #texts: Aim[];
  readonly #captions = new Map<Aim, Aim | undefined>();

  constructor(private readonly aims: Aim[]) {
    this.#texts = aims.filter((aim) => aim.role === 'text' && wordsOf(aim).length > 0);
  }

  /** How they are alike first, and then what else can be said of them. Empty if they are not. */
  between(one: Aim, other: Aim): string[] {
    if (!isShown(one) || !isShown(other)) return [];
    const isSame = one.text === other.text && one.label === other.label;
    if (!isSame && !one.text && !other.text && this.#makesRow(one, other)) return ['row'];
    if (isSame || areNamedAlike(one, other)) {
      const step = Math.max(-2, Math.min(rankOf(other) - rankOf(one), 2));
      return [isSame ? 'same' : 'like', ...(Number.isNaN(step) ? [] : [`step ${step}`])];
    }
    const [a, b] = [one, other].map(({ role, figure }) => (role === 'shape' ? figure : undefined));
    if (a?.hue && a.hue === b?.hue) return ['hue', `same form ${a.form === b.form}`];
    return this.#areCaptionedAlike(one, other) ? ['caption'] : [];
  }

  /** As a guest who has "bar" beside her, and a chair that stands at the bar. */
  #areCaptionedAlike(one: Aim, other: Aim): boolean {
    const [first, second] = [this.#captionOf(one), this.#captionOf(other)];
    if (first === other || second === one) return false;
    const end = other.text ? other : second;
    return [one, first].some((start) => start && end && start !== end && areNamedAlike(start, end));
  }

  #captionOf(aim: Aim): Aim | undefined {
    if (!this.#captions.has(aim)) {
      const near = this.#texts.filter((text) => text !== aim && distanceBetween(aim, text) < CAPTION_PIXELS);
      // A text that is read from the left begins nearer than its middle is.
      const remoteness = (text: Aim): number =>
        distanceBetween(aim, text) + Math.abs(Number(text.target.y) - Number(aim.target.y));
      this.#captions.set(aim, near.sort((a, b) => remoteness(a) - remoteness(b))[0]);
    }
    return this.#captions.get(aim);
  }

  /** On a board, it would stand in a line of three of its kind if it took its neighbour's place. */
  #makesRow(one: Aim, other: Aim): boolean {
    const step = distanceBetween(one, other);
    if (!(step < CAPTION_PIXELS * 1.5)) return false;
    const kin = this.aims.filter((aim) => aim.label === one.label && aim !== one);
    const isKin = (across: number, down: number): boolean =>
      kin.some(
        ({ target: { x, y } }) =>
          Math.hypot(Number(other.target.x) + across - Number(x), Number(other.target.y) + down - Number(y)) <
          SAME_POINT_PIXELS,
      );
    return [
      [step, 0],
      [0, step],
    ].some(([x = 0, y = 0]) =>
      [
        [-2, -1],
        [-1, 1],
        [1, 2],
      ].some((pair) => pair.every((count) => isKin(count * x, count * y))),
    );
  }
}

/** As a piece, and the slot with its name. */
function areNamedAlike(one: Aim, other: Aim): boolean {
  const [first, second] = [wordsOf(one), wordsOf(other)];
  const [short, long] = first.length < second.length ? [first, second] : [second, first];
  const areNames = short.length > 0 && long.length <= MOST_WORDS_OF_A_NAME;
  return areNames && short.every((word) => long.includes(word)) && !`${one.text}${other.text}`.includes('\n');
}
