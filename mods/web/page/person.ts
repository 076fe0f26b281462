// Keeps a person's input from the game. The host gives it between two frames, just as a replay will.

import { keyOfCode } from '../keys.ts';
import type { PersonEvent } from '../protocol.ts';
import { capture, MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS } from './devices.ts';
import { toPicture } from './look/places.ts';
import { type Realm, state } from './state.ts';

const MOST_WAITING = 1000;
const NOTCH_PIXELS = 100;
const FIELD_EXITS = ['Enter', 'Tab', 'Escape'];
const TAKEN = [
  ...['keydown', 'keyup', 'keypress', 'wheel', 'click', 'auxclick', 'dblclick', 'contextmenu'],
  ...['pointerdown', 'pointerup', 'pointermove', 'pointerrawupdate', 'mousedown', 'mouseup', 'mousemove'],
];

const realStamp = Object.getOwnPropertyDescriptor(Event.prototype, 'timeStamp')?.get as () => number;
const realPads = navigator.getGamepads?.bind(navigator);
const padValues = new Map<string, number>();
let waiting: PersonEvent[] = [];
let isTypingSecret = false;

function add(event: PersonEvent): void {
  const last = waiting.at(-1);
  if (event.type === 'move' && last?.type === 'move') waiting.pop();
  if (event.type === 'motion' && last?.type === 'motion')
    Object.assign(last, { dx: last.dx + event.dx, dy: last.dy + event.dy });
  else if (waiting.length < MOST_WAITING) waiting.push(event);
}

/** Returns whether the game is to have it now, as it has what is typed into a password field. */
function takeKey(event: KeyboardEvent): boolean {
  const field = event.composedPath()[0] as HTMLInputElement;
  if (field.type === 'password' && !FIELD_EXITS.includes(event.key)) {
    if (!isTypingSecret && event.type === 'keydown') add({ type: 'secret' });
    if (event.type === 'keypress') add({ type: 'secret text', text: event.key });
    isTypingSecret ||= event.type === 'keydown';
    return true;
  }
  isTypingSecret = false;
  const names = keyOfCode(event.code, event.key);
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
  const text = [...event.key].length === 1 && !isShortcut && event.type === 'keydown' ? event.key : undefined;
  // The host repeats a held key by the frames.
  if (names && !event.repeat && event.type !== 'keypress')
    add({ type: 'key', ...names, text, down: event.type === 'keydown' });
  return false;
}

function takeMouse(realm: Realm, event: MouseEvent): void {
  const { type, movementX: dx, movementY: dy } = event;
  if (
    !['mousemove', 'mousedown', 'mouseup', 'wheel'].includes(type) ||
    (type === 'mousemove' && !state.isLive)
  )
    return;
  const [x, y] = toPicture(realm, event.clientX, event.clientY);
  if (!capture.element) add({ type: 'move', x: Math.floor(x), y: Math.floor(y) });
  else if (type === 'mousemove') add({ type: 'motion', dx, dy });

  const button = MOUSE_BUTTONS[event.button];
  const turned = (event as WheelEvent).deltaY;
  if (type === 'wheel' && turned)
    add({
      type: 'wheel',
      notches: Math.sign(turned) * Math.max(1, Math.round(Math.abs(turned) / NOTCH_PIXELS)),
      down: true,
    });
  else if (button && type !== 'mousemove' && type !== 'wheel')
    add({ type: 'button', button, clicks: Math.max(1, event.detail), down: type === 'mousedown' });
}

function pollPads(): void {
  for (const pad of realPads?.() ?? []) {
    if (pad?.mapping !== 'standard') continue;
    const values = [...pad.axes.slice(0, PAD_AXES.length), ...pad.buttons.map(({ value }) => value)];
    for (const [index, name] of [...PAD_AXES, ...PAD_BUTTONS].entries()) {
      const [value, device] = [Number((values[index] ?? 0).toFixed(3)), pad.index];
      if (value === (padValues.get(device + name) ?? 0)) continue;
      padValues.set(device + name, value);
      const isAxis = index < PAD_AXES.length || name.startsWith('trigger');
      add(
        isAxis
          ? { type: 'axis', device, axis: name, value, down: value !== 0 }
          : { type: 'pad', device, button: name, down: value > 0 },
      );
    }
  }
}

export function takeInputs(): PersonEvent[] {
  if (state.isLive) pollPads();
  const taken = waiting;
  waiting = [];
  return taken;
}

export function installPerson(realm: Realm): void {
  for (const type of TAKEN) {
    const take = (event: Event): void => {
      // The host dates its own events before the page began.
      if (!event.isTrusted || realStamp.call(event) <= 0) return;
      capture.isPersons = true;
      if (type.startsWith('key')) {
        if (takeKey(event as KeyboardEvent)) return;
      } else takeMouse(realm, event as MouseEvent);
      event.stopImmediatePropagation();
      // After a pointer event that is prevented, no mouse event comes.
      if (!type.startsWith('pointer')) event.preventDefault();
    };
    realm.addEventListener(type, take, { capture: true, passive: false });
  }
}
