import { expect, test } from 'vitest';
import { asFrame, asLine } from '../../src/mcp/serialise.ts';
import { frame } from '../support/raw-client.ts';

test.each([undefined, 2])('a large result is one line that reads back whole (indent %s)', (indent) => {
  const structuredContent = { text: 'a"\\\n🎮'.repeat(400_000) };
  const content = [
    { type: 'text', text: JSON.stringify(structuredContent, null, indent) },
    { type: 'image', data: 'AA==', mimeType: 'image/png' },
  ];
  const message = { jsonrpc: '2.0' as const, id: 'a', result: { content, structuredContent, isError: true } };

  const line = Buffer.concat([...asLine(message)].map((piece) => Buffer.from(piece))).toString();
  expect(line.indexOf('\n')).toBe(line.length - 1);
  expect(JSON.parse(line)).toEqual(message);
  expect([...asFrame(message)].join('') === frame(line.trimEnd())).toBe(true);
});
