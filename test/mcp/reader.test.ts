import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MessageReader } from '../../src/mcp/reader.ts';
import { chunkSizes, chunksOf } from '../support/chunks.ts';
import { frame, type Json } from '../support/raw-client.ts';

const request = fc.tuple(fc.nat(), fc.string({ unit: 'grapheme' })).map(([id, text]) => ({
  id,
  line: `{"jsonrpc":"2.0","id":${id},"method":"x","params":{"__proto__":{"x":1},"t":${JSON.stringify(text)}}}`,
}));
const junk = fc
  .oneof(fc.string(), fc.json(), fc.constant('Other: 4'))
  .map((text) => ({ id: undefined, line: `${text}!` }));

test('every line is delivered or refused, in order, under any chunking', () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(request, junk)),
      fc.constantFrom('\n', '\r\n', '\n \n'),
      chunkSizes,
      (lines, separator, sizes) => {
        const seen: unknown[] = [];
        const reader = new MessageReader(({ message, refusal }) =>
          seen.push(
            message ? JSON.stringify(message) : (refusal as { error?: { code: number } }).error?.code,
          ),
        );
        for (const chunk of chunksOf(Buffer.from(lines.map(({ line }) => line).join(separator)), sizes))
          reader.push(chunk);
        reader.end();

        expect(seen).toEqual(lines.map(({ id, line }) => (id === undefined ? -32700 : line)));
        expect({}).not.toHaveProperty('x');
      },
    ),
  );
});

function readAll(wire: string, sizes: number[] = [65_536]) {
  const seen: Json[] = [];
  const reader = new MessageReader(({ message, refusal }) => seen.push(message ?? refusal));
  for (const chunk of chunksOf(Buffer.from(wire), sizes)) reader.push(chunk);
  reader.end();
  return { seen, isFramed: reader.isFramed };
}

test('framed messages are read under any chunking, however their headers are written', () => {
  const header = fc.constantFrom(
    'Content-Length: N\r\n\r\n',
    'content-length:N\n\n',
    '\r\nContent-Type: application/json\r\nContent-Length: N\r\nX-Other: 1\r\n\r\n',
    '\ufeffContent-Length: N\r\n\r\n',
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(header, request), { minLength: 1 }), chunkSizes, (frames, sizes) => {
      const bodies = frames.map(([, { line }]) => JSON.stringify(JSON.parse(line), null, 1));
      const wire = frames.map(
        ([text], n) => text.replace('N', String(Buffer.byteLength(bodies[n]))) + bodies[n],
      );
      const { seen, isFramed } = readAll(wire.join(''), sizes);

      expect(seen.map((message) => JSON.stringify(message, null, 1))).toEqual(bodies);
      expect(isFramed).toBe(true);
    }),
  );
});

test('a bad length, a bad body and a huge body are each refused, and the next frame is read', () => {
  const ping = (pad: string) => `{"jsonrpc":"2.0","id":7,"method":"ping","params":{"pad":"${pad}"}}`;
  const { seen } = readAll(
    `Content-Length: -4\r\n\r\n${['{oops', ping('x'.repeat(2 ** 24)), ping('')].map(frame).join('')}`,
  );
  expect(seen.map(({ id, error }) => `${id} ${error?.code}`)).toEqual([
    'null -32700',
    'null -32700',
    '7 -32600',
    '7 undefined',
  ]);
});
