// Tells a game's screens apart by what stands on them.

import type { Controls } from '../../../bridge/play/driver.ts';
import type { Item, SeenShape } from '../../../bridge/play/look/things.ts';
import type { Route } from '../archive/route.ts';

const MOST_SCREENS = 200;
const MOST_LABELS = 100;
/** The share of their labels that two looks at one screen have in common. */
const ALIKE = 0.55;

/** The result of `screen/look`. */
export interface Look {
  scene?: string;
  size?: [width: number, height: number];
  items: Item[];
  shapes?: SeenShape[];
  controls?: Controls;
}

export interface Screen {
  number: number;
  scene?: string;
  /** Of its first look, with no numbers. */
  labels: string[];
  /** As they stood there. */
  texts: string[];
  /** How many stretches of held controls began here, and how much came of them. */
  stretches: number;
  answered: number;
  /** How many of those had an actor and stayed here, and in how many it moved. */
  leads: number;
  moved: number;
  /** The first that led here. */
  route?: Route;
  /** A WebP, if a report is wanted. False if the game would give none. */
  picture?: Buffer | false;
}

export const labelOf = ({ role, text, name }: Item): string =>
  `${role} ${(text ?? name ?? '')
    .trimStart()
    .replace(/\n.*/s, '')
    .replace(/[-+]?\d[\d.,:]*/g, '')
    // Without the mark of a menu's chosen row.
    .replace(/^[>*»►▶→\s-]+(?=\p{L})/u, '')
    .trim()
    .slice(0, 60)}`;

export const labelsOf = ({ items }: Look): string[] =>
  [...new Set(items.filter(({ role }) => role !== 'actor').map(labelOf))].slice(0, MOST_LABELS);

function likeness(first: string[], second: string[]): number {
  const others = new Set(second);
  const shared = first.filter((label) => others.has(label)).length;
  const all = first.length + second.length - shared;
  return all === 0 ? 1 : shared / all;
}

export const areAlike = (first: string[], second: string[]): boolean => likeness(first, second) >= ALIKE;

/** An actor answers there. It is presumed of a new screen. */
export const isPlay = ({ leads, moved }: Screen): boolean => (moved + 0.5) / (leads + 1) > 0.3;

export class Screens {
  readonly list: Screen[] = [];
  #stretches = 0;

  get isFull(): boolean {
    return this.list.length >= MOST_SCREENS;
  }

  /** How much a random stretch of held controls promises on a screen, beside an untried button's 1. */
  stretchWeightOf({ stretches, answered }: Screen, hasKeys: boolean, hasButtons: boolean): number {
    const share = (answered + (hasKeys && !hasButtons ? 0.8 : 0.25)) / (stretches + 1.5);
    return (10 * share ** 2) / (hasKeys ? 1 : 1 + (this.#stretches / 6) ** 2);
  }

  noteStretch(
    screen: Screen,
    effects: { hasMoved: boolean; isLively: boolean }[],
    hadActor: boolean,
    hasStayed: boolean,
  ): void {
    const hasMoved = hasStayed && effects.some((effect) => effect.hasMoved);
    // Among things that move, an actor should soon be found.
    const promise = effects.some((effect) => effect.isLively) ? (hadActor ? 0.5 : 0.9) : 0;
    screen.answered += hasMoved ? 1 : promise * 0.96 ** screen.stretches;
    screen.stretches++;
    screen.leads += Number(hadActor && hasStayed);
    screen.moved += Number(hadActor && hasMoved);
    this.#stretches++;
  }

  /** Once the list is full, a look counts as the screen that it is most like. */
  of(look: Look): Screen {
    const labels = labelsOf(look);
    const scores = this.list.map((known) =>
      known.scene === look.scene ? likeness(known.labels, labels) : -1,
    );
    const most = Math.max(...scores);
    if (most >= ALIKE || this.isFull) return this.list[scores.indexOf(most)] as Screen;

    const texts = look.items.flatMap(({ text }) => text?.trim().slice(0, 60) || []).slice(0, 6);
    const screen = {
      number: this.list.length,
      scene: look.scene,
      labels,
      texts,
      stretches: 0,
      answered: 0,
      leads: 0,
      moved: 0,
    };
    this.list.push(screen);
    return screen;
  }
}
