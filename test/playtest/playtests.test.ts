import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  createWorld,
  DEMO,
  eventually,
  isAlive,
  type Json,
  mod,
  onPosix,
  playing,
  ROOT,
} from '../support/world.ts';

const scenario = (steps: string, head = '') => `game: g\n${head}steps:\n${steps.replace(/^/gm, '  ')}\n`;

describe('gabs test', () => {
  test("passes the demo's examples, with one JUnit case each", async () => {
    const { cli, read, claim } = createWorld({ demo: DEMO });
    const { code, stdout } = await cli(
      'test',
      join(ROOT, 'examples/demo'),
      '--junit',
      'out/junit.xml',
      '--report',
      'out/report.html',
    );

    expect([code, stdout.trim().split('\n').at(-1)]).toEqual([0, '2 passed, 0 failed']);
    expect(stdout).not.toContain('\u001b');
    expect([...read('out/junit.xml').matchAll(/<testcase name="([^"]*)"/g)].map(([, name]) => name)).toEqual([
      'the bridge holds',
      'objects can be placed, moved and deleted',
    ]);
    expect(read('out/report.html')).toContain('src="data:image/png;base64,iVBOR');
    expect(claim('demo')).toBeUndefined();
  });

  test('explains a failure, and keeps game text and secrets harmless in every report', async () => {
    const world = createWorld({ g: mod({ banner: '<script>alert(1)</script>\u0007\n::error::fake' }) });
    const steps = [
      '- tool: event/emit',
      '  arguments: {payload: {note: "${env.MY_KEY}"}}',
      '- tool: echo/args',
      '  arguments: {hp: 3, text: "]]></failure>\\e[2J\\0"}',
      '  expect: hp == `4`',
      '- tool: count/up',
    ];
    world.write('a.yaml', scenario(steps.join('\n'), 'name: a <b> & "c"\n'));
    const run = (...flags) => world.gabs(['test', 'a.yaml', ...flags], { env: { MY_KEY: 'hunter-22' } }).done;
    const { code, stdout } = await run('--junit', 'j.xml', '--report', 'r.html');

    expect(code).toBe(1);
    expect(stdout).toMatch(
      /a\.yaml:8: expectation_failed: Expected hp == `4`, but found 3.*expected:.*actual:.*"hp":3.*tick \{"note":"\*\*\*"\}.*listening/s,
    );
    for (const text of [stdout, world.read('j.xml'), world.read('r.html')])
      expect(text).not.toMatch(/hunter-22|(?![\n\t])\p{Cc}/u);
    expect(stdout).not.toMatch(/^\s*::error/m);
    for (const text of [world.read('j.xml'), world.read('r.html')])
      expect(text).not.toMatch(/<script>|<b> &|]]>/);

    const { json } = await run('--json');
    expect(json).toMatchObject({
      failed: 1,
      scenarios: [
        {
          failure: { line: 8, expected: 'hp == `4`' },
          steps: [{ status: 'passed' }, { status: 'failed' }, { status: 'skipped' }],
        },
      ],
    });
    expect(world.modPids().filter(isAlive)).toEqual([]);
  });

  test.each([
    ['a crash in a step', '- tool: proc/crash\n  error: true', '', { code: 'game_exited', exitCode: 3 }],
    [
      'a crash between steps',
      '- tool: proc/crash\n  arguments: {afterMs: 20}\n- wait: {status: stopped}',
      '',
      { code: 'game_exited', exitCode: 3 },
    ],
    [
      'a crash that a restart would hide',
      '- tool: proc/crash\n  arguments: {afterMs: 20}\n- wait: {status: stopped}\n- tool: games_restart',
      '',
      { code: 'game_exited' },
    ],
    [
      'a crash whose error is read before the process has gone',
      '- tool: proc/crash\n  arguments: {afterMs: 20, dyingMs: 1500}\n- wait: {log: panic}',
      '',
      { code: 'game_exited', exitCode: 3 },
    ],
    ['attention left open by the last step', '- tool: mod/raise', '', { code: 'blocked_by_attention' }],
    [
      'an invariant',
      '- tool: state/put\n  arguments: {value: {hp: 0}}',
      'invariants:\n  - tool: state/look\n    expect: hp > `0`\n',
      { code: 'expectation_failed', line: 4 },
    ],
    ['a misspelt field', "- tool: state/look\n  expect: hq != 'x'", '', { code: 'expectation_failed' }],
    ['an error that does not come', '- tool: echo/args\n  error: true', '', { code: 'expectation_failed' }],
    ['its timeout', '- wait: {event: never}', 'timeout: 2\n', { code: 'wait_timed_out' }],
  ])('fails on %s', async (_name, steps, head, failure) => {
    const { cli, write, modPids } = createWorld({ g: mod({ attention: 'asked' }) });
    expect(await cli('test', write('a.yaml', scenario(steps, head)), '--json')).toMatchObject({
      code: 1,
      json: { scenarios: [{ failure }] },
    });
    expect(modPids().filter(isAlive)).toEqual([]);
  });

  test('passes a crash that it expects, and fails a game that dies while booting', async () => {
    const { cli, write } = createWorld({ g: mod(), dead: mod({ exitAtBoot: 9 }) });
    write(
      's/a.yaml',
      scenario(
        '- tool: proc/crash\n  error: game_exited\n  expect: {exitCode: 3}\n- tool: games_restart\n- tool: count/up',
      ),
    );
    write('s/b.yml', 'game: dead\nsteps: [{tool: x}]');
    expect((await cli('test', 's', '--json')).json.scenarios).toMatchObject([
      { name: 'a', status: 'passed' },
      { failure: { code: 'exited_during_start', exitCode: 9 } },
    ]);
  });

  test('checks every file before any game starts', async () => {
    const { cli, write, modPids } = createWorld({ g: mod() });
    const bad = {
      key: [scenario('- tool: x\n  expcet: {a: 1}'), 4],
      top: ['game: g\nstep: []', 2],
      steps: ['game: g\nsteps: []', 2],
      empty: [scenario('- tool: x\n  expect:'), 4],
      constant: [scenario('- tool: x\n  expect: "`true`"'), 4],
      bare: [scenario('- tool: x\n  expect: done == true'), 4],
      negated: [scenario('- tool: x\n  expect: ! done'), 4],
      unsaved: [scenario('- tool: x\n- tool: y\n  arguments: {a: "${nope}"}'), 5],
      until: [scenario('- wait:\n    event: x\n    until:'), 3],
      twice: [scenario('- tool: x\n  expect: a\n  expect: b'), 5],
      env: [scenario('- tool: x\n  arguments: {a: "${env.GABS_NOT_SET}"}'), 3],
      game: ['name: x\ngame: h\nsteps: [{tool: x}]', 2],
      invariant: [scenario('- tool: x', 'invariants:\n  - tool: games_state\n'), 3],
      tab: ['game: g\nsteps:\n\t- tool: x', 3],
    } as Record<string, [string, number]>;
    write('s/good.yaml', scenario('- tool: count/up'));
    for (const [name, [text]] of Object.entries(bad)) write(`s/${name}.yaml`, text);

    const { code, stderr } = await cli('test', 's');
    expect(code).toBe(2);
    for (const [name, [, line]] of Object.entries(bad)) expect(stderr).toContain(`${name}.yaml:${line}: `);
    expect(modPids()).toEqual([]);

    write('none/readme.txt', '');
    for (const words of [
      ['none'],
      ['gone.yaml'],
      ['s/good.yaml', '--tag', 'x'],
      ['s/good.yaml', '--shard', '3/2'],
    ])
      expect((await cli('test', ...words)).code).toBe(2);
  });

  test('never ends a game that it did not start', async () => {
    const { cli, write, claim } = createWorld({ g: mod() });
    await cli('games', 'start', 'g', '--wait');
    const file = write('a.yaml', scenario('- tool: count/up'));

    expect(await cli('test', file)).toMatchObject({ code: 2, stderr: expect.stringContaining('--reuse') });
    expect((await cli('test', file, '--reuse', '--repeat', '2')).code).toBe(0);
    expect((await cli('test', write('b.yaml', scenario('- tool: games_kill')), '--reuse')).code).toBe(1);
    expect((await cli('call', 'g', 'count/up')).json).toEqual({ count: 3 });
    expect(isAlive(claim().gamePid)).toBe(true);
  });

  test.runIf(onPosix)(
    'on Ctrl-C it kills a game that will not stop, and still writes its report',
    async () => {
      const world = createWorld({ g: mod({ ignoreTerm: true }) });
      for (const name of ['a', 'b'])
        world.write(
          `s/${name}.yaml`,
          scenario('- tool: proc/print\n  arguments: {text: waiting}\n- wait: {event: never}'),
        );
      const { child, done } = world.gabs(['test', 's', '--grace', '300ms', '--junit', 'j.xml']);
      await eventually(() => expect(world.read('.gabs/g/launch.log')).toContain('waiting'));
      child.kill('SIGINT');

      expect((await done).code).toBe(1);
      expect(world.modPids().map(isAlive)).toEqual([false]);
      expect(world.read('j.xml')).toContain('<skipped');
    },
  );

  test('--jobs runs separate copies at once, but only of a parallel game', async () => {
    const world = createWorld({
      g: mod({}, { parallel: true, env: { COPY: 'copy ${worker}' } }),
      solo: mod(),
    });
    // Each scenario waits for a line that is written only once all three games are up.
    for (const name of ['a', 'b', 'c'])
      world.write(
        `s/${name}.yaml`,
        scenario(
          '- wait: {log: all up, cursor: 0}\n- tool: proc/info\n  select: "[env.COPY, env.GABP_SERVER_PORT]"',
        ),
      );
    const { done } = world.gabs(['test', 's', '--jobs', '3', '--json']);
    const logs = ['g', 'g/.workers/1', 'g/.workers/2'].map((folder) => `.gabs/${folder}/launch.log`);
    await eventually(() =>
      expect(logs.map(world.read)).toEqual(Array(3).fill(expect.stringContaining('listening'))),
    );
    for (const log of logs) world.write(log, `${world.read(log)}all up\n`);

    const seen = (await done).json.scenarios.map(({ steps }) => steps[1].result);
    expect(seen.map(([copy]) => copy).sort()).toEqual(['copy 0', 'copy 1', 'copy 2']);
    expect(new Set(seen.map(([, port]) => port)).size).toBe(3);

    const solo = world.write('solo.yaml', 'game: solo\nsteps: [{tool: count/up, expect: {count: 1}}]');
    expect((await world.cli('test', solo, '--jobs', '3', '--repeat', '3')).code).toBe(0);
    expect(existsSync(join(world.dir, 'solo', '.workers'))).toBe(false);
  });

  test('--shard and --tag divide the suite, and --repeat shows flakiness', async () => {
    const { cli, write } = createWorld({ g: mod() });
    for (const name of ['a', 'b', 'c'])
      write(`s/${name}.yaml`, scenario('- tool: count/up', name === 'b' ? 'tags: Smoke\n' : ''));
    const names = async (...flags) =>
      (await cli('test', 's', '--json', ...flags)).json.scenarios.map(({ name }) => name);
    expect([
      await names('--shard', '1/2'),
      await names('--shard', '2/2'),
      await names('--tag', 'smoke'),
    ]).toEqual([['a', 'c'], ['b'], ['b']]);

    const fresh = createWorld({ g: mod() });
    fresh.write('f.yaml', scenario('- tool: games_logs\n  arguments: {previous: true}\n  expect: text'));
    expect(await fresh.cli('test', 'f.yaml', '--repeat', '3')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/^FLAKY f .*failed 1 of 3 runs/),
    });
  });
});

describe('an agent-led playtest', () => {
  test('takes goals from a prompt and reports real counts and the calls before a bug', async () => {
    const { client, ok, fails, world } = await playing();
    const goals = world.write(
      'tour.yaml',
      'name: The tour\nsummary: >\n  Look around.\ngoals:\n  - id: count\n    do: Count up\n    verify: It is 1\n  - id: 2\n    do: Fly\n    verify: Airborne\nnotes:\n  - Tip: be quick\npass_criteria: [No crash]\n',
    );

    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toEqual([
      'bug-finder',
      'feature-tester',
      'feel-tester',
      'playtest',
    ]);
    const prompt: Json = await client.getPrompt({ name: 'feature-tester', arguments: { game: 'g', goals } });
    expect(prompt.messages[0].content.text).toMatch(
      /count: Count up Verify: It is 1.*Tip: be quick.*No crash/s,
    );
    await expect(
      client.getPrompt({
        name: 'bug-finder',
        arguments: { game: 'g', goals: world.write('bad.yaml', 'name: x\ngoals: []') },
      }),
    ).rejects.toThrow('bad.yaml:2');

    await ok('count/up');
    await fails('error/throw', { message: 'kaput' });
    await ok('games_playtest', {
      action: 'finding',
      type: 'bug',
      title: '<img src=x>\n# Throws',
      detail: '# It threw',
    });
    expect(
      (await ok('games_playtest', { action: 'goal', type: 'PASS', title: 'count', detail: 'It was 1' }))
        .remaining,
    ).toEqual(['2']);
    expect(
      (await fails('games_playtest', { action: 'goal', type: 'PASS', title: 'cuont' })).candidates,
    ).toEqual(['count', '2']);

    const { path } = await ok('games_playtest', { action: 'report' });
    const report = readFileSync(path, 'utf8');
    expect(path).toMatch(/\d{4}-\d\d-\d\d-g-feature-tester-tour\.md$/);
    for (const text of [
      '# Playtest Report: The tour',
      '- [x] count (Count up): PASS. It was 1',
      '- [ ] 2 (Fly): NOT TRIED',
      '### BUG: \\<img src=x\\> # Throws',
      '\n\\# It threw',
      '"kaput"}}  -> game_error',
      '- Commands: 2\n- Errors: 1\n- Bugs: 1',
    ]) {
      expect(report).toContain(text);
    }
  });

  test('a demo level won through MCP is exported, replayed, and fails when the play is broken', async () => {
    const { ok, fails, world } = await playing(DEMO);
    await ok('g_level_load', { level: 'brook' });
    await fails('objects/delete', { uid: 999 });
    await fails('no/such', { text: '${literal}' });
    await ok('objects/place', { kind: 'steel', x: 19, y: 16 });
    await ok('games_ack_attention', { attentionId: (await fails('time/step')).attention.attentionId });
    await ok('level/load');
    await ok('games_call_tool', { tool: 'skill/apply', arguments: { skill: 'builder', walker: 0 } });
    await ok('games_batch', {
      steps: [
        { tool: 'time/step', arguments: { ticks: 100 }, expect: { outcome: 'won' }, save: 'end' },
        { tool: 'games_state', expect: 'saved == ${end.saved}' },
      ],
    });
    await ok('games_wait', { event: 'level/ended', until: "outcome == 'won'" });

    const { path } = await ok('games_playtest', { action: 'export', title: 'Win the brook' });
    await ok('games_stop', { gameId: 'g' });
    expect(await world.cli('test', path)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('PASS Win the brook'),
    });
    expect(
      (
        await world.cli(
          'test',
          world.write('broken.yaml', readFileSync(path, 'utf8').replace('builder', 'glider')),
        )
      ).code,
    ).toBe(1);
  });
});
