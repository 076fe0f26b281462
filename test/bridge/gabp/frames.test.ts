import fc from 'fast-check';
import { expect, test } from 'vitest';
import { GabsError } from '../../../src/base/errors.ts';
import { encodeFrame, FrameReader } from '../../../src/bridge/gabp/frames.ts';
import { chunkSizes, chunksOf } from '../../support/chunks.ts';

function read(bytes: Buffer, sizes: number[]) {
  const messages: string[] = [];
  const reader = new FrameReader({ message: (value) => messages.push(JSON.stringify(value)) });
  for (const chunk of chunksOf(bytes, sizes)) reader.push(chunk);
  return messages;
}

const body = fc
  .dictionary(
    fc.constantFrom('a', '__proto__', 'Content-Length: 3\r\n\r\n'),
    fc.oneof(fc.string({ unit: 'binary' }), fc.integer()),
  )
  .map((value) => JSON.stringify(value));
const header = (text: string, end = '\r\n') =>
  `content-length: ${Buffer.byteLength(text)}${end}X-Other: 1${end}${end}`;

test('what we write is ASCII, and reads back under any chunking', () => {
  fc.assert(
    fc.property(fc.array(body), chunkSizes, (bodies, sizes) => {
      const wire = bodies.map(encodeFrame).join('');
      expect(Buffer.byteLength(wire)).toBe(wire.length);
      expect(read(Buffer.from(wire), sizes)).toEqual(bodies);
    }),
  );
});

test('every message survives any interleaving of headers and bodies', () => {
  fc.assert(
    fc.property(
      fc.array(body, { maxLength: 8 }),
      fc.infiniteStream(fc.nat()),
      fc.constantFrom('\r\n', '\n'),
      chunkSizes,
      (bodies, choices, end, sizes) => {
        const writers = bodies.map((text) => [header(text, end), text]);
        let wire = '';
        while (writers.length > 0) {
          const turn = choices.next().value % writers.length;
          wire += writers[turn].shift();
          if (writers[turn].length === 0) writers.splice(turn, 1);
        }
        expect(read(Buffer.from(wire), sizes).sort()).toEqual(bodies.toSorted());
      },
    ),
    { numRuns: 1000 },
  );
});

test('garbage ends in a GabsError at worst, and never costs an earlier message', () => {
  const scraps = fc.constantFrom(
    'Content-Length: ',
    '-1',
    '0',
    '7',
    '1e3',
    '9'.repeat(30),
    '\r\n',
    '\r\n\r\n',
    '{"__proto__":{"x":1}}',
    '{',
    'stray text',
    '\0',
    'é',
  );
  fc.assert(
    fc.property(fc.array(scraps, { maxLength: 30 }), chunkSizes, (parts, sizes) => {
      const messages: unknown[] = [];
      const reader = new FrameReader({ message: (value) => messages.push(value) });
      try {
        for (const chunk of chunksOf(Buffer.from(encodeFrame('{"first":1}') + parts.join('')), sizes))
          reader.push(chunk);
      } catch (error) {
        expect(error).toBeInstanceOf(GabsError);
      }
      expect(messages[0]).toEqual({ first: 1 });
      expect({}).not.toHaveProperty('x');
    }),
    { numRuns: 2000 },
  );
});

test('a header that never ends is refused', () => {
  expect(() => read(Buffer.alloc(9000, 'x'), [1000])).toThrow('never ends');
});
