// Which things can be picked up, and where each can be put down. Learning the two apart takes far fewer tries.

import { crc32 } from 'node:zlib';
import { familyOf } from '../../state/names.ts';
import { type Aim, distanceBetween } from './aims.ts';
import { type Case, Odds } from './odds.ts';
import type { Pointed } from './pointed.ts';

const DOUBT = { grab: 6, drop: 1.5 };
/** In log-odds, before any try. */
const GRAB: Partial<Record<Aim['role'], number>> = { slider: 8, shape: 0, anywhere: -12 };
const GUESS = { grab: -4, boxed: 0, drop: -5, alike: 4, anywhere: -4 };
/** So many things that were seen to be held show that the game's variables tell of it. */
const LEAST_GRABS = 2;
const LEAST_DROPS = 10;

const DISTANCE = crc32('distance');
/** Of the thing that is dragged, and of where it is dropped. */
const PAIRS: [keyof Traits, keyof Traits][] = [
  ['label', 'label'],
  ['label', 'place'],
  ['text', 'text'],
  ['place', 'place'],
  ['look', 'look'],
  ['look', 'place'],
];

const mixed = (one: number, other: number): number =>
  Math.imul(one, 0x2c1b3c6d) ^ Math.imul(other + 1, 0x297a2d39);

/** Hashed. */
interface Traits {
  role: number;
  label: number;
  text: number;
  look: number;
  place: number;
}

function traitsOf({ role, label, text, figure, target }: Aim): Traits {
  const { x, y } = figure?.middle ?? target;
  return {
    role: crc32(`role ${role} ${figure !== undefined}`),
    label: crc32(`label ${familyOf(label)}`),
    text: crc32(`text ${text ?? label}`),
    look: crc32(`look ${figure?.look ?? role}`),
    place: crc32(`place ${Number(x) >> 5} ${Number(y) >> 5}`),
  };
}

export class DragOdds {
  readonly #grabs = new Odds(DOUBT.grab);
  readonly #drops = new Odds(DOUBT.drop);
  readonly #traits = new WeakMap<Aim, Traits>();
  #seenGrabs = 0;
  #goodDrops = 0;

  /** The game is played by dragging. */
  get isProven(): boolean {
    return this.#goodDrops >= LEAST_DROPS;
  }

  /** That a press on it picks something up. */
  ofGrab(aim: Aim): number {
    return aim.role === 'draggable' ? 1 : this.#grabs.chanceOf(this.#grab(aim));
  }

  /** That it does some good, once the thing has been picked up. `relations` say what the two have in common. */
  ofDrop(from: Aim, to: Aim, relations: string[]): number {
    return this.#drops.chanceOf(this.#drop(from, to, relations));
  }

  learn({ from, to, relations = [] }: Pointed, hasGrabbed: boolean, hasWorked: boolean): void {
    this.#seenGrabs += Number(hasGrabbed);
    this.#goodDrops += Number(hasGrabbed && hasWorked && to !== undefined);
    const isHeld = hasGrabbed || from.role === 'draggable' || (to !== undefined && hasWorked);
    const isTold = this.#seenGrabs >= LEAST_GRABS;
    // A drag from a button would only press it once more.
    if (isHeld || isTold || (hasWorked && !to)) this.#grabs.learn(this.#grab(from), isHeld);
    if (to && (isHeld || !isTold)) this.#drops.learn(this.#drop(from, to, relations), hasWorked);
  }

  #of(aim: Aim): Traits {
    const traits = this.#traits.get(aim) ?? traitsOf(aim);
    this.#traits.set(aim, traits);
    return traits;
  }

  #grab(aim: Aim): Case {
    const { role, label, look, place } = this.#of(aim);
    return {
      traits: [role, label, look, place, mixed(label, place), mixed(label, look)],
      guess: GRAB[aim.role] ?? (aim.figure ? GUESS.boxed : GUESS.grab),
    };
  }

  #drop(from: Aim, to: Aim, relations: string[]): Case {
    const [a, b] = [this.#of(from), this.#of(to)];
    const alone = [
      b.role,
      b.label,
      b.look,
      b.place,
      ~a.label,
      mixed(DISTANCE, distanceBetween(from, to) >> 4),
    ];
    const paired = PAIRS.map(([first, second]) => mixed(a[first], b[second]));
    // A likeness counts double, as it holds for things that have never been seen.
    const related = relations.map((relation) => crc32(relation));
    return {
      traits: [...alone, ...paired, ...related.flatMap((one) => [one, ~one, mixed(one, b.look)])],
      guess:
        GUESS.drop +
        (relations.length > 0 ? GUESS.alike : 0) +
        (to.role === 'anywhere' && !to.hasAnswered ? GUESS.anywhere : 0),
    };
  }
}
