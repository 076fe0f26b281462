import type { Action } from '../../move.ts';
import type { Pointed } from './pointer/pointed.ts';

/** It is there to be had while an actor answers to the controls. */
export const PLAY = 'play';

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
  pointed?: Pointed;
  /** Of a drag: that it does some good. */
  chance?: number;
  /** A click on a thing, a tap or a wait. Any other move may do the same as one of those. */
  isPlain: boolean;
  /** The greatest number in its text. */
  price?: number;
}

export interface Offer {
  option: Option;
  /** That the game answers it. */
  chance: number;
}

/** What has failed if the move does. Another drag with the same purpose may well work. */
export const attemptOf = ({ pointed, id, purpose }: Option): string => (pointed?.to ? id : purpose);
