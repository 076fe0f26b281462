import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineReader } from '../../src/mcp/lines.ts';
import { chunkSizes, chunksOf } from '../support/chunks.ts';

const request = fc.tuple(fc.nat(), fc.string({ unit: 'grapheme' })).map(([id, text]) => ({
  id,
  line: `{"jsonrpc":"2.0","id":${id},"method":"x","params":{"__proto__":{"x":1},"t":${JSON.stringify(text)}}}`,
}));
const junk = fc
  .oneof(fc.string(), fc.json(), fc.constant('Content-Length: -4'))
  .map((text) => ({ id: undefined, line: `${text}!` }));

test('every line is delivered or refused, in order, under any chunking', () => {
  fc.assert(
    fc.property(
      fc.array(fc.oneof(request, junk)),
      fc.constantFrom('\n', '\r\n', '\n \n'),
      chunkSizes,
      (lines, separator, sizes) => {
        const seen: unknown[] = [];
        const reader = new LineReader(({ message, refusal }) =>
          seen.push(
            message ? JSON.stringify(message) : (refusal as { error?: { code: number } }).error?.code,
          ),
        );
        for (const chunk of chunksOf(Buffer.from(lines.map(({ line }) => line).join(separator)), sizes))
          reader.push(chunk);
        reader.endLine();

        expect(seen).toEqual(lines.map(({ id, line }) => (id === undefined ? -32700 : line)));
        expect({}).not.toHaveProperty('x');
      },
    ),
  );
});
