import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BOUNDS } from '../../../src/bridge/mud/bounds.ts';
import { parseGmcp, StateTree } from '../../../src/bridge/mud/gmcp.ts';
import { Negotiation } from '../../../src/bridge/mud/negotiation.ts';
import { TELNET } from '../../../src/bridge/mud/telnet.ts';
import { TextStream } from '../../../src/bridge/mud/text.ts';
import { gmcpFrame } from '../../support/fake-mud.ts';
import { decode } from './harness.ts';

const { IAC, SB, SE, GA, WILL, WONT, DO, DONT } = TELNET;

const wire = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const readSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
const garbage = fc
  .array(
    fc.oneof(
      fc.uint8Array({ maxLength: 8 }),
      fc.constantFrom([IAC], [IAC, SB, 201], [IAC, SE], [IAC, GA], [IAC, WILL]),
      fc.constantFrom('\x1b', '\x1b[', '\x1b[2K', '\x1b]0;', '\x07', '1;3m', '\r\n', 'Room.Info {', '}', '☃'),
    ),
    { size: 'medium' },
  )
  .map((parts) => wire(...parts));

describe('any chunking', () => {
  test('recovers the text and messages that were sent', () => {
    const line = fc.string({ unit: 'grapheme' }).filter((text) => !/[\p{Cc}\ufeff]/u.test(text));
    const parts = fc.array(fc.tuple(line, fc.dictionary(fc.constantFrom('a', 'b'), line)));

    fc.assert(
      fc.property(parts, readSizes, (sent, sizes) => {
        const bytes = sent.map(([text, data]) =>
          wire(
            '\x1b[38;5;9m',
            [IAC, WILL, 3],
            text,
            gmcpFrame(`A.B ${JSON.stringify(data)}`),
            '\x1b[0m\r\r\n',
          ),
        );
        const { text, messages } = decode(wire(...bytes), sizes);

        expect(text).toBe(sent.map(([words]) => `${words}\n`).join(''));
        expect(messages.map(({ data }) => data)).toEqual(sent.map(([, data]) => data));
      }),
    );
  });

  test('reads garbage the same way, and lets no control character into the text', () => {
    fc.assert(
      fc.property(garbage, readSizes, (bytes, sizes) => {
        const whole = decode(bytes);
        expect(decode(bytes, sizes)).toEqual(whole);
        expect(whole.text).not.toMatch(/[^\P{Cc}\n\t]/u);
      }),
    );
  });

  test('is back in step after garbage', () => {
    fc.assert(
      fc.property(garbage, readSizes, (bytes, sizes) => {
        const rest = wire('  ', [IAC, GA], '\r\nalive\r\n', gmcpFrame('Last 7'));
        const { text, state } = decode(wire(bytes, rest), sizes);
        expect(text).toMatch(/\nalive\n$/);
        expect(state.Last).toBe(7);
      }),
    );
  });
});

describe('telnet', () => {
  test('a doubled IAC is one data byte, in text and in a frame', () => {
    const { text, messages } = decode(
      wire('a', [IAC, IAC], 'b', [IAC, SB, 201], 'X "', [IAC, IAC, 34, IAC, SE]),
    );
    expect(text).toBe('a\ufffdb');
    expect(messages[0].data).toBe('\ufffd');
  });

  test('an oversized frame is dropped and reported', () => {
    const { text, messages, commands } = decode(
      wire(gmcpFrame('x'.repeat(BOUNDS.frameBytes + 1)), 'on'),
      [4096],
    );
    expect({ text, messages }).toEqual({ text: 'on', messages: [] });
    expect(commands).toEqual([['oversized', 201, BOUNDS.frameBytes + 1]]);
  });

  test('what GABS refuses is answered once, and a refusal never', () => {
    const request = fc.tuple(fc.constantFrom(WILL, WONT, DO, DONT), fc.constantFrom(1, 3, 31, 86));
    fc.assert(
      fc.property(fc.array(request, { size: 'medium' }), (requests) => {
        const negotiation = new Negotiation();
        const answered = requests.filter(([verb, option]) => negotiation.answer(verb, option));
        const asked = requests.filter(([verb]) => verb === WILL || verb === DO);
        expect(answered.map(String)).toEqual([...new Set(asked.map(String))]);
      }),
    );
  });

  test('GMCP is accepted, and most else refused', () => {
    const negotiation = new Negotiation();
    const answers = [negotiation.answer(WILL, 3), negotiation.answer(DO, 31), negotiation.answer(WILL, 201)];
    const { commands, messages } = decode(wire(...answers));

    expect(commands.map(String)).toEqual([`${DONT},3`, `${WONT},31`, `${DO},201`]);
    expect(messages.map(({ name }) => name)).toEqual(['Core.Hello', 'Core.Supports.Set']);
  });
});

describe('text', () => {
  test('what follows a prompt starts a new line', () => {
    const bytes = wire('[HP:6]:', [IAC, GA], 'look\r\n[HP:6]:\x1b[G\x1b[2KA bird sings.\x1b[1z\r\n');
    expect(decode(bytes).text).toBe('[HP:6]:\nlook\n[HP:6]:\nA bird sings.\n');
  });

  test('a flush keeps half an escape code back', () => {
    const stream = new TextStream();
    stream.push(wire('red\x1b[3'));
    expect(stream.flush()).toEqual([{ text: 'red', raw: 'red' }]);
    expect(stream.push(wire('1m!\n'))).toEqual([{ text: '!\n', raw: '\x1b[31m!\n' }]);
  });

  test('an endless line is passed on, not held', () => {
    const stream = new TextStream();
    const line = 'ab😀\x1b[1m'.repeat(20_000);
    const pieces = stream.push(wire(line));

    expect(stream.held.length).toBeLessThanOrEqual(BOUNDS.lineChars);
    expect(pieces.map(({ text }) => text).join('') + stream.held).toBe('ab😀'.repeat(20_000));
  });
});

describe('the state tree', () => {
  const stateOf = (...frames: string[]) => decode(wire(...frames.map(gmcpFrame))).state;

  test('a package replaces its subtree and nothing else', () => {
    const frames = ['Char {"Vitals":{"hp":1,"sp":2},"Worth":3}', 'Char.Vitals {"hp":5}'];
    expect(stateOf(...frames)).toEqual({ Char: { Vitals: { hp: 5 }, Worth: 3 } });
    expect(stateOf(...frames, 'Char {"Worth":4}')).toEqual({ Char: { Worth: 4 } });
  });

  test('chat and malformed data stay out', () => {
    const deep = `Deep ${'['.repeat(5000)}${']'.repeat(5000)}`;
    expect(stateOf('Room 1', 'Room {oops', 'Comm.Channel {"text":"hi"}', deep, '{}')).toEqual({ Room: 1 });
  });

  test('no name reaches a prototype', () => {
    const state = stateOf(
      '__proto__.bad 1',
      'constructor.prototype.bad 1',
      'A {"__proto__":{"bad":1}}',
      'A.b 2',
    );
    expect({}.bad).toBeUndefined();
    expect(JSON.stringify(state)).toBe(
      '{"constructor":{"prototype":{"bad":1}},"A":{"__proto__":{"bad":1},"b":2}}',
    );
  });

  test('it is bounded by count and by size', () => {
    const stored = (count: number, data: string) => {
      const tree = new StateTree();
      return Array.from({ length: count }, (_, n) => tree.apply(parseGmcp(wire(`P${n} ${data}`)))).filter(
        Boolean,
      );
    };
    expect(stored(1200, '1')).toHaveLength(BOUNDS.statePackages);
    expect(stored(12, `"${'x'.repeat(1_000_000)}"`)).toHaveLength(8);
  });
});
