import { setTimeout } from 'node:timers/promises';
import { lastError } from '../../windows/win32.ts';
import { postMessage, user32 } from './user32.ts';

const ACCESS_DENIED = 5;
/** The last of the numbers that are left to programs. WM_NULL passes even where input does not. */
const UNUSED_MESSAGE = 0xbfff;
const ABORT_IF_HUNG = 2;
/** The call blocks GABS, so it is made in short pieces. */
const PIECE_MS = 25;

const isWindow = user32<[number]>('int IsWindow(intptr_t)');
const sendWithin = user32<[window: number, message: 0, w: 0, l: 0, flags: number, ms: number, result: null]>(
  'intptr_t SendMessageTimeoutW(intptr_t, uint32_t, uintptr_t, intptr_t, uint32_t, uint32_t, void *)',
);

/** A program that runs as administrator takes no messages and no input from one that does not. */
export function outranksUs(window: number): boolean {
  // The first use of a function binds it, which would clear the error.
  lastError();
  return !postMessage(window, UNUSED_MESSAGE, 0, 0) && lastError() === ACCESS_DENIED;
}

export async function answers(window: number, ms: number): Promise<boolean | undefined> {
  const until = Date.now() + ms;
  while (!sendWithin(window, 0, 0, 0, ABORT_IF_HUNG, PIECE_MS, null)) {
    if (!isWindow(window)) return undefined;
    if (Date.now() > until) return false;
    await setTimeout(5);
  }
  return true;
}
