import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createWorld, eventually, isAlive, mod, onPosix, ROOT } from '../support/world.ts';

const PLANTED = join(ROOT, 'bench/games/planted');

function planted(entry: object = {}) {
  const world = createWorld();
  const configure = (env: object = {}) =>
    world.configure({
      planted: {
        target: process.execPath,
        args: [join(PLANTED, 'mod.mjs')],
        env: { SANDBOX: world.home, ...env },
        ...entry,
      },
    });
  configure();
  const explore = (...args: string[]) =>
    world.cli('explore', 'planted', '--json', '--seed', '1', '--out', 'found', ...args);
  return { world, explore, mend: () => configure({ SOUND: '1' }) };
}

const stepsOf = ({ file }) => parse(readFileSync(file, 'utf8')).steps;

/** Explores a mod of one tool, which runs `body`. */
async function findingsOf(body: string, schema: object, steps: number) {
  const world = createWorld();
  const script = world.write(
    'one-tool.mjs',
    `import { existsSync, writeFileSync } from 'node:fs';
    import { serveMod } from ${JSON.stringify(new URL('../../bench/games/mod.mjs', import.meta.url).href)};
    serveMod({ 'a/b'(args) { ${body} return {}; } }, undefined, { schemas: { 'a/b': ${JSON.stringify(schema)} } });`,
  );
  world.configure({ g: { target: process.execPath, args: [script], env: { SANDBOX: world.home } } });
  const flags = ['--json', '--seed', '1', '--steps', String(steps), '--tools', 'a/*'];
  return (await world.cli('explore', 'g', ...flags)).json.findings;
}

describe('a finding', { timeout: 300_000 }, () => {
  test.each([
    ['exception', ['map/resize'], [{ tool: 'map/resize', arguments: { width: 0 }, mayFail: true }]],
    [
      'crash',
      ['unit/spawn', 'unit/move', 'game/quit'],
      [
        { tool: 'unit/spawn', save: 'step1', mayFail: true },
        { tool: 'unit/move', arguments: { unitId: '${step1.id}', x: 63 }, mayFail: true },
      ],
    ],
    [
      'error',
      ['unit/spawn', 'unit/dismiss', 'unit/heal'],
      [
        { tool: 'unit/spawn', save: 'step1', mayFail: true },
        { tool: 'unit/dismiss', arguments: { unitId: '${step1.id}' }, mayFail: true },
        { tool: 'unit/heal', arguments: { unitId: '${step1.id}' }, mayFail: true },
      ],
    ],
  ])(
    'of the kind %s is one short scenario, which fails until the bug is fixed',
    async (kind, tools, steps) => {
      const { world, explore, mend } = planted();
      const { code, json } = await explore('--steps', '120', '--tools', ...tools);

      expect(code).toBe(1);
      expect(json).toMatchObject({
        seed: 1,
        steps: 120,
        findings: [{ kind, steps: steps.length, reproduced: true }],
      });
      expect(stepsOf(json.findings[0])).toEqual(steps);
      expect(readdirSync(join(world.home, 'found'))).toHaveLength(1);

      expect((await world.cli('test', 'found')).code).toBe(1);
      mend();
      expect((await world.cli('test', 'found')).code).toBe(0);
    },
  );

  test('of a broken invariant keeps the scene that --from sets', async () => {
    const { world, explore } = planted();
    const { json } = await explore('--steps', '40', '--from', join(PLANTED, 'mod.yaml'), '--tools', 'shop/*');

    expect(json.findings).toMatchObject([
      { kind: 'invariant', steps: 4, message: expect.stringContaining('gold') },
    ]);
    expect((await world.cli('test', 'found')).stdout).toContain('An invariant failed');
  });

  test('of a hang names the moves that lead to it', async () => {
    const { json } = await planted().explore('--steps', '25', '--tools', 'shop/toggle', 'game/save');
    expect(json.findings).toMatchObject([{ kind: 'hang', reproduced: true }]);
    expect(stepsOf(json.findings[0]).map(({ tool }) => tool)).toEqual(['shop/toggle', 'game/save']);
  });

  test('that does not repeat is marked so, and keeps its trace', async () => {
    const findings = await findingsOf(
      `if (existsSync('seen')) return {}; writeFileSync('seen', ''); throw new Error('Once');`,
      {},
      3,
    );
    expect(findings).toMatchObject([{ kind: 'exception', reproduced: false }]);
    expect(readdirSync(findings[0].trace)).not.toEqual([]);
  });

  test('is simplified only within the schema', async () => {
    const properties = { code: { type: 'integer', minimum: 3, maximum: 900 }, note: { type: 'string' } };
    const [finding] = await findingsOf(`throw new Error('Jammed');`, { properties, required: ['code'] }, 3);
    const [{ arguments: args }] = stepsOf(finding);

    expect(Object.keys(args)).toEqual(['code']);
    expect(args.code).toBeGreaterThanOrEqual(3);
  });

  test('may need two arguments to be equal', async () => {
    // `second` is no duration, which would be kept at 1 or less.
    const unit = { type: 'integer', minimum: 0, maximum: 1e9 };
    const findings = await findingsOf(
      `if (args.first === args.second && args.first > 1e5 && args.first < 9e8) throw new Error('Self');`,
      { properties: { first: unit, second: unit }, required: ['first', 'second'] },
      150,
    );
    expect(findings).toMatchObject([{ kind: 'exception', steps: 1, reproduced: true }]);
  });
});

test('a sound game gives nothing, though it refuses and quits', async () => {
  const { explore, mend, world } = planted();
  mend();
  const { code, json } = await explore('--steps', '150', '--from', join(PLANTED, 'mod.yaml'), '--tools', '*');

  expect({ code, ...json }).toMatchObject({ code: 0, seed: 1, steps: 150, findings: [] });
  expect(world.claim('planted')).toBeUndefined();
});

describe('safety', () => {
  async function called(seed: string) {
    const world = createWorld();
    const descriptors = ['script/eval', 'scene/set', 'scene/call'].map((name) => ({ name }));
    const echo = {
      name: 'echo/args',
      inputSchema: { properties: { n: { type: 'integer', minimum: 3, maximum: 900 } } },
    };
    world.configure({
      g: mod({ record: 'calls', descriptors: [...descriptors, echo] }, { policy: { deny: ['admin/*'] } }),
    });
    await world.cli(
      'explore',
      'g',
      '--seed',
      seed,
      '--steps',
      '24',
      '--tools',
      'count/*',
      'echo/*',
      'admin/*',
      'scene/*',
      'script/*',
    );
    return world
      .read('calls')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ method }) => method === 'tools/call')
      .map(({ params }) => [params.name, params.arguments]);
  }

  test('it calls only what is named and allowed, within its schema, and the same again for a seed', async () => {
    const [first, again, other] = await Promise.all(['5', '5', '6'].map(called));

    expect([...new Set(first.map(([name]) => name))].sort()).toEqual(['count/up', 'echo/args']);
    expect(first.filter(([, { n = 3 }]) => n < 3 || n > 900)).toEqual([]);
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  test.each([
    ['a mod without --tools', [], '--tools'],
    ['globs that match nothing', ['--tools', 'nothing/*'], 'nothing to call'],
    ["another game's scenario", ['--tools', '*', '--from', 'other.yaml'], 'not for "g"'],
    ['a scene that fails by itself', ['--tools', '*', '--from', 'broken.yaml'], 'before the first move'],
  ])('it refuses %s', async (_name, args, words) => {
    const world = createWorld({ g: mod(), other: mod() });
    world.write('other.yaml', 'game: other\nsteps:\n  - tool: count/up\n');
    world.write('broken.yaml', 'game: g\nsteps:\n  - tool: error/throw\n');
    expect(await world.cli('explore', 'g', ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    });
  });

  test('it refuses a game that is running, and leaves it so', async () => {
    const world = createWorld({ g: mod() });
    await world.cli('games', 'start', 'g', '--wait');
    expect(await world.cli('explore', 'g', '--tools', 'count/*')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('already running'),
    });
    expect(world.modPids().filter(isAlive)).toHaveLength(1);
  });

  test.runIf(onPosix)('Ctrl-C keeps what was found, and leaves nothing running', async () => {
    const world = createWorld({ g: mod() });
    const { child, done } = world.gabs([
      'explore',
      'g',
      '--json',
      '--tools',
      'error/*',
      'count/*',
      '--out',
      'found',
    ]);
    await eventually(() => expect(readdirSync(join(world.home, 'found'))).not.toEqual([]));
    child.kill('SIGINT');
    const { code, json } = await done;

    expect(code).toBe(1);
    expect(existsSync(json.findings[0].file)).toBe(true);
    expect(world.modPids().filter(isAlive)).toEqual([]);
  });
});
