import { GabsError } from '../../../base/errors.ts';
import { dialogOf, pidOf, titleOf, windowsOf } from '../../windows/top-windows.ts';
import type { GameWindow, Point } from '../window.ts';
import { answers, outranksUs } from './answers.ts';
import { capture } from './capture.ts';
import { injectNothing, sendToDevice } from './device.ts';
import { sendToWindow } from './messages.ts';
import { inPixelsOf, packed, SCREEN, sizeOf, translate, user32 } from './user32.ts';

const foreground = user32<[]>('intptr_t GetForegroundWindow()');
const setForeground = user32<[number]>('int SetForegroundWindow(intptr_t)');
const windowAt = user32<[bigint]>('intptr_t WindowFromPoint(int64_t)');
const isMinimised = user32<[number]>('int IsIconic(intptr_t)');
const isEnabled = user32<[number]>('int IsWindowEnabled(intptr_t)');
const isHung = user32<[number]>('int IsHungAppWindow(intptr_t)');
const related = user32<[window: number, relation: number]>('intptr_t GetWindow(intptr_t, uint32_t)');
const windowValue = user32<[window: number, index: number]>('int32_t GetWindowLongW(intptr_t, int)');
const show = user32<[window: number, how: number]>('int ShowWindowAsync(intptr_t, int)');
const cursorPlace = user32<[Buffer]>('int GetCursorPos(void *)');
const cursorBounds = user32<[Buffer]>('int GetClipCursor(void *)');

const OWNER = 4;
const EXTENDED_STYLE = -20;
const TOOL_WINDOW = 0x80;
const WITHOUT_FOCUS = 4;
/** Toolkits keep tiny windows for their own ends. */
const SMALLEST_SIDE = 8;

function roleOf(id: number): GameWindow['role'] {
  const owner = related(id, OWNER);
  if (dialogOf(id) || (owner && !isEnabled(owner))) return 'dialog';
  return windowValue(id, EXTENDED_STYLE) & TOOL_WINDOW ? 'popup' : 'main';
}

function hasPoint(id: number, at: Point | undefined, pids: number[]): boolean {
  const cursor = new Int32Array(2);
  cursorPlace(Buffer.from(cursor.buffer));
  const point = at ? translate(at, id, SCREEN) : { x: cursor[0] ?? 0, y: cursor[1] ?? 0 };
  // The pointer stops at the edge of the screen, or where a program has fenced it in.
  const bounds = new Int32Array(4);
  cursorBounds(Buffer.from(bounds.buffer));
  const [left = 0, top = 0, right = 0, bottom = 0] = bounds;
  const isReachable = point.x >= left && point.x < right && point.y >= top && point.y < bottom;
  return isReachable && pids.includes(pidOf(windowAt(packed(point))));
}

function describe(id: number, pids: number[]): GameWindow {
  const { text, buttons } = dialogOf(id) ?? {};
  return {
    id,
    title: titleOf(id),
    ...(isMinimised(id) ? { width: 0, height: 0 } : sizeOf(id)),
    role: roleOf(id),
    text,
    buttons,
    answers: (ms) => answers(id, ms),
    capture: () => capture(id),
    restore: () => void show(id, WITHOUT_FOCUS),
    async askForFocus() {
      if (isHung(id)) return;
      injectNothing();
      setForeground(id);
    },
    hasKeyboard: async () => foreground() === id,
    hasPoint: async (at) => inPixelsOf(id, () => hasPoint(id, at, pids)),
    async send(event, route, held) {
      if (outranksUs(id)) {
        const message =
          'The game runs as administrator, so Windows drops input from GABS. Run both with the same rights.';
        throw new GabsError('unsupported', message);
      }
      inPixelsOf(id, () => (route === 'device' ? sendToDevice(id, event) : sendToWindow(id, event, held)));
    },
  };
}

export function win32Windows(pids: number[]): GameWindow[] {
  return windowsOf(pids)
    .map((id) => describe(id, pids))
    .filter(({ id, width, height }) => isMinimised(id) || Math.min(width, height) >= SMALLEST_SIDE);
}
