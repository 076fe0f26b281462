import type { InputEvent, Point } from '../window.ts';
import { WHEEL_NOTCH } from './device.ts';
import { keysFor } from './keys.ts';
import { packed, postMessage, SCREEN, threadOf, translate, user32 } from './user32.ts';

const threadInfo = user32<[thread: number, info: Buffer]>('int GetGUIThreadInfo(uint32_t, void *)');
const isChild = user32<[parent: number, window: number]>('int IsChild(intptr_t, intptr_t)');
const childAt = user32<[number, bigint, number]>(
  'intptr_t ChildWindowFromPointEx(intptr_t, int64_t, uint32_t)',
);

const WM = { keyDown: 0x100, char: 0x102, systemKeyDown: 0x104, move: 0x200, wheel: 0x20a };
/** Each is followed by the numbers of its release and its double click. */
const BUTTON_DOWN = { left: 0x201, right: 0x204, middle: 0x207 };
const STATE_BITS: Record<string, number> = { left: 1, right: 2, Shift: 4, Control: 8, middle: 16 };
const SKIP_HIDDEN_AND_DISABLED = 3;
const [LEFT_SHIFT, RIGHT_ALT, ANY_SHIFT] = [0xa0, 0xa5, 0x10];

const words = ({ x, y }: Point): number => (y << 16) | (x & 0xffff);

/** The control that keys go to, which in a dialog is not the window itself. */
function focusedIn(window: number): number {
  const info = Buffer.alloc(72);
  info.writeUInt32LE(info.length);
  const focused = threadInfo(threadOf(window), info) ? Number(info.readBigInt64LE(16)) : 0;
  return isChild(window, focused) ? focused : window;
}

function controlAt(window: number, at: Point): { control: number; at: Point } {
  const child = childAt(window, packed(at), SKIP_HIDDEN_AND_DISABLED);
  return child && child !== window ? controlAt(child, translate(at, window, child)) : { control: window, at };
}

function postKey(window: number, key: string, down: boolean, withAlt: boolean): void {
  const keys = keysFor(window, key);
  for (const { virtualKey, scanCode, isExtended } of down ? keys : keys.reverse()) {
    // Messages name a modifier without its side.
    const isSided = virtualKey >= LEFT_SHIFT && virtualKey <= RIGHT_ALT;
    const code = isSided ? ANY_SHIFT + ((virtualKey - LEFT_SHIFT) >> 1) : virtualKey;
    const details =
      1 | (scanCode << 16) | (isExtended ? 1 << 24 : 0) | (withAlt ? 1 << 29 : 0) | (down ? 0 : 3 << 30);
    postMessage(
      focusedIn(window),
      (withAlt ? WM.systemKeyDown : WM.keyDown) + (down ? 0 : 1),
      code,
      details >>> 0,
    );
  }
}

/** Posts the event to this window alone. */
export function sendToWindow(window: number, event: InputEvent, held: string[]): void {
  if (event.type === 'key') {
    postKey(window, event.key, event.down, [...held, event.key].includes('Alt'));
  } else if (event.type === 'text') {
    for (const unit of event.text.split('')) postMessage(focusedIn(window), WM.char, unit.charCodeAt(0), 1);
  } else if (event.type !== 'motion' && event.at) {
    const { control, at } = controlAt(window, event.at);
    const state = held.reduce((bits, name) => bits | (STATE_BITS[name] ?? 0), 0);
    if (event.type === 'move') postMessage(control, WM.move, state, words(at));
    if (event.type === 'wheel') {
      const turn = words({ x: state, y: -event.notchesDown * WHEEL_NOTCH }) >>> 0;
      postMessage(control, WM.wheel, turn, words(translate(event.at, window, SCREEN)));
    }
    if (event.type === 'button') {
      const bit = STATE_BITS[event.button] ?? 0;
      const step = event.down ? (event.isSecond && takesDoubleClicks(control) ? 2 : 0) : 1;
      postMessage(
        control,
        BUTTON_DOWN[event.button] + step,
        event.down ? state | bit : state & ~bit,
        words(at),
      );
    }
  }
}

const classValue = user32<[number, number]>('uint32_t GetClassLongW(intptr_t, int)');
const [CLASS_STYLE, DOUBLE_CLICKS] = [-26, 8];

const takesDoubleClicks = (window: number): boolean =>
  (classValue(window, CLASS_STYLE) & DOUBLE_CLICKS) !== 0;
