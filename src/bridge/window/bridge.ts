import { GabsError } from '../../base/errors.ts';
import type { JsonObject } from '../../base/json.ts';
import { abortable, within } from '../../base/waiting.ts';
import { toRgb } from '../../os/window/bitmap.ts';
import type { GameWindow } from '../../os/window/window.ts';
import type { Bridge, Closure, GameTool, RunningGame } from '../bridge.ts';
import { parseKey } from '../play/keys.ts';
import { fitPicture, pictureSize } from '../play/picture.ts';
import { chooseWindow, windowsOf } from './choose.ts';
import { Controls } from './controls.ts';
import { type Gesture, planMouse, pressKey, typeText } from './gestures.ts';
import { readArguments, WINDOW_TOOLS } from './tools.ts';

const HUNG_MS = 1500;

function summaryOf(window: GameWindow): JsonObject {
  const { id, title, text, buttons } = window;
  const { width, height } = pictureSize(window);
  return { id, title, width, height, ...(text !== undefined && { text, buttons }) };
}

/** Windows are looked up for each call, since games replace theirs. */
export class WindowBridge implements Bridge {
  readonly protocol = { wire: 'window' };
  readonly closed: Promise<Closure>;
  readonly #controls = new Controls();
  readonly #closing = new AbortController();
  #lastInput: Promise<unknown> = Promise.resolve();

  constructor(private readonly game: RunningGame) {
    const { signal } = this.#closing;
    this.closed = new Promise((resolve) =>
      signal.addEventListener('abort', () => resolve({ error: signal.reason, redial: true })),
    );
  }

  async listTools(): Promise<GameTool[]> {
    return WINDOW_TOOLS;
  }

  async call(name: string, args: JsonObject, callSignal: AbortSignal, onSent: () => void): Promise<unknown> {
    // The caller's signal holds the real deadline.
    return within(
      Number.POSITIVE_INFINITY,
      [callSignal, this.#closing.signal],
      () => undefined,
      (signal) => abortable(this.#run(name, args, signal, onSent), signal),
    );
  }

  async close(): Promise<void> {
    this.#closing.abort(new GabsError('connection_lost', "The link to the game's window was closed."));
    await this.#lastInput;
    await this.#controls.releaseAll();
  }

  async #run(name: string, given: JsonObject, signal: AbortSignal, onSent: () => void): Promise<JsonObject> {
    if (name === 'window/list') {
      readArguments(name, given);
      onSent();
      return this.#list(signal);
    }
    if (name === 'window/capture') {
      const { window } = readArguments(name, given);
      onSent();
      return this.#capture(window, signal);
    }

    const input = async (
      id: number | undefined,
      device: 'keyboard' | 'mouse',
      plan: (window: GameWindow) => (gesture: Gesture) => Promise<void>,
    ): Promise<void> => {
      const { window } = await chooseWindow(this.game, { id, preferDialog: device === 'keyboard' }, signal);
      const perform = plan(window);
      await this.#controls.focus(window, signal);
      signal.throwIfAborted();
      onSent();
      await perform({ controls: this.#controls, window, signal });
    };

    if (name === 'window/key') {
      const args = readArguments(name, given);
      const press = parseKey(args.key);
      return this.#inTurn({ key: press.name }, signal, async () => {
        if (args.state !== 'up')
          return input(args.window, 'keyboard', () => (gesture) => pressKey(gesture, press, args));
        onSent();
        for (const key of [press.key, ...press.modifiers]) await this.#controls.release(key);
      });
    }
    if (name === 'window/type') {
      const { text, window } = readArguments(name, given);
      return this.#inTurn({ typed: [...text].length }, signal, () =>
        input(window, 'keyboard', () => (gesture) => typeText(gesture, text)),
      );
    }
    const args = readArguments('window/mouse', given);
    return this.#inTurn({ x: args.x, y: args.y }, signal, () =>
      input(args.window, 'mouse', (window) => planMouse(window, args)),
    );
  }

  /** There is one keyboard and one mouse, so input calls take turns. */
  #inTurn(result: JsonObject, signal: AbortSignal, work: () => Promise<void>): Promise<JsonObject> {
    const done = this.#lastInput.then(async () => {
      signal.throwIfAborted();
      await work();
      const warnings = this.#controls.takeWarnings();
      return { ...result, ...(warnings.length > 0 && { warning: warnings.join(' ') }) };
    });
    this.#lastInput = done.catch(() => {});
    return done;
  }

  async #list(signal: AbortSignal): Promise<JsonObject> {
    const described = (await windowsOf(this.game, signal)).map(async (window) => ({
      ...summaryOf(window),
      ...((await window.answers(HUNG_MS)) === false && { hung: true }),
    }));
    return { windows: await Promise.all(described) };
  }

  async #capture(id: number | undefined, signal: AbortSignal): Promise<JsonObject> {
    const { window, all } = await chooseWindow(this.game, { id }, signal);
    const bitmap = await window.capture();
    const picture = await fitPicture({ width: bitmap.width, height: bitmap.height, rgb: toRgb(bitmap) });
    const dialogs = all.filter((other) => other.role === 'dialog' && other !== window).map(summaryOf);
    return { ...picture, ...(dialogs.length > 0 && { dialogs }) };
  }
}
