import { uptime } from 'node:os';
import { GabsError } from '../../../base/errors.ts';
import type { InputEvent, Point, Route } from '../window.ts';
import { unlessRefused } from './connection.ts';
import { hasKeyboard } from './focus.ts';
import { Keyboard, type Stroke } from './keyboard.ts';
import { catchUp } from './ping.ts';
import { EVENT, type Extensions } from './protocol.ts';
import { onScreen, type Placed } from './tree.ts';

const BUTTONS = { left: 1, middle: 2, right: 3 };
const WHEEL = { up: 4, down: 5 };
const RELATIVE = 1;
const LONGEST_MOTION = 30_000;
const STATE_BITS: Record<string, number> = {
  Shift: 1,
  Control: 4,
  Alt: 8,
  Meta: 64,
  left: 256,
  middle: 512,
  right: 1024,
};

type Emit = (name: keyof typeof EVENT, detail: number, shifted?: boolean) => void;

async function xtestOf({ x }: Placed): Promise<Extensions['xtest']> {
  const xtest = await x.extension('xtest');
  if (xtest) return xtest;
  throw new GabsError('unsupported', 'The display lacks XTEST. Set the game\'s "display" to "virtual".');
}

async function emitter(
  window: Placed,
  route: Route,
  held: string[],
  at: Point = { x: 0, y: 0 },
): Promise<Emit> {
  const { x, id } = window;
  // A key must come up even if its window has gone.
  const screen = (await unlessRefused(onScreen(window, at))) ?? at;

  if (route === 'device') {
    const xtest = await xtestOf(window);
    return (name, detail) => xtest.FakeInput(EVENT[name], detail, 0, x.root, screen.x, screen.y);
  }

  const state = held.reduce((bits, name) => bits | (STATE_BITS[name.replace(/Right$/, '')] ?? 0), 0);
  const place = {
    root: x.root,
    wid: id,
    child: 0,
    rootx: screen.x,
    rooty: screen.y,
    ...at,
    sameScreen: true,
  };
  return (name, keycode, shifted) => {
    // A release and a press at one time would be taken for a key that repeats.
    clock = Math.max(clock + 2, Math.floor(uptime() * 1000));
    x.order('SendEvent', id, 0, 0, {
      name,
      keycode,
      ...place,
      time: clock,
      buttons: state | Number(shifted ?? 0),
    });
  };
}

let clock = 0;

function stroke(emit: Emit, keyboard: Keyboard, { keycode, shifted }: Stroke, down: boolean): void {
  if (shifted && down) emit('KeyPress', keyboard.key('Shift').keycode);
  emit(down ? 'KeyPress' : 'KeyRelease', keycode, shifted);
  if (shifted && !down) emit('KeyRelease', keyboard.key('Shift').keycode, true);
}

/** A character that the layout lacks borrows a spare key, until the game has read it. */
async function type(window: Placed, text: string, route: Route, held: string[]): Promise<void> {
  const keyboard = await Keyboard.of(window.x);
  const giveBack = async (): Promise<void> => {
    if (keyboard.hasLent) await catchUp(window).finally(() => keyboard.takeBack());
  };

  try {
    for (const character of text) {
      const isReal = route === 'device' && (await hasKeyboard(window));
      let keys = keyboard.character(character, isReal);
      if (!keys) await giveBack();
      keys ??= keyboard.character(character, isReal);
      if (!keys)
        throw new GabsError('unsupported', 'The layout lacks a character of the text, and has no spare key.');

      const emit = await emitter(window, isReal && (await hasKeyboard(window)) ? 'device' : 'window', held);
      stroke(emit, keyboard, keys, true);
      stroke(emit, keyboard, keys, false);
    }
  } finally {
    await giveBack();
  }
}

export async function send(window: Placed, event: InputEvent, route: Route, held: string[]): Promise<void> {
  if (event.type === 'text') {
    await type(window, event.text, route, held);
  } else if (event.type === 'key') {
    const keyboard = await Keyboard.of(window.x);
    stroke(await emitter(window, route, held), keyboard, keyboard.key(event.key), event.down);
  } else if (event.type === 'motion') {
    const xtest = await xtestOf(window);
    // The protocol has 16 bits for each.
    const part = (rest: number): number => Math.max(-LONGEST_MOTION, Math.min(LONGEST_MOTION, rest));
    for (let { dx, dy } = event; dx || dy; dx -= part(dx), dy -= part(dy))
      xtest.FakeInput(EVENT.MotionNotify, RELATIVE, 0, 0, part(dx), part(dy));
  } else {
    const emit = await emitter(window, route, held, event.at);
    // Before every press, since the user may have moved the pointer to another program meanwhile.
    if (event.at && (event.type !== 'button' || event.down)) emit('MotionNotify', 0);
    if (event.type === 'button') emit(event.down ? 'ButtonPress' : 'ButtonRelease', BUTTONS[event.button]);
    if (event.type === 'wheel') {
      const button = event.notchesDown > 0 ? WHEEL.down : WHEEL.up;
      for (let notch = 0; notch < Math.abs(event.notchesDown); notch++) {
        emit('ButtonPress', button);
        emit('ButtonRelease', button);
      }
    }
  }
  await window.x.sync();
}
