import { win32 } from '../../windows/win32.ts';
import type { Point, Size } from '../window.ts';

export const user32 = <Args extends unknown[]>(prototype: string): ((...args: Args) => number) =>
  win32<Args>('user32', prototype);

export const postMessage = user32<[window: number, message: number, w: number, l: number]>(
  'int PostMessageW(intptr_t, uint32_t, uintptr_t, intptr_t)',
);
const clientRect = user32<[number, Buffer]>('int GetClientRect(intptr_t, void *)');
const mapPoints = user32<[from: number, to: number, points: Buffer, count: number]>(
  'int MapWindowPoints(intptr_t, intptr_t, void *, uint32_t)',
);
const threadAndProcess = user32<[number, null]>('uint32_t GetWindowThreadProcessId(intptr_t, void *)');
const scalingOf = user32<[number]>('intptr_t GetWindowDpiAwarenessContext(intptr_t)');
const setScaling = user32<[number]>('intptr_t SetThreadDpiAwarenessContext(intptr_t)');

export const SCREEN = 0;

/**
 * On a scaled display Windows gives each program sizes and points in the pixels that it believes in.
 * Within `work`, ours are the game's, so its picture is whole and a click lands where the picture says.
 */
export function inPixelsOf<T>(window: number, work: () => T): T {
  const before = setScaling(scalingOf(window));
  try {
    return work();
  } finally {
    if (before) setScaling(before);
  }
}

export function sizeOf(window: number): Size {
  const box = Buffer.alloc(16);
  inPixelsOf(window, () => clientRect(window, box));
  return { width: box.readInt32LE(8), height: box.readInt32LE(12) };
}

export const threadOf = (window: number): number => threadAndProcess(window, null);

export function translate({ x, y }: Point, from: number, to: number): Point {
  const point = Buffer.from(Int32Array.of(x, y).buffer);
  mapPoints(from, to, point, 1);
  return { x: point.readInt32LE(0), y: point.readInt32LE(4) };
}

/** A POINT that is passed by value, which on 64 bits is one integer. */
export const packed = ({ x, y }: Point): bigint => Buffer.from(Int32Array.of(x, y).buffer).readBigInt64LE();
