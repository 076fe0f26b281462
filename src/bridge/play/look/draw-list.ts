// An engine that keeps no objects reports each call that drew something. This makes things of them.

import { createHash } from 'node:crypto';
import { median } from '../../../base/median.ts';
import type { Drawn, Rect } from '../driver.ts';
import { around, Grid } from './rects.ts';

type Placed = Drawn & { text: string; rect: Rect };

const isPlacedText = (item: Drawn): item is Placed =>
  item.text !== undefined && item.rect !== undefined && !item.clipped;
const isLetter = (item: Drawn): item is Placed => isPlacedText(item) && /^.\p{M}*$/su.test(item.text);

/** A shadow or an outline is the same text again, a little to one side. The last one drawn is the text itself. */
function withoutShadows(items: Drawn[]): Drawn[] {
  const kept = new Grid<Placed>();
  const isShadow = ({ text, rect: [x, y, width, height] }: Placed): boolean =>
    kept
      .near([x - height, y - height, 2 * height, 2 * height])
      .some(
        ({ text: other, rect }) =>
          other === text &&
          Math.abs(rect[0] - x) <= Math.min(width * 0.7, height / 3) &&
          Math.abs(rect[1] - y) <= height / 3,
      );

  return items
    .toReversed()
    .filter((item) => {
      if (!isPlacedText(item)) return true;
      if (isShadow(item)) return false;
      kept.add([item.rect[0], item.rect[1], 0, 0], item);
      return true;
    })
    .reverse();
}

/** Digits that stand apart are more often a board or a keypad than one number. */
function follows({ text, rect: [x, y, width, height] }: Placed, next: Placed): boolean {
  const step = next.rect[0] + next.rect[2] / 2 - (x + width / 2);
  const reach = /\d/.test(text) && /\d/.test(next.text) ? 1.2 : 1.8;
  return step > 0 && step <= reach * height && Math.abs(next.rect[1] - y) <= 0.8 * height;
}

/** A game may leave room for a space without drawing one. */
function wordsOf(letters: Placed[]): Placed {
  const [first, ...rest] = letters as [Placed, ...Placed[]];
  const steps = rest.map(({ rect }, index) => rect[0] - (letters[index] as Placed).rect[0]);
  const gaps = steps.map((step, index) => step - (letters[index] as Placed).rect[2]);
  const [height, usualStep, usualGap] = [first.rect[3], median(steps), median(gaps)];
  const isMonospaced = steps.every((step) => Math.abs(step - Math.round(step / usualStep) * usualStep) <= 1);
  const hasSpaces = letters.some(({ text }) => text === ' ');
  const isSpace = (index: number): boolean =>
    !hasSpaces &&
    (isMonospaced
      ? (steps[index] ?? 0) > 1.5 * usualStep
      : (gaps[index] ?? 0) > usualGap + 0.15 * height + 0.5);

  return {
    role: 'text',
    text: first.text + rest.map(({ text }, index) => (isSpace(index) ? ` ${text}` : text)).join(''),
    rect: letters.map(({ rect }) => rect).reduce(around),
    parts: letters.map(({ text, rect }) => ({ text, rect })),
  };
}

function joinLetters(items: Drawn[]): Drawn[] {
  const joined: Drawn[] = [];
  let letters: Placed[] = [];
  const endWord = (): void => {
    if (letters.length > 0) joined.push(letters.length > 1 ? wordsOf(letters) : (letters[0] as Placed));
    letters = [];
  };

  for (const item of items) {
    const last = letters.at(-1);
    if (last && !(isLetter(item) && follows(last, item))) endWord();
    (isLetter(item) ? letters : joined).push(item as Placed);
  }
  endWord();
  return joined.filter(({ text }) => text === undefined || text.trim() !== '');
}

function countsOf(keys: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/**
 * A ref follows from the least that tells a thing from the others: its words, then its numbers, then its place.
 * So a counter keeps its ref, and the ref of a row never comes to mean another row.
 */
function withRefs(items: Drawn[]): Drawn[] {
  const labels = items.map(({ role, text, name }) => `${role} ${text ?? name}`);
  const wordings = labels.map((label) => label.replace(/-?\d[\d.,:]*/g, '#'));
  const [byLabel, byWording] = [countsOf(labels), countsOf(wordings)];
  const taken = new Set<string>();

  return items.map((item, index) => {
    if (!item.role) return item;
    const [label = '', wording = ''] = [labels[index], wordings[index]];
    const isPlaceNeeded = item.role !== 'actor' && byLabel.get(label) !== 1;
    let key =
      byWording.get(wording) === 1 ? wording : `${label} ${isPlaceNeeded ? item.rect?.slice(0, 2) : ''}`;
    while (taken.has(key)) key += '+';
    taken.add(key);
    const digest = createHash('md5').update(key).digest().readUInt32LE();
    return { ...item, ref: `r${digest % 1e7}` };
  });
}

export const fromDrawList = (items: Drawn[]): Drawn[] => withRefs(joinLetters(withoutShadows(items)));
