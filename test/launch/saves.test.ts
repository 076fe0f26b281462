import { readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { replaceFolder } from '../../src/launch/saves/copy.ts';
import { createWorld, onPosix } from '../support/world.ts';

/** What the game does just after a file has been copied. */
let meanwhile = () => {};
vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return { ...real, copyFile: (from: string, to: string) => real.copyFile(from, to).then(() => meanwhile()) };
});

function saves() {
  const { home, write } = createWorld();
  const [from, to] = [join(home, 'saves'), join(home, 'copy')];
  write('saves/a', 'day 1');
  write('saves/b', 'day 1');
  write('copy/old', 'kept');
  onTestFinished(() => {
    meanwhile = () => {};
    vi.useRealTimers();
  });
  return {
    from,
    save: (name: string, text: string) => write(`saves/${name}`, text),
    copy: () => replaceFolder(to, from, ['log']),
    copied: () =>
      Object.fromEntries(readdirSync(to).map((name) => [name, readFileSync(join(to, name), 'utf8')])),
  };
}

test.each(['b', 'c'])(
  'a copy of saves is of one moment, though the game goes on to write a and %s',
  async (name) => {
    const { from, save, copy, copied } = saves();
    let log = '';
    meanwhile = () => {
      if (!log) {
        renameSync(join(from, 'b'), join(from, name));
        for (const one of ['a', name]) save(one, 'day 10');
      }
      log += '.';
      save('log', log);
    };
    await copy();
    expect(copied()).toEqual({ a: 'day 10', [name]: 'day 10' });
  },
);

test('saves that never stand still are refused, and the last copy stays', async () => {
  const { save, copy, copied } = saves();
  vi.useFakeTimers({ toFake: ['Date'] });
  let text = '';
  meanwhile = () => {
    vi.setSystemTime(Date.now() + 1000);
    text += '.';
    save('a', text);
  };
  await expect(copy()).rejects.toThrow('kept changing for 5 s. Stop the game');
  expect(copied()).toEqual({ old: 'kept' });
});

test.skipIf(!onPosix)('a save that is a link to nothing is named', async () => {
  const { from, copy } = saves();
  symlinkSync('gone', join(from, 'slot'));
  await expect(copy()).rejects.toThrow(/slot is a link to nothing/);
});
