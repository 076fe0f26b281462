import type { JsonObject } from '../../../base/json.ts';
import type { Action } from '../../move.ts';
import type { Aim } from './aims.ts';
import type { Pointed } from './drag-odds.ts';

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

/** For a click, or with `to` a drag. */
export function onAims(
  from: Aim,
  to: Aim | undefined,
  more: JsonObject,
): Pick<Option, 'action' | 'needs' | 'points'> {
  const between = (start: JsonObject, end?: JsonObject): JsonObject => ({
    ...more,
    ...start,
    ...(end && { to: end }),
  });
  const named = (from.named ?? to?.named) && between(from.named ?? from.target, to?.named ?? to?.target);
  const aims = to ? [from, to] : [from];
  return {
    action: { tool: 'input/mouse', role: 'mouse', args: between(from.target, to?.target), named },
    needs: aims.flatMap(({ role, label }) => (role === 'anywhere' ? [] : label)),
    points: aims.flatMap(({ role, label, target }) => (role === 'anywhere' ? { label, target } : [])),
  };
}

/** What has failed if the move does. Another drag with the same purpose may well work. */
export const attemptOf = ({ pointed, id, purpose }: Option): string => (pointed?.to ? id : purpose);
