import { GabsError } from '../../base/errors.ts';
import { sleep } from '../../base/waiting.ts';
import type { GameWindow, InputEvent, Point, Route } from '../../os/window/window.ts';

const FOCUS_MS = 500;
const WATCH_MS = 20;
/** The desktop acts on these before any window sees them. */
const DESKTOP_KEYS = [
  ['Meta'],
  ['PrintScreen'],
  ['Alt', 'Tab'],
  ['Alt', 'Escape'],
  ['Control', 'Escape'],
  ['Control', 'Alt'],
];

const SENT_TO_WINDOW =
  'Real input would have reached another program or the desktop, so the events went to the window alone. A game that polls the keyboard or mouse will miss them: bring its window to the front.';

type Press = Extract<InputEvent, { down: boolean }>;

interface Held {
  window: GameWindow;
  press: Press;
  route: Route;
}

const nameOf = (press: Press): string => (press.type === 'key' ? press.key : press.button);

/** The keyboard and mouse, as used on one game. Each event is sent only by a route that leads to that game. */
export class Controls {
  readonly #held = new Map<string, Held>();
  #watch: NodeJS.Timeout | undefined;
  readonly #warnings = new Set<string>();

  warn(warning: string): void {
    this.#warnings.add(warning);
  }

  /** What has gone amiss since this was last asked. */
  takeWarnings(): string[] {
    const warnings = [...this.#warnings];
    this.#warnings.clear();
    return warnings;
  }

  /** Tries to give the window the focus. */
  async focus(window: GameWindow, signal: AbortSignal): Promise<void> {
    if (await window.hasKeyboard()) return;
    await window.askForFocus();
    for (const until = Date.now() + FOCUS_MS; !(await window.hasKeyboard()); await sleep(10, signal))
      if (Date.now() > until) return;
    // Games ignore a click that comes together with the focus.
    await window.answers(FOCUS_MS);
    await sleep(50, signal);
  }

  async #routeFor(window: GameWindow, event: InputEvent): Promise<Route> {
    if (event.type !== 'key' && event.type !== 'text') {
      const at = event.type === 'motion' ? undefined : event.at;
      if (await window.hasPoint(at)) return 'device';
      if (at) return 'window';
      const message =
        "The pointer is not in the game's window, so that would reach another program. Move it there first, with x and y.";
      throw new GabsError('game_error', message, { gabpCode: -32602 });
    }
    const keys = [...this.#held.keys(), ...(event.type === 'key' ? [event.key] : [])].map((key) =>
      key.replace(/(?<!Arrow)Right$/, ''),
    );
    const isForDesktop = DESKTOP_KEYS.some((chord) => chord.every((key) => keys.includes(key)));
    return !isForDesktop && (await window.hasKeyboard()) ? 'device' : 'window';
  }

  async send(window: GameWindow, event: InputEvent): Promise<void> {
    const route = await this.#routeFor(window, event);
    if (route === 'window') this.#warnings.add(SENT_TO_WINDOW);
    await window.send(event, route, [...this.#held.keys()]);
    if (!('down' in event)) return;

    this.#held.set(nameOf(event), { window, press: event, route });
    this.#watch ??= setInterval(() => this.#letGoIfFocusLeft().catch(() => {}), WATCH_MS).unref();
  }

  isDown(name: string): boolean {
    return this.#held.has(name);
  }

  /** Lets go by the route of the press, so that nothing stays down. A button comes up at `at`. */
  async release(name: string, at?: Point): Promise<void> {
    const held = this.#held.get(name);
    if (!held) return;
    const names = [...this.#held.keys()];
    this.#held.delete(name);
    if (this.#held.size === 0) {
      clearInterval(this.#watch);
      this.#watch = undefined;
    }
    await held.window.send({ ...held.press, ...(at && { at }), down: false }, held.route, names);
  }

  async releaseAll(): Promise<void> {
    for (const name of [...this.#held.keys()].reverse()) await this.release(name).catch(() => {});
  }

  /** A real key that stays down would repeat into whichever program has the focus next. */
  async #letGoIfFocusLeft(): Promise<void> {
    for (const [name, { window, press, route }] of this.#held) {
      if (route !== 'device' || press.type !== 'key' || (await window.hasKeyboard())) continue;
      this.#warnings.add(`The window lost the focus, so ${name} was released early.`);
      await this.release(name);
    }
  }
}
