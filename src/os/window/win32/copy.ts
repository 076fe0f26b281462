import { win32 } from '../../windows/win32.ts';
import type { Bitmap } from '../window.ts';
import { inPixelsOf, sizeOf, user32 } from './user32.ts';

const COPY = 0xcc0020;
/** The client area, with what Direct3D and OpenGL have drawn. */
const CLIENT_WITH_FULL_CONTENT = 3;

const gdi32 = <Args extends unknown[]>(prototype: string): ((...args: Args) => number) =>
  win32<Args>('gdi32', prototype);

const surfaceOf = user32<[number]>('intptr_t GetDC(intptr_t)');
const releaseSurface = user32<[number, number]>('int ReleaseDC(intptr_t, intptr_t)');
const printWindow = user32<[number, number, number]>('int PrintWindow(intptr_t, intptr_t, uint32_t)');
const createSurface = gdi32<[number]>('intptr_t CreateCompatibleDC(intptr_t)');
const createBitmap = gdi32<[number, number, number]>('intptr_t CreateCompatibleBitmap(intptr_t, int, int)');
const select = gdi32<[number, number]>('intptr_t SelectObject(intptr_t, intptr_t)');
const deleteObject = gdi32<[number]>('int DeleteObject(intptr_t)');
const deleteSurface = gdi32<[number]>('int DeleteDC(intptr_t)');
const fill = gdi32<number[]>('int PatBlt(intptr_t, int, int, int, int, uint32_t)');
const blit = gdi32<number[]>('int BitBlt(intptr_t, int, int, int, int, intptr_t, int, int, uint32_t)');
const readBits = gdi32<[number, number, 0, number, Buffer, Buffer, 0]>(
  'int GetDIBits(intptr_t, intptr_t, uint32_t, uint32_t, void *, void *, uint32_t)',
);
const BLACKNESS = 0x42;

/**
 * `print` has the window draw itself, which works for Direct3D but blocks until it answers. `blit` reads
 * the window's own surface and never blocks. Neither reads the screen, where another program may lie on top.
 */
export function copyWindow(window: number, method: 'print' | 'blit'): Bitmap | undefined {
  return inPixelsOf(window, () => {
    const { width, height } = sizeOf(window);
    const source = width > 0 && height > 0 && surfaceOf(window);
    if (!source) return undefined;

    const target = createSurface(source);
    const bitmap = createBitmap(source, width, height);
    const before = select(target, bitmap);
    fill(target, 0, 0, width, height, BLACKNESS);
    const copied =
      method === 'print'
        ? printWindow(window, target, CLIENT_WITH_FULL_CONTENT)
        : blit(target, 0, 0, width, height, source, 0, 0, COPY);
    select(target, before);

    // A BITMAPINFO: its size, the width, a negative height for top first, then 1 plane of 32 bits.
    const format = Buffer.alloc(64);
    Buffer.from(Int32Array.of(40, width, -height, 1 | (32 << 16)).buffer).copy(format);
    const bgrx = Buffer.alloc(width * height * 4);
    const rows = copied && readBits(source, bitmap, 0, height, bgrx, format, 0);

    deleteObject(bitmap);
    deleteSurface(target);
    releaseSurface(window, source);
    return rows ? { width, height, bgrx } : undefined;
  });
}
