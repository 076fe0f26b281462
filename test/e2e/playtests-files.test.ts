import { expect, test } from 'vitest';
import { createWorld, mod } from '../support/world.ts';

const laughs = (use: (anchor: string) => string) =>
  `a0: &a0 {}\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} ${use(`*a${n}`)}`).join('\n')}`;

test('YAML of a ruinous shape is refused within a small heap', async () => {
  const world = createWorld({ g: mod() });
  const files = {
    open: ['['.repeat(2_000_000), 'nested more than 256'],
    dashes: ['- '.repeat(1_000_000), 'nested more than 256'],
    close: [']'.repeat(2_000_000), 'Unexpected'],
    flat: [`[${'1,'.repeat(1_000_000)}]`, 'too many values'],
    commas: [`[${','.repeat(250_000)}]`, 'Unexpected ,'],
    lists: [laughs((alias) => `[${alias}, ${alias}]`), 'aliases'],
    merges: [laughs((alias) => `{<<: [${alias}, ${alias}]}`), 'aliases'],
    circle: ['a: &a [*a]', 'aliases'],
  };
  for (const [name, [text]] of Object.entries(files)) world.write(`s/${name}.yaml`, text);

  const { code, stderr } = await world.gabs(['test', 's'], {
    env: { NODE_OPTIONS: '--max-old-space-size=200' },
  }).done;
  expect(code).toBe(2);
  for (const [name, [, cause]] of Object.entries(files))
    expect(stderr).toMatch(new RegExp(`${name}.yaml:\\d+: .*${cause}`));
});

test('one anchor can be used 120 times', async () => {
  const { cli, write } = createWorld({ g: mod() });
  const text = `game: g\nsteps:\n  - &up {tool: count/up}\n${'  - *up\n'.repeat(120)}  - {<<: *up, expect: {count: 122}}\n`;
  expect((await cli('test', write('a.yaml', text))).code).toBe(0);
});
