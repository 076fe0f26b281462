import type { InputDriver, Press } from '../driver.ts';
import type { KeyPress } from './keys.ts';

type Keyboard = Pick<InputDriver, 'hasLayout' | 'isDown'>;

// As on a US keyboard.
const PLAIN = [..."`1234567890-=[]\\;',./abcdefghijklmnopqrstuvwxyz"];
const SHIFTED = [...'~!@#$%^&*()_+{}|:"<>?ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const NUMPAD: Record<string, string> = { Add: '+', Subtract: '-', Multiply: '*', Divide: '/', Decimal: '.' };
const BLANK_KEYS: Record<string, string> = { ' ': 'Space', '\n': 'Enter', '\t': 'Tab', '\b': 'Backspace' };

/** While one of these is down, a key types nothing. */
const SHORTCUT_KEYS = ['Control', 'ControlRight', 'Alt', 'Meta', 'MetaRight'];

export function textOf(key: string, isShifted: boolean): string | undefined {
  if (key === 'Space') return ' ';
  if (key.startsWith('Numpad')) return NUMPAD[key.slice(6)] ?? /\d/.exec(key)?.[0];
  if ([...key].length > 1) return undefined;
  return isShifted ? (SHIFTED[PLAIN.indexOf(key)] ?? key.toUpperCase()) : key;
}

/** The keys to hold for a chord, in the order of pressing. */
export function keysOf({ key, modifiers }: Omit<KeyPress, 'name'>, keyboard: Keyboard): Press[] {
  const plain = keyboard.hasLayout ? undefined : PLAIN[SHIFTED.indexOf(key)];
  const held = [...new Set<string>(plain ? [...modifiers, 'Shift'] : modifiers)];
  const isDown = (name: string): boolean => held.includes(name) || keyboard.isDown(name);
  const own = plain ?? key;
  const text = SHORTCUT_KEYS.some(isDown) ? undefined : textOf(own, isDown('Shift') || isDown('ShiftRight'));
  return [...held.map((name): Press => ({ type: 'key', key: name })), { type: 'key', key: own, text }];
}

/** For each piece of the text, the keys that type it. */
export function typing(text: string, keyboard: Keyboard): Press[][] {
  // A layout takes short runs, so that a cancellation or a change of focus is soon noticed.
  const pieces = text.replace(/\r\n?/g, '\n').match(keyboard.hasLayout ? /\p{Cc}|\P{Cc}{1,32}/gu : /./gsu);
  return (pieces ?? []).map((piece) => {
    const hasKey = !keyboard.hasLayout && (PLAIN.includes(piece) || SHIFTED.includes(piece));
    const key = hasKey ? piece : Object.hasOwn(BLANK_KEYS, piece) && BLANK_KEYS[piece];
    return key ? keysOf({ key, modifiers: [] }, keyboard) : [{ type: 'text', text: piece }];
  });
}
