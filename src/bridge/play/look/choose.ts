// Which thing a caller means.

import { GabsError } from '../../../base/errors.ts';
import { toJson } from '../../../base/json.ts';
import { closest } from '../../../base/suggest.ts';
import type { Drawn, Rect } from '../driver.ts';
import { has, isSeen, itemOf, type Sight, type Thing, takesInput } from './things.ts';

const MOST_LISTED = 20;
const BAD_PARAMS = -32602;

export type Reason = 'not_found' | 'ambiguous' | 'disabled' | 'covered';

export interface Match {
  thing: Thing;
  /** Where the words are, if they are only a part of the thing. */
  part?: Rect;
}

/** It is the game's state that turns the call down, and no fault of the arguments. */
export const refusal = (reason: Reason, message: string, candidates?: Thing[]): GabsError =>
  new GabsError('game_error', `${message} Nothing was pressed.`, {
    gabpCode: BAD_PARAMS,
    reason,
    candidates: candidates?.slice(0, MOST_LISTED).map((thing) => itemOf(thing, 60)),
  });

export function nameOf(thing: Drawn & { label?: string }): string {
  const words = thing.label ?? thing.text ?? thing.name;
  return words
    ? toJson(words.trim().slice(0, 60))
    : thing.role
      ? `the ${thing.role} ${thing.ref}`
      : 'a panel';
}

const fold = (text: string): string => text.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();

/** A part begins where a word does, and splits no number: "Equip" is not in "Unequip", nor "Ware 2" in "Ware 20". */
function partPattern(wanted: string): RegExp {
  const before = /^\d/.test(wanted) ? '(?<!\\d[.,]?)' : /^\p{Cased}/u.test(wanted) ? '(?<!\\p{Cased})' : '';
  const after = /\d$/.test(wanted) ? '(?![.,]?\\d)' : '';
  return new RegExp(before + wanted.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&') + after, 'u');
}

/** The line that has the words, or the stretch of it if it is a row of choices. Letters differ in width, so that is only close. */
function partOf({ text = '', rect, parts }: Thing, pattern: RegExp): Rect | undefined {
  const line = parts && (parts.find((part) => pattern.test(fold(part.text))) ?? { text, rect });
  if (!line?.rect) return undefined;
  const choice = [...line.text.matchAll(/[^\s|•](?: ?[^\s|•])*/g)].find(([words]) =>
    pattern.test(fold(words)),
  );
  const [x, y, width, height] = line.rect;
  const share = width / line.text.length;
  return choice ? [x + share * choice.index, y, share * choice[0].length, height] : line.rect;
}

/** The best kind of match that there is: a whole text, a whole line or label, a name, a part of a text. */
function matchesOf(wanted: string, things: Thing[]): Match[] {
  const folded = fold(wanted);
  const pattern = partPattern(folded);
  const isWanted = (text: string | undefined): boolean => text !== undefined && fold(text) === folded;
  const where = (fits: (thing: Thing) => boolean): Match[] => things.filter(fits).map((thing) => ({ thing }));

  const tiers: (() => Match[])[] = [
    () => where(({ text, label }) => isWanted(text) || isWanted(label)),
    () =>
      things.flatMap((thing) =>
        (thing.parts ?? []).filter(({ text }) => isWanted(text)).map(({ rect }) => ({ thing, part: rect })),
      ),
    () => where((thing) => takesInput(thing) && !thing.label && isSeen(thing) && isWanted(thing.name)),
    () =>
      where(({ text }) => text !== undefined && pattern.test(fold(text))).map(({ thing }) => ({
        thing,
        part: partOf(thing, pattern),
      })),
  ];
  for (const tier of tiers) {
    const matches = tier();
    if (matches.length > 0) return matches;
  }
  return [];
}

/** Every thing that the text could mean. A label stands for the control that it is on. */
export function matchText(wanted: string, { things }: Sight): Match[] {
  const byRef = new Map(things.map((thing) => [thing.ref, thing]));
  const matches = new Map<unknown, Match>();
  for (const match of matchesOf(wanted, things)) {
    const owner = match.thing.isMerged ? byRef.get(match.thing.owner ?? '') : undefined;
    matches.set(owner ?? match.part ?? match.thing, owner ? { thing: owner } : match);
  }
  const all = [...matches.values()];
  const controls = all.filter(({ thing }) => takesInput(thing));
  return controls.length > 0 ? controls : all;
}

export function notFound(wanted: string, { things }: Sight): GabsError {
  const shown = things.filter((thing) => thing.text?.trim() && isSeen(thing));
  const texts = [...new Set(shown.map(({ text = '' }) => text.trim()))];
  const close = closest(wanted, texts);
  const list = (some: string[]): string => some.map((text) => toJson(text.slice(0, 60))).join(', ');
  const hint =
    close.length > 0
      ? `. Close texts: ${list(close)}`
      : `, which shows ${list(texts.slice(0, MOST_LISTED)) || 'no text that GABS can read'}`;
  return refusal('not_found', `${toJson(wanted)} is not on the screen${hint}.`);
}

export function ambiguous(wanted: string, matches: Match[]): GabsError {
  const things = matches.map(({ thing }) => thing);
  const listed = things.slice(0, MOST_LISTED).map(nameOf).join(', ');
  const message = `${toJson(wanted)} is ambiguous: it could be ${listed}. Give the whole text, a ref, or x and y.`;
  return refusal('ambiguous', message, things);
}

/** Of things with the same text, those that a player could mean now. */
export function likeliest(matches: Match[]): Match[] {
  const preferences: ((thing: Thing) => boolean)[] = [
    ({ coveredBy }) => !coveredBy,
    ({ behind }) => !behind,
    ({ rect }) => rect !== undefined,
    (thing) => !has(thing, 'disabled'),
    (thing) => !thing.clipped && !has(thing, 'offscreen'),
  ];
  const isOneText = new Set(matches.map(({ thing }) => fold(thing.label ?? ''))).size === 1;
  return preferences.slice(0, isOneText ? undefined : 3).reduce((left, prefers) => {
    const preferred = left.filter(({ thing }) => prefers(thing));
    return preferred.length > 0 ? preferred : left;
  }, matches);
}
