import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { TraceReader } from '../../src/trace/trace-reader.ts';
import { ACCOUNT, startFakeMud } from '../support/fake-mud.ts';
import { createSuite, verdicts } from '../support/scenarios.ts';
import { DEMO, eventually, mod, onPosix } from '../support/world.ts';

const SLOW = { timeout: 180_000 };

/** A game with no mod, which reads its save, spoils it, and waits. */
const SAVING = `
const { appendFileSync, existsSync, readFileSync } = require('node:fs');
const save = process.argv[1] + '/slots/one.yaml';
appendFileSync(process.env.TEST_PIDS, process.pid + '\\n');
console.log('folder ' + process.argv[1]);
console.log('loaded ' + (existsSync(save) ? readFileSync(save, 'utf8') : 'nothing'));
if (existsSync(save)) appendFileSync(save, ' and more');
console.log('ready');
setTimeout(() => {}, 60000);`;
const saving = { target: process.execPath, args: ['-e', SAVING, '${dataDir}'], bridge: { type: 'none' } };

test('each attempt of a game with no mod gets its own copy of the fixture', SLOW, async () => {
  const suite = createSuite({ g: saving, plain: mod() });
  const save = suite.write(onPosix ? 'elsewhere.txt' : 's/day/slots/one.yaml', 'day 2');
  suite.write('s/day/slots/other', '');
  if (onPosix) symlinkSync(save, join(suite.home, 's/day/slots/one.yaml'));
  chmodSync(save, 0o444);
  const loads = (text: string) => [
    { wait: { log: 'folder' } },
    { wait: { log: 'loaded' }, expect: { value: `loaded ${text}` } },
    { wait: { log: 'ready' } },
  ];

  const { byName } = await suite.run({
    's/a': {
      fixture: 'day',
      steps: [...loads('day 2'), { tool: 'games_restart' }, ...loads('day 2 and more')],
    },
    's/b': loads('nothing'),
  });
  expect(verdicts({ byName })).toEqual({ a: 'passed', b: 'passed' });
  expect(existsSync(byName.a.steps[0].result.value.slice('folder '.length))).toBe(false);
  // The save is YAML, and no scenario.
  expect((await suite.cli('test', 's', '--repeat', '2')).stdout).toMatch(/2 passed, 0 failed/);
  expect(readFileSync(save, 'utf8')).toBe('day 2');

  const { code, json } = await suite.run({
    gone: { fixture: 'nowhere', steps: loads('') },
    file: { fixture: 's/a.yaml', steps: loads('') },
    unused: { game: 'plain', fixture: 's/day', steps: loads('') },
  });
  expect(code).toBe(2);
  expect(json.problems).toMatchObject(
    [/nowhere does not exist/, /is a file/, /never see the fixture/].map((text) => ({
      line: 2,
      message: expect.stringMatching(text),
    })),
  );
});

test('the teardown runs whatever happened, and can fail a scenario itself', SLOW, async () => {
  const teardown = [{ tool: 'error/throw' }, { tool: 'count/up' }];
  const ran = await createSuite().run(
    {
      failed: { steps: [{ tool: 'count/up', expect: { count: 5 } }, { tool: 'count/up' }], teardown },
      late: { timeout: 5, steps: [{ sleep: 60 }], teardown },
      passed: { steps: [{ tool: 'count/up' }], teardown },
      stops: { steps: [{ tool: 'count/up' }], teardown: [{ tool: 'games_stop' }] },
    },
    ['--jobs', '2'],
  );
  expect(verdicts(ran)).toEqual({
    failed: expect.stringMatching(/^expectation_failed/),
    late: expect.stringMatching(/passed its timeout/),
    passed: 'game_error: The teardown failed. boom',
    stops: 'passed',
  });
  expect(ran.byName.failed.steps.map(({ status }) => status)).toEqual([
    'failed',
    'skipped',
    'failed',
    'passed',
  ]);
  expect(ran.byName.failed.warnings).toEqual([expect.stringContaining('The teardown failed. boom')]);
  expect(ran.byName.late.steps.at(-1)).toMatchObject({ teardown: true, result: { count: 1 } });
});

test('a pass on a retry is flaky, and only the failed attempt leaves a trace', SLOW, async () => {
  const suite = createSuite();
  suite.configure({ g: mod() }, { trace: false });
  const secondTime = [{ tool: 'games_logs', arguments: { previous: true }, expect: 'text' }];
  const flags = ['--retries', '2', '--junit', 'j.xml', '--trace', 'kept'];

  expect(await suite.run({ flaky: secondTime }, flags)).toMatchObject({
    code: 0,
    json: {
      failed: 0,
      flaky: 1,
      scenarios: [{ status: 'flaky', retries: 1, failure: { traces: [join('kept', 'flaky')] } }],
    },
  });
  expect(suite.read('j.xml')).toMatch(/failures="0".*<flakyFailure/s);
  expect(suite.read('j.xml')).not.toContain('<failure');

  const broken = await suite.run({ broken: [{ tool: 'count/up', expect: { count: 2 } }] }, flags);
  expect(broken).toMatchObject({
    code: 1,
    json: { failed: 1, scenarios: [{ status: 'failed', retries: 2 }] },
  });
  expect(readdirSync(join(suite.home, 'kept')).sort()).toEqual(['broken', 'broken-2', 'broken-3', 'flaky']);
  const records = [...new TraceReader(join(suite.home, 'kept/broken-2')).read()].map(({ record }) => record);
  expect(records.find(({ type }) => type === 'note')).toMatchObject({
    kind: 'FAIL',
    title: 'Expected 2 at /count, but found 1.',
  });
});

test('a snapshot is written, compared, masked and updated', SLOW, async () => {
  const suite = createSuite();
  const paint = async (name: string, width: number, spots: number) => {
    const pixels = Buffer.alloc(width * 10 * 3, 30).fill(255, 0, spots * 3);
    return suite.write(
      name,
      await sharp(pixels, { raw: { width, height: 10, channels: 3 } })
        .png()
        .toBuffer(),
    );
  };
  const [plain, spotted, wide] = [
    await paint('p.png', 10, 0),
    await paint('s.png', 10, 4),
    await paint('w.png', 12, 0),
  ];
  const shot = (from: string, snapshot: unknown) => ({ tool: 'file/base64', arguments: { from }, snapshot });
  const run = async (steps: object[], ...flags: string[]) => (await suite.run({ a: steps }, flags)).byName.a;
  const baseline = (name: string) => join(suite.home, 'a.yaml-snapshots', `${name}.png`);

  expect(await run([shot(plain, 'one'), shot(plain, 'two')], '--retries', '1')).toMatchObject({
    status: 'failed',
    failure: { message: expect.stringContaining('no baseline') },
  });
  expect([baseline('one'), baseline('two')].map(existsSync)).toEqual([true, true]);

  const mask = [{ x: 0, y: 0, width: 4, height: 1 }];
  const { steps, failure } = await run([
    shot(plain, 'one'),
    shot(spotted, { name: 'one', mask }),
    shot(spotted, { name: 'one', maxDiffRatio: 0.04 }),
    shot(spotted, { name: 'one', maxDiffRatio: 0.03 }),
  ]);
  expect(steps.map(({ status }) => status)).toEqual(['passed', 'passed', 'passed', 'failed']);
  expect(failure.message).toContain('4 of 100 pixels differ');
  expect(failure.pictures.map(({ label, path }) => existsSync(path) && label)).toEqual([
    'expected',
    'actual',
    'difference',
  ]);

  const messageOf = async (step: object, ...flags: string[]) =>
    (await run([step], ...flags)).failure?.message;
  expect(await messageOf(shot(wide, 'one'))).toContain('12×10, not 10×10');
  expect(await messageOf({ tool: 'count/up', snapshot: 'one' })).toContain('no picture');
  expect(
    await messageOf(shot(spotted, { name: 'one', mask: [{ x: 0, y: 0, width: 99, height: 99 }] })),
  ).toContain('whole picture');
  suite.write('a.yaml-snapshots/two.png', 'version https://git-lfs.github.com/spec/v1');
  expect(await messageOf(shot(plain, 'two'))).toMatch(/two.png is not a readable picture/);

  const changed = [shot(spotted, 'one'), shot(plain, 'two'), shot(wide, 'three')];
  expect([(await run(changed, '--update-snapshots')).status, (await run(changed)).status]).toEqual([
    'passed',
    'passed',
  ]);
  expect((await suite.run({ a: [shot(plain, '../one')] })).code).toBe(2);
});

test('a failure on a game that can be seen takes a picture', async () => {
  const { byName } = await createSuite({ g: DEMO }).run({
    a: [{ tool: 'games_state', expect: 'saved == `99`' }],
  });
  const [picture] = byName.a.failure.pictures;
  expect([picture.label, (await sharp(picture.path).metadata()).width]).toEqual(['screen', 960]);
});

test('a MUD may hang up in answer to a step, but not between two', SLOW, async () => {
  const mud = await startFakeMud();
  onTestFinished(() => mud.close());
  const suite = createSuite({
    g: {
      launchMode: 'Attach',
      bridge: { type: 'mud', port: mud.port, user: ACCOUNT.user, passwordEnv: 'WORD' },
    },
  });
  const env = { WORD: ACCOUNT.password };
  const send = (command: string) => ({ tool: 'mud/send', arguments: { command } });
  const quit = { ...send('quit'), error: 'connection_lost' };

  expect(
    verdicts(await suite.run({ quits: [send('look'), quit], returns: [quit, send('look')] }, [], env)),
  ).toEqual({ quits: 'passed', returns: 'passed' });

  const running = suite.run({ dropped: [send('north'), { sleep: 6 }, send('south')] }, [], env);
  await eventually(() => expect(mud.accepted).toContain('north'));
  const { round } = mud;
  await eventually(() => expect(mud.round).toBeGreaterThan(round + 7));
  for (const { socket } of mud.players) socket.destroy();
  expect(verdicts(await running).dropped).toMatch(/^connection_lost: .*between two steps/);
  expect(mud.accepted).not.toContain('south');
});
