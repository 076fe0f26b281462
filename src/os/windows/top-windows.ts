import type { Dialog } from '../platform.ts';
import { win32 } from './win32.ts';

const DIALOG_CLASS = '#32770';
/** A console's window names its first program as owner, yet closing it ends every program in it. */
const CONSOLE_CLASSES = ['ConsoleWindowClass', 'PseudoConsoleWindow'];
const MOST_WINDOWS = 10_000;
const MOST_CHARACTERS = 2000;

const findWindow = win32<[parent: number, after: number, className: string | null, title: null]>(
  'user32',
  'intptr_t FindWindowExW(intptr_t, intptr_t, str16, str16)',
);
const isVisible = win32<[window: number]>('user32', 'int IsWindowVisible(intptr_t)');
const getOwner = win32<[window: number, pid: Buffer]>(
  'user32',
  'uint32_t GetWindowThreadProcessId(intptr_t, void *)',
);
const getClass = win32<[window: number, Buffer, number]>(
  'user32',
  'int GetClassNameW(intptr_t, void *, int)',
);
// Unlike GetWindowTextW, it reads another process's controls, and sends no message that a hung one would sit on.
const getText = win32<[window: number, Buffer, number]>(
  'user32',
  'int InternalGetWindowText(intptr_t, void *, int)',
);

function readWith(get: typeof getText, window: number): string {
  const text = Buffer.alloc(2 * MOST_CHARACTERS);
  const length = get(window, text, MOST_CHARACTERS);
  return text.toString('utf16le', 0, 2 * length) + (length === MOST_CHARACTERS - 1 ? '…' : '');
}

export const titleOf = (window: number): string => readWith(getText, window);
const classOf = (window: number): string => readWith(getClass, window);

export function pidOf(window: number): number {
  const pid = Buffer.alloc(4);
  getOwner(window, pid);
  return pid.readUInt32LE();
}

/** The windows directly in `parent`, or with 0 on the desktop, from the front to the back. */
function windowsIn(parent: number, className: string | null = null): number[] {
  const found = new Set<number>();
  let window = findWindow(parent, 0, className, null);
  // Windows that change places while we look can lead round in a circle.
  for (
    ;
    window && !found.has(window) && found.size < MOST_WINDOWS;
    window = findWindow(parent, window, className, null)
  )
    found.add(window);
  return [...found].filter((one) => isVisible(one));
}

/** The visible top-level windows of these processes. */
export function windowsOf(pids: number[]): number[] {
  return windowsIn(0).filter(
    (window) => pids.includes(pidOf(window)) && !CONSOLE_CLASSES.includes(classOf(window)),
  );
}

export const allDialogs = (): number[] => windowsIn(0, DIALOG_CLASS);

export function readDialog(window: number): Dialog {
  const texts = (className: string): string[] => windowsIn(window, className).map(titleOf).filter(Boolean);
  return {
    title: titleOf(window),
    text: [...texts('Static'), ...texts('Edit')].join('\n'),
    // An "&" marks the letter that presses the button.
    buttons: texts('Button').map((label) => label.replace(/&(.)/g, '$1')),
  };
}

export const dialogOf = (window: number): Dialog | undefined =>
  classOf(window) === DIALOG_CLASS ? readDialog(window) : undefined;
