import { expect, test } from 'vitest';
import { NAMED_KEYS, parseKey } from '../../../src/bridge/play/input/keys.ts';

test.each([
  ['right', 'ArrowRight'],
  ['ESC', 'Escape'],
  ['page_down', 'PageDown'],
  [' ', 'Space'],
  ['A', 'a'],
  ['KeyW', 'w'],
  ['Digit1', '1'],
  ['É', 'é'],
  ['Comma', ','],
  ['-', '-'],
  ['+', '+'],
  ['ctrl++', 'Control++'],
  ['shift + CTRL + f5', 'Control+Shift+F5'],
  ['ShiftLeft', 'Shift'],
])('%j is %s', (typed, name) => expect(parseKey(typed).name).toBe(name));

test('a key comes apart from its modifiers', () => {
  expect(parseKey('shift+A')).toEqual({ name: 'Shift+a', key: 'a', modifiers: ['Shift'] });
  for (const key of NAMED_KEYS)
    expect(parseKey(key.toUpperCase())).toEqual({ name: key, key, modifiers: [] });
});

test.each([
  ['ArowRight', /no key "ArowRight". Close ones: ArrowRight/],
  ['shfit+a', /no modifier "shfit". Close ones: Shift/],
  ['w+d', /state "down"/],
  ['', /no key ""/],
  ['Shift+', /no key/],
  ['constructor', /no key/],
])('%j is refused', (typed, message) => {
  expect(() => parseKey(typed)).toThrow(
    expect.objectContaining({ code: 'invalid_argument', message: expect.stringMatching(message) }),
  );
});
