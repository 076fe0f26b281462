import { GabsError } from '../../base/errors.ts';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Rectangle = Point & Size;

/** Four bytes a pixel, blue first, row by row from the top. */
export interface Bitmap extends Size {
  bgrx: Buffer;
}

export type Button = 'left' | 'middle' | 'right';

/** A key has the web's name, or is one character. A point is in the window's own pixels; without one, the pointer stays. */
export type InputEvent =
  | { type: 'key'; key: string; down: boolean }
  | { type: 'text'; text: string }
  | { type: 'move'; at: Point }
  | { type: 'motion'; dx: number; dy: number }
  | { type: 'button'; at?: Point; button: Button; down: boolean; isSecond?: boolean }
  | { type: 'wheel'; at?: Point; notchesDown: number };

/**
 * `device` acts as the real keyboard and mouse, so a game that polls sees it, but it goes to
 * whoever has the focus. `window` sends events to one window alone.
 */
export type Route = 'device' | 'window';

/** One of a game's windows, without its frame. Each method has a deadline of its own. */
export interface GameWindow extends Size {
  id: number;
  title: string;
  /** A popup is a menu or a tooltip. */
  role: 'main' | 'dialog' | 'popup';
  /** What a system dialog says. */
  text?: string;
  buttons?: string[];

  /** Whether the game reads its events within `ms`; nothing if there is no way to ask it. */
  answers(ms: number): Promise<boolean | undefined>;
  capture(): Promise<Bitmap>;
  /** Shows it again if it is minimised, which gives it a size of 0. */
  restore?(): void;
  /** The system may refuse. */
  askForFocus(): Promise<void>;
  /** Whether a real key would reach this window now. */
  hasKeyboard(): Promise<boolean>;
  /** Whether a real click there, or else at the pointer, would reach the game now. */
  hasPoint(at?: Point): Promise<boolean>;
  /** `held` names the keys and buttons that are down. */
  send(event: InputEvent, route: Route, held: string[]): Promise<void>;
}

export interface WindowOwner {
  pids: number[];
  /** The game's folder under the config folder. */
  folder: string;
}

export const windowGone = (): GabsError =>
  new GabsError('bridge_not_connected', 'The window closed or changed just now. Try again.');
