import type { Point, Rect, Role } from '../../../../src/bridge/play/driver.ts';
import type { Foreign } from '../state.ts';

/** A node that shows, with its place in the stage's units. */
export interface Shown {
  node: Foreign;
  rect: Rect;
  /** Without one, it only covers others. */
  role?: Role;
  isOpaque?: boolean;
  /** The node that takes clicks and that this is a part of. */
  owner?: Foreign;
}

/** One canvas that a library draws its display list on. */
export interface Stage {
  canvas: HTMLCanvasElement;
  size: [number, number];
  /** What `game` means. */
  game?: Foreign;
  scene?: string;
  roots: Foreign[];
  childrenOf(node: Foreign): Foreign[];
  nameOf(node: Foreign): string | undefined;
  typeOf(node: Foreign): string;
  /** In the order of drawing. */
  shown(): Shown[];
  /** The nodes that a press there would reach, as the library itself finds them. */
  reached(point: Point): Foreign[];
}

export const textOf = ({ text }: Foreign): string | undefined =>
  typeof text === 'string' && text.trim() ? text : undefined;
