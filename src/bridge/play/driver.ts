// All that must be written inside an engine. There, each request is a GABP tool named `driver/<method>`,
// which no caller is offered. Places are in pixels of the picture.

import type { JsonObject } from '../../base/json.ts';
import type { Picture, Size } from './picture.ts';

export interface Point {
  x: number;
  y: number;
}

export type Press =
  /** `key` is one of `NAMED_KEYS`, or the character that the key types without Shift. */
  | { type: 'key'; key: string; text?: string }
  /** Text that comes from no key, as from an input method. */
  | { type: 'text'; text: string }
  /** At the pointer. `clicks` is 2 for the second press of a double click. */
  | { type: 'button'; button: 'left' | 'right' | 'middle'; clicks: number }
  /** Down is positive. */
  | { type: 'wheel'; notches: number }
  | { type: 'action'; action: string };

export type InputEvent = (Press & { down: boolean }) | ({ type: 'move' } & Point);

/** `at` is how many of the plan's frames run before it. */
export type TimedEvent = InputEvent & { at: number };

/**
 * Plans that have frames run one at a time, in the order of their coming, and one with none runs at once.
 * A plan with a move outside the picture is refused whole. If the caller leaves, all that it holds is released.
 */
export interface Plan {
  /** In the order of their frames. */
  events: TimedEvent[];
  frames: number;
  /** Runs the frames as fast as it can, even if the game is not frozen. */
  hurry?: boolean;
  /** Freezes the game first. A freeze or a resume from elsewhere then fails the plan. */
  freeze?: boolean;
  /** Code that is tested after each frame, and ends the plan once it is true. */
  until?: string;
  /** For a game that has several. */
  window?: number;
}

/** A driver without frames gives only a warning, if it has one. */
export interface Ran {
  frame?: number;
  stepped?: number;
  matched?: boolean;
  warning?: string;
}

/** A text that a player can see, with its rectangle where that is known. */
export interface Item extends Partial<Point & Size> {
  text: string;
  /** Where to click, if that is not the middle of the rectangle. */
  at?: Point;
  /** The engine knows that it is more than a label. */
  isControl?: boolean;
}

export interface Items {
  /** In the order of drawing. */
  items: Item[];
  /** How many were past the driver's bound. */
  dropped?: number;
}

export interface Call {
  signal: AbortSignal;
  /** Fires just before a request that may change the game goes out. */
  onSent(): void;
}

/** How long the parts of a gesture last, given the length that the caller asked for. */
export interface Pace {
  /** Each character or notch takes a frame, and a move takes none. Otherwise they come at once, and last the length. */
  isStepwise: boolean;
  /** When the first press ends, when the second begins, and when that ends. */
  double(length: number): [number, number, number];
  /** When each move is made, and when the button comes up. */
  drag(length: number): { moves: number[]; release: number };
}

/** What a window can do too. */
export interface InputDriver {
  readonly pace: Pace;
  /** It finds the keys for a character in the system's layout. Otherwise it is sent those of a US keyboard. */
  readonly hasLayout: boolean;
  isDown(key: string): boolean;
  run(plan: Plan, call: Call): Promise<Ran>;
  capture(what: { window?: number }, signal: AbortSignal): Promise<Picture & JsonObject>;
  items?(signal: AbortSignal): Promise<Items>;
}

export interface Driver extends InputDriver {
  items(signal: AbortSignal): Promise<Items>;
  freeze(frozen: boolean, call: Call): Promise<{ frame: number; frozen: boolean }>;
  /** Gives `{value}`, with `truncated` if the value was cut. */
  eval(code: string, call: Call): Promise<JsonObject>;
}
