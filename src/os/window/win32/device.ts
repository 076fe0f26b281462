import type { InputEvent } from '../window.ts';
import { keysFor } from './keys.ts';
import { SCREEN, translate, user32 } from './user32.ts';

const sendInput = user32<[count: number, inputs: Buffer, size: number]>(
  'uint32_t SendInput(uint32_t, void *, int)',
);
const setCursor = user32<[x: number, y: number]>('int SetCursorPos(int, int)');
const systemMetric = user32<[number]>('int GetSystemMetrics(int)');

const INPUT_BYTES = 40;
const KEY = { extended: 1, up: 2, unicode: 4 };
/** The flag for each button's release is twice that for its press. */
const MOUSE = { move: 1, left: 2, right: 8, middle: 0x20, wheel: 0x800 };
const BUTTONS_SWAPPED = 23;
const OTHER_SIDE = { left: 'right', right: 'left', middle: 'middle' } as const;
export const WHEEL_NOTCH = 120;

function keyInput(virtualKey: number, scanCode: number, flags: number): Buffer {
  const input = Buffer.alloc(INPUT_BYTES);
  input.writeUInt32LE(1, 0);
  input.writeUInt16LE(virtualKey, 8);
  input.writeUInt16LE(scanCode, 10);
  input.writeUInt32LE(flags, 12);
  return input;
}

function mouseInput(flags: number, wheel = 0): Buffer {
  const input = Buffer.alloc(INPUT_BYTES);
  input.writeInt32LE(wheel, 16);
  input.writeUInt32LE(flags, 20);
  return input;
}

const inject = (inputs: Buffer[]): void => void sendInput(inputs.length, Buffer.concat(inputs), INPUT_BYTES);

/** Does nothing, but Windows lets the source of the last input choose the foreground window. */
export const injectNothing = (): void => inject([mouseInput(0)]);

function inputsFor(window: number, event: InputEvent): Buffer[] {
  switch (event.type) {
    case 'key': {
      const keys = keysFor(window, event.key);
      return (event.down ? keys : keys.reverse()).map(({ virtualKey, scanCode, isExtended }) =>
        keyInput(virtualKey, scanCode, (isExtended ? KEY.extended : 0) | (event.down ? 0 : KEY.up)),
      );
    }
    case 'text':
      return event.text
        .split('')
        .flatMap((unit) => [0, KEY.up].map((up) => keyInput(0, unit.charCodeAt(0), KEY.unicode | up)));
    case 'move':
      return [mouseInput(MOUSE.move)];
    case 'motion': {
      const input = mouseInput(MOUSE.move);
      input.writeInt32LE(event.dx, 8);
      input.writeInt32LE(event.dy, 12);
      return [input];
    }
    case 'button': {
      const button = systemMetric(BUTTONS_SWAPPED) ? OTHER_SIDE[event.button] : event.button;
      return [mouseInput(MOUSE[button] * (event.down ? 1 : 2))];
    }
    case 'wheel':
      return Array(Math.abs(event.notchesDown)).fill(
        mouseInput(MOUSE.wheel, -Math.sign(event.notchesDown) * WHEEL_NOTCH),
      );
  }
}

/** Acts as the real keyboard or mouse. */
export function sendToDevice(window: number, event: InputEvent): void {
  // A button comes up where the pointer is, since its own point may by now be another program's.
  if ('at' in event && event.at && !(event.type === 'button' && !event.down)) {
    const { x, y } = translate(event.at, window, SCREEN);
    setCursor(x, y);
  }
  inject(inputsFor(window, event));
}
