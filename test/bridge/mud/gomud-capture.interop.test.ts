import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { connect, decode, eventually, scripted } from './harness.ts';

const data = process.env.GABS_INTEROP_DATA;

function serverReads() {
  return readFileSync(join(data, 'gomud-capture.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .filter(({ dir }) => dir === 'from-server')
    .map(({ base64 }) => Buffer.from(base64, 'base64'));
}

describe.skipIf(!data)('a recorded GoMud connection', () => {
  test('gives the same text, state and 11 beacons however the bytes are cut', () => {
    const bytes = Buffer.concat(serverReads());
    const whole = decode(bytes);

    expect(whole.text).toContain('\nYou say, "hello café ☃"\n');
    expect(whole.text).toContain('\nlook\nCommand dropped — AI rate limit');
    expect(whole.text).not.toMatch(/\ufffd|\[2K|\[6n|MUSIC|\r/);
    expect(whole.state.Room.Info).toMatchObject({ num: 1, name: 'Town Square' });
    expect(whole.state.Comm).toBeUndefined();
    expect(whole.messages.filter(({ name }) => name === 'Playtest.Round')).toHaveLength(11);
    expect(whole.messages.filter(({ malformed }) => malformed)).toEqual([]);

    // Each byte alone makes every cut there is, and the other sizes put those cuts amid whole sequences.
    const sizes = Array.from({ length: bytes.length }, (_, n) => n + 1).filter(
      (size) => size <= 128 || size % 97 === 0,
    );
    expect(sizes.filter((size) => !isDeepStrictEqual(decode(bytes, [size]), whole))).toEqual([]);
  });

  test('gives the same through the bridge', async () => {
    const reads = serverReads();
    const whole = decode(Buffer.concat(reads));
    const port = await scripted((socket) => {
      for (const read of reads) socket.resume().write(read);
    });
    const { heard, on, state } = await connect(port);

    await eventually(() => expect(heard()).toBe(whole.text));
    expect(on('beacon/Round')).toHaveLength(11);
    expect(await state()).toEqual(whole.state);
  });
});
