import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { TraceReader } from '../../src/trace/trace-reader.ts';
import { traced, tracesOf } from '../support/traces.ts';
import { createWorld, DEMO, GABS, type Json, mod, onPosix, playing } from '../support/world.ts';

const ofType = (records: Json[], type: string) => records.filter((record) => record.type === type);
const exported = ({ path }: Json) => parse(readFileSync(path, 'utf8'));

describe('a trace', () => {
  test('holds every call once, with events, log lines, errors and the crash', async () => {
    const { ok, fails, world } = await playing();
    await ok('g_event_emit', { payload: { n: 7 } });
    await fails('games_batch', {
      steps: [
        { tool: 'error/throw', arguments: { code: -32602 }, error: true },
        { name: 'counts twice', tool: 'count/up', expect: { count: 2 } },
        { tool: 'echo/args', arguments: { text: 'never run' } },
      ],
    });
    await ok('proc/print', { text: 'TypeError: no such unit' });
    await ok('games_wait', { log: 'no such unit' });
    await fails('proc/crash');

    await expect.poll(() => ofType(traced(world), 'call').length).toBe(8);
    const records = traced(world);
    expect(ofType(records, 'call')).toMatchObject([
      { tool: 'games_start', caller: expect.stringContaining('test'), result: { code: 'started_connected' } },
      {
        tool: 'event/emit',
        arguments: { payload: { n: 7 } },
        result: { emitted: 1 },
        ms: expect.any(Number),
      },
      { tool: 'error/throw', accepted: true },
      {
        tool: 'count/up',
        name: 'counts twice',
        result: { count: 1 },
        failure: { code: 'expectation_failed' },
      },
      { tool: 'games_batch', arguments: { steps: 3 } },
      { tool: 'proc/print' },
      { tool: 'games_wait' },
      { tool: 'proc/crash', failure: { code: 'game_exited' } },
    ]);
    expect(ofType(records, 'event')).toMatchObject([{ channel: 'tick', payload: { n: 7 } }]);
    expect(ofType(records, 'log').flatMap(({ lines }) => lines)).toEqual([
      'mod starting',
      'listening',
      'TypeError: no such unit',
      'panic: index out of range',
    ]);
    expect(ofType(records, 'error')[0].text).toContain('no such unit');
    expect(ofType(records, 'status').at(-1)).toMatchObject({ status: 'exited', exitCode: 3 });
  });

  test('is shared by the commands of one launch, which can then be exported', async () => {
    const world = createWorld({ g: DEMO });
    await world.cli('games', 'start', 'g', '--wait');
    await world.cli('call', 'g', 'time/step', '{"ticks": 3}');
    await world.cli('call', 'g', 'screen/capture');
    await world.cli('games', 'stop', 'g');

    const [folder, ...others] = tracesOf(world);
    const capture = traced(world).find(({ tool }) => tool === 'screen/capture');
    const lines = ofType(traced(world), 'log').flatMap((record) => record.lines);
    expect(others).toEqual([]);
    expect(readFileSync(join(folder, capture.pictures[0]), 'latin1')).toMatch(/^.PNG/);
    expect(lines).toEqual(world.read('.gabs/g/launch.log').trimEnd().split(/\r?\n/));
    expect(
      exported((await world.cli('call', 'g', 'games_playtest', '{"action": "export"}')).json).steps,
    ).toEqual([{ tool: 'time/step', arguments: { ticks: 3 } }]);
  });

  test('holds no token, and no secret of a call that was turned away', async () => {
    const { ok, fails, world } = await playing();
    await ok('proc/info');
    await fails('games_call_tool', {
      tool: 'input/type',
      arguments: { text: 'swordfish', secret: true },
      bogus: 1,
    });
    await expect.poll(() => ofType(traced(world), 'call').length).toBe(3);

    const text = JSON.stringify(traced(world));
    expect(text).toContain('"GABP_TOKEN":"***"');
    expect(text).not.toContain('swordfish');
  });

  test('tells of a call that is still running, without arguments that may be secret', async () => {
    const { ok, fails, world } = await playing();
    const wait = { log: 'go on', timeout: 120 };
    const hidden = {
      tool: 'echo/args',
      arguments: { text: 'swordfish', secret: true },
      until: 'text == `0`',
      timeout: 2,
    };
    const running = () =>
      [...new TraceReader(tracesOf(world)[0]).read()]
        .map(({ record }): Json => record)
        .filter(({ type, tool }) => type === 'running' && tool === 'games_wait');

    const waiting = ok('games_wait', wait);
    await expect.poll(running, { timeout: 30_000 }).toMatchObject([{ arguments: wait }]);
    await ok('proc/print', { text: 'go on' });
    await waiting;
    await fails('games_wait', hidden);
    await expect.poll(() => running().map((record) => record.arguments)).toEqual([wait, undefined]);
  });

  test('turned off, leaves no file, and a report still works where an export says why not', async () => {
    const { ok, fails, world } = await playing(DEMO, { trace: false });
    await ok('games_call_tool', { tool: 'screen/capture' });
    await ok('games_playtest', { action: 'finding', type: 'BUG', title: 'Too green' });

    const { path } = await ok('games_playtest', { action: 'report' });
    expect(readFileSync(path, 'utf8')).toContain('Too green');
    expect((await fails('games_playtest', { action: 'export' })).message).toContain('"trace": false');
    expect(existsSync(join(world.dir, 'g', '.traces'))).toBe(false);
  });

  test("keeps a batch's sleep, which its export repeats", async () => {
    const { ok } = await playing(DEMO);
    const steps = [{ tool: 'time/step' }, { sleep: 0.05 }, { tool: 'time/step' }];
    await ok('games_batch', { steps });
    expect(exported(await ok('games_playtest', { action: 'export' })).steps).toEqual(steps);
  });

  test.runIf(onPosix)('that fills the disk costs one warning and no call', async () => {
    const world = createWorld({ g: mod() });
    await world.cli('games', 'start', 'g', '--wait');
    const script = world.write(
      'play.mjs',
      `import { connect } from ${JSON.stringify(join(dirname(GABS), 'library.js'))};
      process.on('SIGXFSZ', () => {});
      const game = await connect('g');
      const results = [];
      for (let n = 0; n < 12; n++) results.push(await game.call('data/big', { chars: 8000 }));
      const { code } = await game.call('games_playtest', { action: 'export' }).catch((error) => error);
      console.log(JSON.stringify({ code, warnings: results.flatMap((result) => result._gabs?.warnings ?? []) }));
      await game.close();`,
    );
    const limited = (...words: string[]) =>
      world.start('sh', ['-c', `trap '' XFSZ; ulimit -f 40; exec "$@"`, 'sh', process.execPath, ...words])
        .done;

    expect((await limited(script)).json).toEqual({
      code: 'unsupported',
      warnings: [expect.stringContaining('The trace of this launch stops')],
    });
    const lone = await limited(GABS, 'call', 'g', 'count/up');
    expect([lone.json, lone.stderr.match(/The trace of/g)?.length]).toEqual([{ count: 1 }, 1]);
    expect(ofType(traced(world), 'call').length).toBeGreaterThan(1);
  });
});

describe('a playtest', () => {
  test("exports a refusal as expected, and a mod's exception as a step that fails", async () => {
    const { ok, fails, world } = await playing();
    await fails('error/throw', { code: -32602 });
    await fails('error/throw', { code: -32603 });

    const result = await ok('games_playtest', { action: 'export' });
    expect(exported(result).steps).toEqual([
      { tool: 'error/throw', arguments: { code: -32602 }, error: true },
      { tool: 'error/throw', arguments: { code: -32603 } },
    ]);
    expect(result._gabs.warnings).toEqual([expect.stringContaining('fails until that is fixed')]);
    await ok('games_stop', { gameId: 'g' });
    expect((await world.cli('test', result.path)).code).toBe(1);
  });

  test('reports results, pass criteria, and the exit code and output of a crash', async () => {
    const { client, ok, fails, world } = await playing();
    const goals = world.write(
      'goals.yaml',
      'name: t\ngoals: [{id: a, do: Count, verify: It is 1}]\npass_criteria: [No crash]',
    );
    await client.getPrompt({ name: 'bug-finder', arguments: { game: 'g', goals } });
    await ok('count/up');
    await fails('proc/crash', { code: 7 });
    await ok('games_playtest', { action: 'finding', type: 'BUG', title: 'Crash' });
    await ok('games_restart');

    const report = readFileSync((await ok('games_playtest', { action: 'report' })).path, 'utf8');
    for (const text of [
      '-> {"count":1}',
      'The game exited with code 7. Its last output:',
      '\n    panic: index out of range',
      '  - Passes if: It is 1',
      '## Pass Criteria\n\n- No crash',
    ])
      expect(report).toContain(text);
  });
});
