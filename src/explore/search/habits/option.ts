import type { JsonObject } from '../../../base/json.ts';
import type { Action } from '../../move.ts';

/** It is there to be had while an actor answers to the controls. */
export const PLAY = 'play';

export interface BarePoint {
  label: string;
  target: JsonObject;
}

/** A single move that can be made from what the screen shows. */
export interface Option {
  /** The same for a move on another thing with the same label. */
  purpose: string;
  id: string;
  /** Those that it belongs to, the widest first. */
  kinds: string[];
  /** What it has in common with moves on other things, such as that it drops like on like. */
  manner: string;
  action: Action;
  /** What must be there for it: the labels of the things that it acts on and drops on, or a key's place in a menu. */
  needs: string[];
  /** Those of its ends at which the screen shows nothing. */
  points?: BarePoint[];
  /** A click on a thing, a tap or a wait. Any other move may do the same as one of those. */
  isPlain: boolean;
  /** How many other texts name the thing that it acts on, up to 2. */
  mentions?: number;
  /** The greatest number in its text. */
  price?: number;
}

export interface Offer {
  option: Option;
  /** That the game answers it. */
  chance: number;
}
