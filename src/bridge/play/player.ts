import { Queue } from '../../base/waiting.ts';
import type { InputDriver, Point } from './driver.ts';
import type { Screen } from './look/screen.ts';

/** Engines and the window share their tools. A window counts in milliseconds, and a game may have several. */
export interface Surface {
  isWindow: boolean;
  prefix: 'input' | 'window';
  capture: string;
}

export const ENGINE: Surface = { isWindow: false, prefix: 'input', capture: 'screen/capture' };
export const WINDOW: Surface = { isWindow: true, prefix: 'window', capture: 'window/capture' };

/** One connection's means of playing a game. */
export class Player<Through extends InputDriver = InputDriver> {
  /** Nothing else may run frames between aiming at a thing and pressing it. */
  readonly turns = new Queue();
  /** Where a named target was pressed and is still held, since pressing a thing may change it. */
  lastPress: { target: string; point: Point } | undefined;

  constructor(
    readonly driver: Through,
    readonly screen?: Screen,
  ) {}
}
