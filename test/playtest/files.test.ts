import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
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

const PASSES = 'game: g\nsteps: [{tool: count/up}]\n';
const SKIPPED = `skip: true\n${PASSES}`;

test('files are found through wildcards and links, and chosen by tag and name', async () => {
  const { cli, write, home, modPids } = createWorld({ g: mod() });
  write('my (old) tests/a.yaml', `name: The Long Jump\ntags: smoke, slow\n${SKIPPED}`);
  write('my (old) tests/deep/b.yml', 'skip: no map yet\ngame: absent\nsteps: [{tool: "${env.NOT_SET}"}]');
  write('my (old) tests/notes.txt', '');
  write('shared/c.yaml', SKIPPED);
  symlinkSync(join(home, 'shared'), join(home, 'my (old) tests/linked'), 'junction');
  symlinkSync(join(home, 'shared'), join(home, 'shared/circle'), 'junction');
  const names = async (...words: string[]) =>
    (await cli('test', ...words, '--json')).json.scenarios?.map(({ name }) => name);

  expect(await names('my (old) tests')).toEqual(['The Long Jump', 'b', 'c']);
  expect(await names('my (old) tests\\*.yaml')).toEqual(['The Long Jump']);
  expect(await names(join(home, 'my (old) tests', '*'))).toEqual(['The Long Jump', 'b', 'c']);
  expect(await names('**/b.{yml,yaml}')).toEqual(['b']);
  expect(await names('my (old) tests', '--tag', 'slow')).toEqual(['The Long Jump']);
  expect(await names('my (old) tests', '--grep', 'long j')).toEqual(['The Long Jump']);
  expect(await cli('test', 'shared', 'shared/*.yml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No scenario matches'),
  });
  expect(await cli('test', 'my (old) tests/deep')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^SKIP b .*no map yet.*0 passed, 0 failed, 1 skipped/s),
  });
  expect(modPids()).toEqual([]);
});

test('JUnit cases differ by file, and a run that never began leaves no green report', async () => {
  const { cli, write, read, home } = createWorld({ g: mod() });
  for (const folder of ['a', 'b']) write(`${folder}/smoke.yaml`, PASSES);
  const reports = ['--junit', 'j.xml', '--report', 'r.html'];
  expect((await cli('test', 'a', 'b', ...reports)).code).toBe(0);
  const [junit, html] = [read('j.xml'), read('r.html')];
  expect(junit.match(/classname="[^"]*"/g)).toEqual(['classname="a/smoke.yaml"', 'classname="b/smoke.yaml"']);

  for (const words of [['gone.yaml'], ['a', '--shard', '3/2'], ['a', '--grep', 'none']]) {
    write('j.xml', junit);
    write('r.html', html);
    expect((await cli('test', ...words, ...reports)).code).toBe(2);
    expect(['j.xml', 'r.html'].filter((name) => existsSync(join(home, name)))).toEqual([]);
  }
  expect((await cli('test', '--junit', 'a/smoke.yaml', 'b/smoke.yaml')).code).toBe(2);
  expect(read('a/smoke.yaml')).toBe(PASSES);
});

test('keys that contradict each other, or would do nothing, are refused', async () => {
  const { cli, write } = createWorld({ g: mod() });
  const bad = {
    both: ['steps: [{tool: x, error: true, mayFail: true}]', 'must fail or may fail'],
    sleep: ['steps: [{sleep: 1, expect: done}]', 'takes no "expect"'],
    alone: ['steps: [{snapshot: a}]', 'screen/capture'],
    ratio: ['steps: [{tool: x, snapshot: {name: a, maxDiffRatio: 1}}]', 'maxDiffRatio'],
    blank: ['steps: [{tool: x, snapshot: }]', 'name'],
    literal: [`steps: [{tool: x, expect: "a == 'won' || 'draw'"}]`, 'Repeat the comparison'],
    skip: ['skip:\nsteps: [{tool: x}]', '"skip" takes'],
    invariant: ['invariants: [{sleep: 1}]\nsteps: [{tool: x}]', 'check nothing'],
    teardown: ['teardown: [{tol: x}]\nsteps: [{tool: x}]', 'Did you mean "tool"'],
  };
  for (const [name, [text]] of Object.entries(bad)) write(`s/${name}.yaml`, `game: g\n${text}`);
  const { stderr } = await cli('test', 's');
  for (const [name, [, cause]] of Object.entries(bad))
    expect(stderr).toMatch(new RegExp(`${name}.yaml:2: .*${cause}`));
});
