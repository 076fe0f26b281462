import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLogFrom, readLogTail } from '../../../src/launch/logs/reader.ts';
import { createWorld } from '../../support/world.ts';

test('the tail and the pages of a log are exactly its lines', () => {
  const { write } = createWorld();
  // Long lines make the file span several read chunks.
  const line = fc
    .tuple(fc.constantFrom('é', 'hit', 'x'), fc.constantFrom(0, 1, 3, 30_000))
    .map(([text, times]) => text.repeat(times));

  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 25, size: 'max' }),
      fc.integer({ min: 1, max: 30 }),
      fc.constantFrom(undefined, 'hit'),
      (middle, lines, contains) => {
        const all = ['first', ...middle];
        const path = write('log', `${all.join('\r\n')}\r\n`);
        const query = { lines, contains, maxBytes: 1e9 };
        const wanted = all.filter((text) => text.includes(contains ?? ''));
        expect(readLogTail(path, query).lines).toEqual(wanted.slice(-lines));

        const paged: string[] = [];
        for (let page = { end: 0, more: true, lines: paged }; page.more; paged.push(...page.lines))
          page = readLogFrom(path, page.end, query);
        expect(paged).toEqual(wanted);
      },
    ),
    { numRuns: 60 },
  );
});
