import { GabsError } from '../../../base/errors.ts';
import { codesOf } from '../key-codes.ts';
import { threadOf, user32 } from './user32.ts';

const layoutOf = user32<[thread: number]>('intptr_t GetKeyboardLayout(uint32_t)');
const keyFor = user32<[character: number, layout: number]>('int16_t VkKeyScanExW(uint16_t, intptr_t)');
const scanCodeOf = user32<[key: number, mode: 0, layout: number]>(
  'uint32_t MapVirtualKeyExW(uint32_t, uint32_t, intptr_t)',
);

export interface Win32Key {
  virtualKey: number;
  scanCode: number;
  isExtended?: boolean;
}

/** The keys that make `key` in the game's layout, in the order of pressing. */
export function keysFor(window: number, key: string): Win32Key[] {
  const layout = layoutOf(threadOf(window));
  const complete = ({ virtualKey, isExtended }: Omit<Win32Key, 'scanCode'>): Win32Key => ({
    virtualKey,
    isExtended,
    scanCode: scanCodeOf(virtualKey, 0, layout),
  });
  const named = codesOf(key);
  if (named) return [complete(named)];
  // These keys have the same numbers in every layout, a Cyrillic one too.
  if (/^[a-z\d]$/.test(key)) return [complete({ virtualKey: key.toUpperCase().charCodeAt(0) })];

  const found = key.length === 1 ? keyFor(key.charCodeAt(0), layout) : -1;
  if (found === -1)
    throw new GabsError(
      'invalid_argument',
      `The keyboard's layout has no key "${key}". Text goes to window/type.`,
    );
  const modifiers = ['Shift', 'Control', 'Alt'].filter((_, bit) => found & (0x100 << bit));
  return [
    ...modifiers.flatMap((modifier) => keysFor(window, modifier)),
    complete({ virtualKey: found & 0xff }),
  ];
}
