// The words of a screen's things, and which of those things a text names.

import type { Aim } from './aims.ts';

const MOST_PARTS = 8;

export interface Order {
  text: Aim;
  parts: Aim[];
}

const known = new WeakMap<Aim, string[]>();

export function wordsOf(aim: Aim): string[] {
  const words = known.get(aim) ?? aim.text?.toLowerCase().match(/\p{L}[\p{L}\d]+/gu) ?? [];
  known.set(aim, words);
  return words;
}

/** The other texts that name any of these things, each with the things as it names them. */
export function ordersAmong(aims: Aim[], things: Aim[]): Order[] {
  return aims.flatMap((text) => {
    const words = text.role === 'text' && !things.includes(text) ? wordsOf(text) : [];
    const isNamedAt = (start: number, thing: Aim): boolean => {
      const own = wordsOf(thing);
      return (
        own.length > 0 && own.length < words.length && own.every((word, at) => words[start + at] === word)
      );
    };
    const parts = words.flatMap((_word, start) => things.find((thing) => isNamedAt(start, thing)) ?? []);
    return parts.length > 0 && parts.length <= MOST_PARTS ? { text, parts } : [];
  });
}
