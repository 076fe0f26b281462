// Gives the page input as the browser's own, so that fields, focus and dragging work as they do for a player.

import type { Protocol } from 'devtools-protocol';
import type { InputEvent, Point, TimedEvent } from '../../../src/bridge/play/driver.ts';
import { thingOf } from '../../../src/bridge/play/input/thing.ts';
import { describeKey, modifierOf } from '../keys.ts';
import { FRAME_MS } from '../protocol.ts';
import * as journal from './journal.ts';
import type { Page } from './page.ts';
import { settings } from './settings.ts';

const MODIFIER_BITS: Record<string, number> = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
const BUTTON_BITS = { left: 1, right: 2, middle: 4 };
const NOTCH_PIXELS = 100;
const [REPEAT_AFTER, REPEAT_EVERY] = [30, 2];
/** The page tells the host's events from a person's by a time that lies before its own beginning. */
const BEGINNING_SECONDS = Date.now() / 1000 - 7 * 24 * 3600;

type Turn = Extract<InputEvent, { down: boolean }>;

export class Devices {
  /** In pixels of the picture. */
  pointer: Point = { x: 0, y: 0 };
  readonly #held = new Map<string, { event: Turn; owner: unknown }>();
  /** The things that were pressed or released since the last frame. */
  readonly #turned = new Set<string>();
  #repeating: { event: Turn; next: number } | undefined;

  constructor(private readonly page: Page) {}

  mustWait(event: TimedEvent): boolean {
    return event.apart === true && this.#turned.has(thingOf(event));
  }

  /** The frame before which a key next repeats. */
  get nextRepeat(): number {
    return this.#repeating?.next ?? Infinity;
  }

  async beginFrame(): Promise<void> {
    this.#turned.clear();
    if (!this.#repeating || this.#repeating.next > this.page.situation.frame) return;
    this.#repeating.next += REPEAT_EVERY;
    await this.#key(this.#repeating.event, true);
  }

  async perform(event: InputEvent & Partial<TimedEvent>, owner: unknown, outside = false): Promise<void> {
    const { frame } = this.page.situation;
    if (!event.unlogged) journal.write({ frame, event, outside });
    else if ('text' in event && event.down) journal.addSecret(event.text ?? '');
    const { isCaptured } = this.page;
    if (event.type === 'move') return isCaptured ? undefined : this.#move(event);
    if (event.type === 'motion') {
      const { width, height } = settings.picture;
      const [x, y] = [this.pointer.x + event.dx, this.pointer.y + event.dy];
      const to = { x: Math.min(width - 1, Math.max(0, x)), y: Math.min(height - 1, Math.max(0, y)) };
      return isCaptured ? this.#fake(event) : this.#move(to);
    }

    const thing = thingOf(event);
    const before = this.#held.get(thing)?.event;
    if (!['text', 'wheel'].includes(event.type)) this.#turned.add(thing);
    if (event.down && this.#turned.has(thing)) this.#held.set(thing, { event, owner });
    else this.#held.delete(thing);

    if (event.type === 'key') {
      if (event.down && !modifierOf(event.key)) this.#repeating = { event, next: frame + REPEAT_AFTER };
      else if (before && before === this.#repeating?.event) this.#repeating = undefined;
      // A release names its key as the press did.
      await this.#key(event.down ? event : { ...(before ?? event), down: false }, false);
    } else if (event.type === 'text' && event.down)
      await this.#send('Input.dispatchKeyEvent', { type: 'char', text: event.text, key: event.text });
    else if (event.type === 'wheel' && event.down) await this.#wheel(event.notches);
    else if (event.type === 'touch') await this.#touch(event, before);
    else if (event.type === 'button' && !isCaptured)
      await this.#mouse({
        type: event.down ? 'mousePressed' : 'mouseReleased',
        button: event.button,
        clickCount: event.clicks,
      });
    else await this.#fake(event);
  }

  async releaseAll(caller: unknown): Promise<void> {
    for (const { event, owner } of [...this.#held.values()])
      if (owner === caller) await this.perform({ ...event, down: false }, owner, true);
  }

  #down<Type extends Turn['type']>(type: Type): Extract<Turn, { type: Type }>[] {
    return [...this.#held.values()].map(({ event }) => event).filter((event) => event.type === type) as never;
  }

  #inPage({ x = 0, y = 0 }: Partial<Point>): Point {
    return { x: x / settings.picture.scale, y: y / settings.picture.scale };
  }

  async #send(method: `Input.dispatch${'Key' | 'Mouse' | 'Touch'}Event`, params: object): Promise<void> {
    const modifiers = this.#down('key').reduce(
      (bits, { key }) => bits | (MODIFIER_BITS[modifierOf(key) ?? ''] ?? 0),
      0,
    );
    const timestamp = BEGINNING_SECONDS + (this.page.situation.frame * FRAME_MS) / 1000;
    await this.page.watched(() => this.page.tab.send(method, { modifiers, timestamp, ...params } as never));
  }

  async #fake(event: InputEvent): Promise<void> {
    await this.page.ask('fake', { ...this.#inPage(this.pointer), ...event });
  }

  #key(event: Turn, autoRepeat: boolean): Promise<void> {
    const { key, text: own, physical, down } = event as Extract<Turn, { type: 'key' }>;
    const text = down ? (own ?? (key.endsWith('Enter') ? '\r' : undefined)) : undefined;
    const type = down ? (text ? 'keyDown' : 'rawKeyDown') : 'keyUp';
    const described = describeKey(key, own, physical);
    // On a Mac these keys edit a field only as commands.
    const commands = { Backspace: ['deleteBackward'], Delete: ['deleteForward'] }[
      down && process.platform === 'darwin' ? key : ''
    ];
    return this.#send('Input.dispatchKeyEvent', {
      type,
      ...described,
      isKeypad: described.location === 3,
      text,
      autoRepeat,
      commands,
    });
  }

  #mouse(event: Partial<Protocol.Input.DispatchMouseEventRequest>): Promise<void> {
    const buttons = this.#down('button').reduce((bits, { button }) => bits | BUTTON_BITS[button], 0);
    return this.#send('Input.dispatchMouseEvent', { ...this.#inPage(this.pointer), buttons, ...event });
  }

  #move({ x, y }: Point): Promise<void> {
    this.pointer = { x, y };
    return this.#mouse({ type: 'mouseMoved', button: this.#down('button')[0]?.button ?? 'none' });
  }

  async #wheel(notches: number): Promise<void> {
    for (let count = 0; count < Math.abs(notches); count++)
      await this.#mouse({ type: 'mouseWheel', deltaX: 0, deltaY: Math.sign(notches) * NOTCH_PIXELS });
    await this.page.settle(true);
  }

  async #touch(event: Extract<Turn, { type: 'touch' }>, before: Turn | undefined): Promise<void> {
    const pointOf = (touch: typeof event): object => ({ id: touch.finger, ...this.#inPage(touch) });
    if (event.down) {
      const touchPoints = this.#down('touch').map(pointOf);
      await this.#send('Input.dispatchTouchEvent', {
        type: before ? 'touchMove' : 'touchStart',
        touchPoints,
      });
    } else if (before) {
      await this.#send('Input.dispatchTouchEvent', {
        type: 'touchEnd',
        touchPoints: [pointOf(before as typeof event)],
      });
      // The browser makes a click of a tap only afterwards.
      await this.page.settle(true);
    }
  }
}
