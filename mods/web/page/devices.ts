// The devices that a browser cannot be given from outside: pads, and a captured mouse.

import type { FakedEvent } from '../protocol.ts';
import { after, timeNow } from './clock.ts';
import { type Foreign, liveRealms, type Realm, wrap, wrapProperty } from './state.ts';

/** SDL's names, in the order of the standard mapping. The triggers are buttons there. */
export const PAD_BUTTONS = [
  ...['a', 'b', 'x', 'y', 'leftshoulder', 'rightshoulder', 'triggerleft', 'triggerright', 'back', 'start'],
  ...['leftstick', 'rightstick', 'dpup', 'dpdown', 'dpleft', 'dpright', 'guide'],
];
export const PAD_AXES = ['leftx', 'lefty', 'rightx', 'righty'];
export const MOUSE_BUTTONS = ['left', 'middle', 'right'] as const;
const BUTTON_BITS = [1, 4, 2];

const pads: (Record<string, number> | undefined)[] = [];
let buttons = 0;

/** `isPersons` says that the last input was a person's, whose real pointer may then be captured too. */
export const capture: { element: Element | null; isPersons: boolean } = { element: null, isPersons: false };

function padAt(index: number): object | null {
  const values = pads[index];
  if (!values) return null;
  const buttonOf = (value = 0): object => ({ pressed: value > 0.1, touched: value > 0, value });
  return {
    ...{
      id: 'GABS pad (STANDARD GAMEPAD)',
      index,
      connected: true,
      mapping: 'standard',
      timestamp: timeNow(),
    },
    axes: PAD_AXES.map((name) => values[name] ?? 0),
    buttons: PAD_BUTTONS.map((name) => buttonOf(values[name])),
  };
}

function setPad(device: number, name: string, value: number): void {
  if (!pads[device]) {
    pads[device] = {};
    for (const realm of liveRealms())
      realm.dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: padAt(device) }));
  }
  pads[device][name] = value;
}

function sendMouse(target: Element, types: string[], more: MouseEventInit): void {
  const init = {
    bubbles: true,
    cancelable: true,
    composed: true,
    buttons,
    pointerType: 'mouse',
    isPrimary: true,
    pointerId: 1,
    ...more,
  };
  for (const type of types)
    target.dispatchEvent(new (type.startsWith('pointer') ? PointerEvent : MouseEvent)(type, init));
}

export function fake(event: FakedEvent): void {
  const { element } = capture;
  const at = { clientX: event.x, clientY: event.y };
  if (event.type === 'pad') setPad(event.device, event.button, Number(event.down));
  else if (event.type === 'axis') setPad(event.device, event.axis, event.down ? event.value : 0);
  else if (element && event.type === 'motion')
    sendMouse(element, ['pointermove', 'mousemove'], { ...at, movementX: event.dx, movementY: event.dy });
  else if (element && event.type === 'button') {
    const button = MOUSE_BUTTONS.indexOf(event.button);
    const bit = BUTTON_BITS[button] ?? 0;
    buttons = event.down ? buttons | bit : buttons & ~bit;
    const types = event.down
      ? ['pointerdown', 'mousedown']
      : ['pointerup', 'mouseup', button ? 'auxclick' : 'click'];
    sendMouse(element, types, { ...at, button, detail: event.clicks });
  }
}

export function setCapture(element: Element | null): void {
  const document = (element ?? capture.element)?.ownerDocument;
  if (capture.element !== element) after(0, () => document?.dispatchEvent(new Event('pointerlockchange')));
  capture.element = element;
}

export function installDevices(realm: Realm): void {
  realm.navigator.getGamepads = (): Foreign =>
    Array.from({ length: Math.max(4, pads.length) }, (_, index) => padAt(index));

  // The real thing would take the user's pointer, or their whole screen.
  wrap(realm.Element.prototype, 'requestPointerLock', async (original, element) => {
    if (capture.isPersons) original.call(element)?.catch(() => {});
    setCapture(element);
  });
  wrap(realm.Document.prototype, 'exitPointerLock', (original, document) => {
    original.call(document);
    setCapture(null);
  });
  wrapProperty(realm.Document.prototype, 'pointerLockElement', {
    get: (document) => (capture.element?.ownerDocument === document ? capture.element : null),
  });
  for (const type of ['pointerlockchange', 'pointerlockerror'])
    realm.addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  for (const name of ['requestFullscreen', 'webkitRequestFullscreen', 'webkitRequestFullScreen'])
    wrap(realm.Element.prototype, name, async () => {});
}
