import { GabsError } from '../../../base/errors.ts';
import { toJson } from '../../../base/json.ts';
import { closest } from '../../../base/suggest.ts';

const MODIFIERS = ['Control', 'Alt', 'Shift', 'Meta'] as const;

export type Modifier = (typeof MODIFIERS)[number];

export interface KeyPress {
  /** The whole in its canonical spelling, such as `Control+Shift+a`. */
  name: string;
  /** One of `NAMED_KEYS`, or one character. A letter is in lower case. */
  key: string;
  /** Held round the key, in the order of `MODIFIERS`. */
  modifiers: Modifier[];
}

const numbered = (prefix: string, from: number, to: number): string[] =>
  Array.from({ length: to - from + 1 }, (_, index) => `${prefix}${from + index}`);

/** Every key that is not a character. A modifier with no side is the left one. */
export const NAMED_KEYS: readonly string[] = [
  ...['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown', 'Home', 'End', 'PageUp', 'PageDown'],
  ...['Enter', 'Escape', 'Space', 'Tab', 'Backspace', 'Delete', 'Insert'],
  ...['CapsLock', 'NumLock', 'ScrollLock', 'PrintScreen', 'Pause', 'ContextMenu'],
  ...MODIFIERS.flatMap((modifier) => [modifier, `${modifier}Right`]),
  ...numbered('F', 1, 24),
  ...numbered('Numpad', 0, 9),
  ...['Add', 'Subtract', 'Multiply', 'Divide', 'Decimal', 'Enter'].map((name) => `Numpad${name}`),
];

/** Short forms, and the web's names for the keys that type punctuation. */
const OTHER_NAMES: Record<string, string> = {
  ArrowLeft: 'left leftarrow',
  ArrowRight: 'right rightarrow',
  ArrowUp: 'up uparrow',
  ArrowDown: 'down downarrow',
  PageUp: 'pgup',
  PageDown: 'pgdn pgdown',
  Enter: 'return',
  Escape: 'esc',
  Space: 'spacebar',
  Delete: 'del',
  Insert: 'ins',
  CapsLock: 'caps',
  PrintScreen: 'print prtsc',
  ContextMenu: 'menu apps',
  Control: 'ctrl lctrl controlleft leftcontrol leftctrl',
  ControlRight: 'rctrl rightcontrol rightctrl',
  Shift: 'lshift shiftleft leftshift',
  ShiftRight: 'rshift rightshift',
  Alt: 'option lalt altleft leftalt',
  AltRight: 'ralt rightalt altgr altgraph',
  Meta: 'cmd command win super metaleft',
  '`': 'backquote backtick grave',
  '~': 'tilde',
  '-': 'minus',
  '+': 'plus',
  '=': 'equal equals',
  '[': 'bracketleft',
  ']': 'bracketright',
  '\\': 'backslash',
  ';': 'semicolon',
  "'": 'quote apostrophe',
  ',': 'comma',
  '.': 'period dot',
  '/': 'slash',
};

const BY_SPELLING = new Map([
  ...NAMED_KEYS.map((key) => [key.toLowerCase(), key] as const),
  ...Object.entries(OTHER_NAMES).flatMap(([key, names]) =>
    names.split(' ').map((name) => [name, key] as const),
  ),
]);

const BLANKS: Record<string, string> = { ' ': 'Space', '\n': 'Enter', '\r': 'Enter', '\t': 'Tab' };

function canonical(typed: string): string | undefined {
  const word = typed.trim().normalize('NFC').toLowerCase();
  if (/^\P{C}$/u.test(word)) return word;
  if (word === '') return BLANKS[typed];
  const folded = word.replace(/[\s_-]/g, '');
  return BY_SPELLING.get(folded) ?? codeOf(folded);
}

export const isKey = (name: string): boolean => canonical(name) !== undefined;

/** `KeyA` and `Digit1`, as the web names keys by their place. */
const codeOf = (folded: string): string | undefined => /^(?:key|digit)([a-z\d])$/.exec(folded)?.[1];

/** Reads a key as the web names it, such as `ArrowRight` or `Shift+a`, in any letter case. */
export function parseKey(name: string): KeyPress {
  // A plus that ends the name is the plus key.
  const parts = name.split(/\+(?!$)/);
  const typedKey = parts.pop() ?? '';
  const key = canonical(typedKey);
  if (key === undefined) throw unknown('key', typedKey, [...BY_SPELLING.keys()]);

  const held = parts.map((part) => {
    const modifier = MODIFIERS.find((candidate) => canonical(part)?.startsWith(candidate));
    if (!modifier) throw unknown('modifier', part, ['ctrl', 'control', 'alt', 'shift', 'meta']);
    return modifier;
  });
  const modifiers = MODIFIERS.filter((modifier) => held.includes(modifier) && modifier !== key);
  return { name: [...modifiers, key].join('+'), key, modifiers };
}

function unknown(what: 'key' | 'modifier', typed: string, spellings: string[]): GabsError {
  const close = closest(typed, spellings).flatMap((spelling) => BY_SPELLING.get(spelling) ?? []);
  const candidates = [...new Set(close)];
  const hint = candidates.length > 0 ? ` Close ones: ${candidates.join(', ')}.` : '';
  const advice =
    what === 'key'
      ? 'Name one key, such as ArrowRight, Enter, Space, a, F5 or Shift+a; text goes to the type tool.'
      : `Only ${MODIFIERS.join(', ')} come before a "+". To hold another key, send it with state "down".`;
  const message = `There is no ${what} ${toJson(typed.slice(0, 40))}.${hint} ${advice}`;
  return new GabsError('invalid_argument', message, { candidates });
}
