import { appendFileSync } from 'node:fs';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { jsonBytes } from '../../src/base/json.ts';
import { maskText, rememberSecret } from '../../src/base/secrets.ts';
import { keepEnd, keepStart } from '../../src/logs/cuts.ts';
import { LogFile } from '../../src/logs/log-file.ts';
import { readLogFrom, readLogTail } from '../../src/logs/reader.ts';
import { createWorld } from '../support/world.ts';

const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'gb18030'];

test('the tail and the pages of a log are exactly its lines', () => {
  const { write } = createWorld();
  // Long lines make the file span several read chunks. In UTF-16, 上Ā and Ā上 hide the bytes of a line end.
  const line = fc
    .tuple(fc.constantFrom('é', 'hit', '上Ā上', '😀'), fc.constantFrom(0, 1, 3, 20_000))
    .map(([text, times]) => text.repeat(times));

  fc.assert(
    fc.property(
      fc.array(line, { maxLength: 20, size: 'max' }),
      fc.integer({ min: 1, max: 30 }),
      fc.constantFrom(undefined, 'hit'),
      fc.constantFrom(...ENCODINGS),
      (middle, lines, contains, encoding) => {
        const all = ['first', ...middle];
        const file = new LogFile(write('log', iconv.encode(`${all.join('\r\n')}\r\n`, encoding)), encoding);
        const query = { lines, contains, maxBytes: 1e9 };
        const wanted = all.filter((text) => text.includes(contains ?? ''));
        expect(readLogTail(file, 0, query).lines).toEqual(wanted.slice(-lines));

        const paged: string[] = [];
        for (let page = { end: 0, more: true, lines: paged }; page.more; paged.push(...page.lines))
          page = readLogFrom(file, page.end, query);
        expect(paged).toEqual(wanted);
      },
    ),
    { numRuns: 60 },
  );
});

test.each(ENCODINGS)(
  'a log in %s that is written a byte at a time never shows half a character',
  (encoding) => {
    const path = createWorld().write('log', '');
    const file = new LogFile(path, encoding);
    const query = { lines: 9, maxBytes: 1000 };
    const text = 'aé漢😀z';
    let read = '';
    let end = 0;

    for (const byte of iconv.encode(text, encoding)) {
      appendFileSync(path, Buffer.of(byte));
      const page = readLogFrom(file.look(), end, query);
      read += page.lines.join('');
      end = page.end;
      expect(readLogTail(file, 0, query)).toMatchObject({ lines: read ? [read] : [], end });
    }
    expect(read).toBe(text);
  },
);

test('windows-1252 has the euro', () => {
  const file = new LogFile(createWorld().write('log', Buffer.of(0x80, 0xe9, 10)), 'windows-1252');
  expect(readLogTail(file, 0, { lines: 1, maxBytes: 100 }).lines).toEqual(['€é']);
});

test.each([2, 7])('a secret that is written in two parts, %i characters first, is never shown', (length) => {
  const secret = 'QWERTY-ZXCV';
  rememberSecret(secret);
  const path = createWorld().write('log', `key ${secret.slice(0, length)}`);
  const file = new LogFile(path);
  const query = { lines: 9, maxBytes: 1000 };
  const first = readLogFrom(file, 0, query);
  const shown = [length < 4 ? 'key QW' : 'key …'];
  expect([first.lines, readLogTail(file, 0, query).lines]).toEqual([shown, shown]);

  appendFileSync(path, `${secret.slice(length)} is set\n`);
  expect(readLogFrom(file.look(), first.end, query).lines.map(maskText)).toEqual(['*** is set']);
});

test('a cut fits, and halves neither a secret nor a character', () => {
  rememberSecret('QWERTY-ZXCV');
  const text = 'ab😀QWERTY-ZXCV😀😀 '.repeat(20);

  for (let maxBytes = 8; maxBytes < 300; maxBytes++) {
    for (const cut of [keepStart(text, maxBytes), keepEnd(text, maxBytes)]) {
      expect(jsonBytes(cut)).toBeLessThanOrEqual(maxBytes);
      expect(jsonBytes(cut)).toBeGreaterThan(maxBytes * 0.9 - 20);
      expect(maskText(cut)).toMatch(/^[ab😀* …]+$/u);
    }
  }
});
