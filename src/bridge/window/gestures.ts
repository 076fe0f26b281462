import { GabsError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import type { GameWindow, Point } from '../../os/window/window.ts';
import type { KeyPress } from '../play/keys.ts';
import { pictureSize } from '../play/picture.ts';
import type { Controls } from './controls.ts';
import type { Arguments } from './tools.ts';

/** How long a slow game is given to read an event before the next is sent. */
const READ_MS = 2000;
const FRAME_MS = 20;
const DOUBLE_CLICK_MS = 40;
const DRAG_STEPS = 8;

export interface Gesture {
  controls: Controls;
  window: GameWindow;
  signal: AbortSignal;
}

/** Waits `ms`, and longer if the game has not yet had a frame in which to see what was sent. */
async function hold({ controls, window, signal }: Gesture, ms: number): Promise<void> {
  const untilSeen = async (): Promise<void> => {
    if ((await window.answers(READ_MS)) === false)
      controls.warn('The window is not reading its input. The game may be loading or hung.');
    await sleep(Math.min(ms, FRAME_MS), signal);
  };
  await Promise.all([sleep(ms, signal), untilSeen()]);
}

export async function pressKey(
  gesture: Gesture,
  { key, modifiers }: KeyPress,
  { state, ms }: Arguments<'window/key'>,
): Promise<void> {
  const { controls, window } = gesture;
  // A modifier that an earlier call holds stays down.
  const keys = [...modifiers.filter((modifier) => !controls.isDown(modifier)), key];
  let staysDown = false;
  try {
    for (const name of keys) {
      await controls.release(name);
      await controls.send(window, { type: 'key', key: name, down: true });
    }
    staysDown = state === 'down';
    if (!staysDown) await hold(gesture, ms);
  } finally {
    if (!staysDown) for (const name of keys.reverse()) await controls.release(name);
  }
  await hold(gesture, FRAME_MS);
}

export async function typeText(gesture: Gesture, text: string): Promise<void> {
  const { controls, window, signal } = gesture;
  // In short runs, so that a cancellation or a change of focus is soon noticed.
  for (const [run] of text.matchAll(/\r\n?|[\n\t]|[^\r\n\t]{1,32}/gu)) {
    signal.throwIfAborted();
    const key = run === '\t' ? 'Tab' : /^[\r\n]/.test(run) ? 'Enter' : undefined;
    if (key) await pressKey(gesture, { name: key, key, modifiers: [] }, { key, ms: FRAME_MS });
    else await controls.send(window, { type: 'text', text: run });
  }
  await hold(gesture, FRAME_MS);
}

/** From a pixel of the window's picture to the window's own. */
function inWindow(window: GameWindow, { x, y }: Point): Point {
  const { width, height, scale } = pictureSize(window);
  if (x < 0 || y < 0 || x >= width || y >= height) {
    const message = `(${x}, ${y}) is outside the picture, which is ${width} by ${height}. Take coordinates from window/capture.`;
    throw new GabsError('invalid_argument', message);
  }
  const own = (value: number, side: number): number =>
    Math.min(side - 1, Math.floor((Math.floor(value) + 0.5) / scale));
  return { x: own(x, window.width), y: own(y, window.height) };
}

/** Checks the arguments against the window, and gives what carries them out. */
export function planMouse(
  window: GameWindow,
  args: Arguments<'window/mouse'>,
): (gesture: Gesture) => Promise<void> {
  const { button, ms, to, wheel } = args;
  const action = args.action ?? (to ? 'drag' : wheel === undefined ? 'click' : 'wheel');
  for (const [owner, name, value] of [
    ['drag', 'to', to],
    ['wheel', 'wheel', wheel],
  ] as const) {
    if ((action === owner) !== (value !== undefined))
      throw new GabsError(
        'invalid_argument',
        `window/mouse: the action "${owner}" and "${name}" go together. Give both or neither.`,
      );
  }
  const at = inWindow(window, args);
  const end = to ? inWindow(window, to) : at;

  return async (gesture) => {
    const { controls } = gesture;
    const moveTo = async (point: Point): Promise<void> => {
      await controls.send(window, { type: 'move', at: point });
      await hold(gesture, FRAME_MS);
    };
    const press = async (isSecond = false): Promise<void> => {
      await controls.release(button, at);
      await controls.send(window, { type: 'button', at, button, down: true, isSecond });
    };
    const pressWhile = async (work: () => Promise<void>, isSecond = false): Promise<void> => {
      await press(isSecond);
      await work().finally(() => controls.release(button, end));
    };

    await moveTo(at);
    if (action === 'wheel') await controls.send(window, { type: 'wheel', at, notchesDown: wheel ?? 0 });
    if (action === 'down') await press();
    if (action === 'up') await controls.release(button, at);
    if (action === 'click') await pressWhile(() => hold(gesture, ms));
    if (action === 'double') {
      const briefly = (): Promise<void> => sleep(Math.min(ms, DOUBLE_CLICK_MS), gesture.signal);
      await pressWhile(briefly);
      await briefly();
      await pressWhile(briefly, true);
    }
    if (action === 'drag') {
      await pressWhile(async () => {
        await hold(gesture, ms);
        for (let step = 1; step <= DRAG_STEPS; step++) {
          const along = (from: number, until: number): number =>
            Math.round(from + ((until - from) * step) / DRAG_STEPS);
          await moveTo({ x: along(at.x, end.x), y: along(at.y, end.y) });
        }
      });
    }
    if (action !== 'move') await hold(gesture, FRAME_MS);
  };
}
