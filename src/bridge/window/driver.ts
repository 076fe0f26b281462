import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { sleep } from '../../base/waiting.ts';
import { toRgb } from '../../os/window/bitmap.ts';
import type { GameWindow } from '../../os/window/window.ts';
import type { RunningGame } from '../bridge.ts';
import type {
  Call,
  Capturing,
  InputDriver,
  Pace,
  Pixels,
  Plan,
  Point,
  Ran,
  TimedEvent,
} from '../play/driver.ts';
import { WINDOW_FRAME_MS } from '../play/input/arguments.ts';
import { pictureSize } from '../play/pictures/picture.ts';
import { chooseWindow, summaryOf } from './choose.ts';
import { Controls } from './controls.ts';

/** How long a slow game is given to read an event before the next is sent. */
const READ_MS = 2000;
const DRAG_MOVES = 8;

const PACE: Pace = {
  isStepwise: true,
  // The system calls two clicks a double click only if they come quickly.
  double(length) {
    const each = Math.min(length, 2);
    return [each, 2 * each, 3 * each];
  },
  // The driver waits after each move anyway.
  drag: (length) => ({ moves: Array(DRAG_MOVES).fill(length), release: length }),
};

/** From a pixel of the window's picture to the window's own. */
function inWindow(window: GameWindow, { x, y }: Point): Point {
  const { width, height, scale } = pictureSize(window);
  if (x >= width || y >= height) {
    const message = `That is outside the picture, which is ${width} by ${height}. Take coordinates from window/capture.`;
    throw new GabsError('invalid_argument', message);
  }
  const own = (value: number, side: number): number =>
    Math.min(side - 1, Math.floor((Math.round(value) + 0.5) / scale));
  return { x: own(x, window.width), y: own(y, window.height) };
}

/** A driver without frames. Windows are looked up for each call, since games replace theirs. */
export class WindowDriver implements InputDriver {
  readonly pace = PACE;
  readonly hasLayout = true;
  readonly #controls = new Controls();
  #lastPlan: Promise<unknown> = Promise.resolve();

  constructor(readonly game: RunningGame) {}

  isDown(key: string): boolean {
    return this.#controls.isDown(key);
  }

  /** There is one keyboard and one mouse, so plans take turns. */
  run(plan: Plan, call: Call): Promise<Ran> {
    const done = this.#lastPlan.then(async () => {
      call.signal.throwIfAborted();
      await this.#perform(plan, call);
      return { warning: this.#controls.takeWarnings().join(' ') || undefined };
    });
    this.#lastPlan = done.catch(() => {});
    return done;
  }

  async capture(
    { window: id }: Capturing,
    signal: AbortSignal,
  ): Promise<{ screen: Pixels; more: JsonObject }> {
    const { window, all } = await chooseWindow(this.game, { id }, signal);
    const bitmap = await window.capture();
    const screen = { width: bitmap.width, height: bitmap.height, rgb: toRgb(bitmap) };
    const dialogs = all.filter((other) => other.role === 'dialog' && other !== window).map(summaryOf);
    return { screen, more: dialogs.length > 0 ? { dialogs } : {} };
  }

  async releaseAll(): Promise<void> {
    await this.#lastPlan;
    await this.#controls.releaseAll();
  }

  async #perform({ events, window: id }: Plan, { signal, onSent }: Call): Promise<void> {
    const controls = this.#controls;
    // A key comes up by the route of its press, even if the window has gone.
    const released = events.flatMap((event) => (event.type === 'key' && !event.down ? event.key : []));
    if (released.length === events.length) {
      onSent();
      for (const key of released) await controls.release(key);
      return;
    }

    const { window } = await chooseWindow(
      this.game,
      { id, preferDialog: events[0]?.type !== 'move' },
      signal,
    );
    const placed = events.map((event) =>
      event.type === 'move' ? { ...event, ...inWindow(window, event) } : event,
    );
    await controls.focus(window, signal);
    signal.throwIfAborted();
    onSent();

    const pressed = new Set<string>();
    try {
      await this.#send(window, placed, pressed, signal);
    } catch (error) {
      for (const name of [...pressed].reverse()) await controls.release(name);
      throw error;
    }
  }

  async #send(
    window: GameWindow,
    events: TimedEvent[],
    pressed: Set<string>,
    signal: AbortSignal,
  ): Promise<void> {
    const controls = this.#controls;
    const isDoubleClick = events.some((event) => event.type === 'button' && event.clicks > 1);
    let now = 0;
    // Without a move, the pointer stays where it is, as a captured one must.
    let at: Point | undefined;

    for (const event of events) {
      const ms = (event.at - now) * WINDOW_FRAME_MS;
      const isRelease = 'down' in event && !event.down && pressed.size > 0;
      if (isDoubleClick) await sleep(ms, signal);
      else if (ms > 0 || (isRelease && event.at === 0)) await this.#wait(window, ms, signal);
      now = event.at;

      if (event.type === 'move') {
        at = { x: event.x, y: event.y };
        await controls.send(window, { type: 'move', at });
        await this.#wait(window, WINDOW_FRAME_MS, signal);
      } else if (event.type === 'motion') {
        await controls.send(window, { type: 'motion', dx: Math.round(event.dx), dy: Math.round(event.dy) });
      } else if (event.type === 'key' || event.type === 'button') {
        const name = event.type === 'key' ? event.key : event.button;
        await controls.release(name, event.type === 'button' ? at : undefined);
        if (!event.down) continue;
        pressed.add(name);
        await controls.send(
          window,
          event.type === 'key'
            ? { type: 'key', key: name, down: true }
            : { type: 'button', button: event.button, at, down: true, isSecond: event.clicks > 1 },
        );
      } else if (event.type === 'wheel' && event.down) {
        await controls.send(window, { type: 'wheel', at, notchesDown: event.notches });
      } else if (event.type === 'text' && event.down) {
        await controls.send(window, { type: 'text', text: event.text });
      }
    }
    if (events.at(-1)?.type !== 'move') await this.#wait(window, WINDOW_FRAME_MS, signal);
  }

  /** Waits `ms`, and longer if the game has not yet had a frame in which to see what was sent. */
  async #wait(window: GameWindow, ms: number, signal: AbortSignal): Promise<void> {
    const untilSeen = async (): Promise<void> => {
      if ((await window.answers(READ_MS)) === false)
        this.#controls.warn('The window is not reading its input. The game may be loading or hung.');
      await sleep(Math.min(ms, WINDOW_FRAME_MS), signal);
    };
    await Promise.all([sleep(ms, signal), untilSeen()]);
  }
}
