// Between the driver's names for keys, and what a browser's key event holds on a US keyboard.

const numbered = (
  count: number,
  make: (index: number) => [string, string, number],
): [string, string, number][] => Array.from({ length: count }, (_, index) => make(index));

const SAME = {
  ...{
    Backspace: 8,
    Tab: 9,
    Enter: 13,
    Pause: 19,
    CapsLock: 20,
    Escape: 27,
    Space: 32,
    PageUp: 33,
    PageDown: 34,
  },
  ...{
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
    PrintScreen: 44,
    Insert: 45,
  },
  ...{ Delete: 46, ContextMenu: 93, NumLock: 144, ScrollLock: 145, NumpadEnter: 13, NumpadMultiply: 106 },
  ...{ NumpadAdd: 107, NumpadSubtract: 109, NumpadDecimal: 110, NumpadDivide: 111 },
  ...{ ShiftRight: 16, ControlRight: 17, AltRight: 18, MetaRight: 92 },
};

/** The driver's name, the event's `code`, and its `keyCode`, which older games read as `which`. */
const KEYS: [name: string, code: string, keyCode: number][] = [
  ...Object.entries(SAME).map(([name, keyCode]): [string, string, number] => [name, name, keyCode]),
  ...numbered(26, (index) => [
    String.fromCharCode(97 + index),
    `Key${String.fromCharCode(65 + index)}`,
    65 + index,
  ]),
  ...numbered(10, (index) => [`${index}`, `Digit${index}`, 48 + index]),
  ...numbered(10, (index) => [`Numpad${index}`, `Numpad${index}`, 96 + index]),
  ...numbered(24, (index) => [`F${index + 1}`, `F${index + 1}`, 112 + index]),
  ['Shift', 'ShiftLeft', 16],
  ['Control', 'ControlLeft', 17],
  ['Alt', 'AltLeft', 18],
  ['Meta', 'MetaLeft', 91],
  [';', 'Semicolon', 186],
  ['=', 'Equal', 187],
  [',', 'Comma', 188],
  ['-', 'Minus', 189],
  ['.', 'Period', 190],
  ['/', 'Slash', 191],
  ['`', 'Backquote', 192],
  ['[', 'BracketLeft', 219],
  ['\\', 'Backslash', 220],
  [']', 'BracketRight', 221],
  ["'", 'Quote', 222],
];

export const modifierOf = (name: string): string | undefined =>
  /^(Alt|Control|Meta|Shift)(Right)?$/.exec(name)?.[1];

export function describeKey(
  name: string,
  text: string | undefined,
  physical = name,
): { key: string; code: string; windowsVirtualKeyCode: number; location: number } {
  const modifier = modifierOf(name);
  const plain = name === 'Space' ? ' ' : name.replace(/^Numpad/, '');
  return {
    key: text ?? modifier ?? plain,
    code: KEYS.find(([one]) => one === physical)?.[1] ?? '',
    windowsVirtualKeyCode: KEYS.find(([one]) => one === name)?.[2] ?? 0,
    location: modifier ? (modifier === name ? 1 : 2) : name.startsWith('Numpad') ? 3 : 0,
  };
}

/** A letter is named as the layout has it, and any other key by its place. */
export function keyOfCode(code: string, key: string): { key: string; physical?: string } | undefined {
  const physical = KEYS.find(([, one]) => one === code)?.[0];
  const name = /^[a-z]$/i.test(key) ? key.toLowerCase() : physical;
  return name ? { key: name, physical: physical === name ? undefined : physical } : undefined;
}
