// Tells a game's screens apart by what stands on them.

import type { Controls } from '../../bridge/play/driver.ts';
import type { Item } from '../../bridge/play/look/things.ts';
import type { Route } from './route.ts';

const MOST_SCREENS = 200;
const MOST_LABELS = 100;
/** The share of their labels that two looks at one screen have in common. */
const ALIKE = 0.55;

/** The result of `screen/look`. */
export interface Look {
  scene?: string;
  size?: [width: number, height: number];
  items: Item[];
  controls?: Controls;
}

export interface Screen {
  number: number;
  scene?: string;
  /** Of its first look, with no numbers. */
  labels: string[];
  /** As they stood there. */
  texts: string[];
  /** How many stretches of held controls began here, and in how many the game answered. */
  stretches: number;
  answered: number;
  /** What has been spent here on stretches, and on single moves. */
  costs: { stretch: number; single: number };
  /** The first that led here. */
  route?: Route;
  /** A WebP, if a report is wanted. False if the game would give none. */
  picture?: Buffer | false;
}

export const labelOf = ({ role, text, name }: Item): string =>
  `${role} ${(text ?? name ?? '')
    .replace(/[-+]?\d[\d.,:]*/g, '')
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

export class Screens {
  readonly list: Screen[] = [];

  get isFull(): boolean {
    return this.list.length >= MOST_SCREENS;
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
      costs: { stretch: 0, single: 0 },
    };
    this.list.push(screen);
    return screen;
  }
}
