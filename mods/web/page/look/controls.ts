// What an element of the page is to a player.

import type { Drawn, Role, State } from '../../../../src/bridge/play/driver.ts';
import { type Foreign, type Realm, wrap } from '../state.ts';
import { realmOf } from './places.ts';

const LONGEST_TEXT = 2000;
const PRESSES = ['click', 'mousedown', 'mouseup', 'pointerdown', 'pointerup', 'touchstart'];
const ROLES: [Role, string][] = [
  ['check', 'input[type=checkbox], input[type=radio], [role=checkbox], [role=radio], [role=switch]'],
  ['slider', 'input[type=range], [role=slider]'],
  [
    'button',
    'button, summary, input:is([type=button], [type=submit], [type=reset], [type=image]), [role=button]',
  ],
  ['field', 'input, textarea, [contenteditable=""], [contenteditable=true]'],
  ['option', 'select'],
  ['tab', '[role=tab]'],
  ['item', '[role=menuitem], [role=option]'],
  ['link', 'a[href], [role=link]'],
];
export const CONTROLS = ROLES.map(([, selector]) => selector).join();

const listening = new WeakSet<object>();

export function watchListeners(realm: Realm): void {
  wrap(realm.EventTarget.prototype, 'addEventListener', (original, target, args) => {
    if (target && PRESSES.includes(args[0])) listening.add(target);
    return original.apply(target, args);
  });
}

export const declaredRole = (element: Element): Role | undefined =>
  element.matches(CONTROLS) ? ROLES.find(([, selector]) => element.matches(selector))?.[0] : undefined;

/** For an element that is no control, but acts as one. A large one only hands its children's presses on. */
export function actingRole(element: Element): Role | undefined {
  const realm = realmOf(element);
  if (element.matches('html, body, canvas, iframe')) return undefined;
  if (element.matches('[draggable=true]')) return 'draggable';

  const hasHand = (one: Element | null): boolean =>
    one !== null && realm.getComputedStyle(one).cursor === 'pointer';
  if (hasHand(element) && !hasHand(element.parentElement)) return 'button';
  const isHeard =
    listening.has(element) ||
    PRESSES.some((type) => (element as Foreign)[`on${type}`]) ||
    (element as HTMLLabelElement).control;
  if (!isHeard) return undefined;
  const { width, height } = element.getBoundingClientRect();
  return width * height < (realm.innerWidth * realm.innerHeight) / 3 ? 'button' : undefined;
}

export const cut = (text: string): Pick<Drawn, 'text' | 'truncated'> => ({
  text: text.slice(0, LONGEST_TEXT) || undefined,
  truncated: text.length > LONGEST_TEXT || undefined,
});

export function describe(element: Foreign, role: Role, hasOwnText: boolean): Drawn {
  const isInput = ['input', 'textarea', 'select'].includes(element.localName);
  const label: string | undefined = element.labels?.[0]?.innerText.trim();
  const written = element.type === 'password' ? '•'.repeat(element.value.length) : element.value;
  const inputText = {
    field: written,
    option: element.selectedOptions?.[0]?.text,
    button: written,
    check: label,
  }[role as string];
  const states: Record<State, unknown> = {
    disabled: element.matches(':disabled, [aria-disabled=true]'),
    focused: role === 'field' && element.ownerDocument.activeElement === element,
    checked: element.matches(':checked, [aria-checked=true], [aria-selected=true]'),
    offscreen: false,
  };
  const state = Object.keys(states).filter((name) => states[name as State]) as State[];
  const names = [
    element.ariaLabel,
    label,
    element.placeholder,
    element.title,
    element.alt,
    element.id,
    element.classList[0],
  ];
  return {
    role,
    ...cut((isInput ? inputText : hasOwnText ? (element.innerText ?? element.textContent).trim() : '') ?? ''),
    name: names.find(Boolean) || undefined,
    value: role === 'slider' ? Number(element.value ?? element.ariaValueNow) : undefined,
    state: state.length > 0 ? state : undefined,
  };
}
