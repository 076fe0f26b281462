import { expect, test } from 'vitest';
import { createSuite, suffer, unluckyMod, verdicts } from '../support/scenarios.ts';
import { eventually, isAlive, mod, onPosix, playing } from '../support/world.ts';

/** Runs each `[scenario, verdict]`, and compares them all at once. */
async function judge(cases: Record<string, [object, RegExp | 'passed']>, suite = createSuite(), env = {}) {
  const entries = Object.entries(cases);
  const done = await suite.run(
    Object.fromEntries(entries.map(([name, [scenario]]) => [name, scenario])),
    ['--jobs', '3'],
    env,
  );
  expect(verdicts(done), done.stdout.slice(0, 500)).toEqual(
    Object.fromEntries(
      entries.map(([name, [, verdict]]) => [
        name,
        expect.stringMatching(verdict === 'passed' ? /^passed$/ : verdict),
      ]),
    ),
  );
  expect(suite.modPids().filter(isAlive)).toEqual([]);
  return done.byName;
}

const hang = { tool: 'time/sleep', arguments: { ms: 60_000 } };
const throws = (code: number, more: object) => ({ tool: 'error/throw', arguments: { code }, ...more });
const emit = (channel: string, count = 1, payload?: object) => ({
  tool: 'event/emit',
  arguments: { channel, count, payload },
});
const never = (wait: object, error: unknown = true) => ({ wait: { timeout: 1, ...wait }, error });
const SLOW = 180_000;

test('only a refusal passes for error: true or mayFail', { timeout: SLOW }, async () => {
  const ran = await judge({
    refusals: [
      [
        throws(-32602, { error: true }),
        throws(-32603, { error: -32603 }),
        throws(-32602, { mayFail: true, expect: 'fine' }),
        { tool: 'echo/args', arguments: { success: false }, error: true },
        { tool: 'count/up', mayFail: true, expect: { count: 1 } },
      ],
      'passed',
    ],
    'refused producer': [
      [
        throws(-32602, { mayFail: true, save: 'made' }),
        { tool: 'proc/crash', arguments: { code: '${made.id}' }, mayFail: true, save: 'next' },
        { tool: 'proc/crash', arguments: { code: '${next.id}' }, mayFail: true },
        { tool: 'echo/args', arguments: { id: '${next.id}' } },
      ],
      /^invalid_argument: \$\{next.id\}/,
    ],
    deadline: [{ timeout: 6, steps: [1, 2, 3].map(() => ({ ...hang, error: true })) }, /passed its timeout/],
    'deadline by code': [{ timeout: 6, steps: [{ ...hang, error: 'wait_timed_out' }] }, /passed its timeout/],
    exception: [[throws(-32603, { error: true })], /^game_error: boom\. .*"error: -32603"/],
    'exception that may fail': [[throws(-32603, { mayFail: true })], /no refusal/],
    'broken reply': [
      [{ tool: 'raw/reply', arguments: { text: '{"x":1,5}' }, error: true }],
      /not valid JSON/,
    ],
    'hang that may fail': [[{ ...hang, timeout: 0.2, mayFail: true }], /^call_timed_out/],
    'wrong success': [[{ tool: 'count/up', mayFail: true, expect: { count: 2 } }], /^expectation_failed/],
  });
  expect(ran['refused producer'].steps.map(({ status }) => status)).toEqual([
    'passed',
    'passed',
    'passed',
    'failed',
  ]);
  expect(ran.deadline.steps.slice(1)).toMatchObject([{ status: 'skipped' }, { status: 'skipped' }]);
});

test('a game must be there and answering at the end', { timeout: SLOW }, async () => {
  const games = {
    g: unluckyMod({}, { parallel: true }),
    // It has no mod, and dies as soon as its last line is out.
    frail: {
      target: process.execPath,
      args: ['-e', 'setTimeout(() => { console.log("saving"); process.exit(1); }, 1000)'],
      bridge: { type: 'none' },
    },
    plain: mod({}, { bridge: { type: 'none' }, parallel: true }),
    gated: unluckyMod({ attention: 'asked' }, { parallel: true }),
  };
  await judge(
    {
      deadlock: [suffer('deadlock'), /^call_timed_out: .*within 5 s/],
      'deadlock with attention': [{ game: 'gated', steps: suffer('deadlock') }, /within 5 s/],
      'deadlock, then a restart': [[...suffer('deadlock'), { tool: 'games_restart' }], /within 5 s/],
      'crash after the last line': [
        { game: 'frail', steps: [{ wait: { log: 'saving' } }] },
        /^(game_exited|exited_during_start)/,
      ],
      'no mod to send events': [
        { game: 'plain', steps: [{ tool: 'games_events', expect: '!events' }] },
        /has no mod/,
      ],
      'no mod to wait on': [{ game: 'plain', steps: [never({ event: 'tick' })] }, /no mod/],
      'no engine to seed': [{ game: 'plain', seed: 1, steps: [{ sleep: 0 }] }, /seed/],
      'closed socket': [suffer('hang up'), /^connection_lost/],
      'closed and reopened': [[...suffer('hang up'), { sleep: 0.5 }], /^connection_lost/],
      reloaded: [[...suffer('hang up'), { sleep: 0.5 }, { tool: 'count/up' }], 'passed'],
      'crash in a sleep': [
        [{ tool: 'proc/crash', arguments: { afterMs: 10 } }, { sleep: 1 }],
        /^game_exited/,
      ],
    },
    createSuite(games),
  );
});

test.runIf(onPosix)('a failing exit code after a signal is reported', async () => {
  const { stop } = await judge({ stop: [{ failOnErrors: false, steps: suffer('bad stop') }, 'passed'] });
  expect(stop.warnings.join('\n')).toMatch(
    /exited with code 1 while it was being stopped.*the save is locked/s,
  );
});

test('a check on events sees all of them, or fails', { timeout: SLOW }, async () => {
  const noDeath = { tool: 'games_events', expect: "!events[?channel == 'unit/died']" };
  const guarded = (...steps: object[]) => ({ invariants: [noDeath], steps });
  const burst = (...channels: [string, number][]) => {
    const frames = channels.map(([channel, count]) => {
      const body = JSON.stringify({ v: 'gabp/1', type: 'event', channel, payload: 1 });
      return `Content-Length: ${body.length}\r\n\r\n${body}`.repeat(count);
    });
    return { tool: 'wire/write', arguments: { text: frames.join('') } };
  };
  const evicting = burst(['unit/died', 1], ['tick', 10_001]);

  await judge({
    late: [guarded(emit('tick', 60), emit('unit/died')), /invariant failed after step 2/],
    'late in a step': [[emit('tick', 60), emit('unit/died'), noDeath], /^expectation_failed: Expected/],
    evicted: [guarded(evicting), /2 events were dropped/],
    'evicted from a step': [[evicting, noDeath], /2 events were dropped/],
    'evicted from a wait': [[evicting, never({ event: 'unit/died' })], /2 events were dropped/],
    'seen before it was evicted': [guarded(emit('tick', 6000), emit('tick', 6000)), 'passed'],
    'misspelt channel': [
      [{ tool: 'games_events', arguments: { channels: ['unit/deid'] }, expect: '!events' }],
      /Did you mean "unit\/died"/,
    ],
    polled: [
      [
        emit('tick', 60),
        emit('unit/died'),
        never({ tool: 'games_events', until: "events[?channel == 'unit/died']" }),
      ],
      /Expected a failure, but got success/,
    ],
    'never checked': [
      { invariants: [throws(-32602, { mayFail: true, expect: 'fine' })], steps: [emit('tick')] },
      /never checked/,
    ],
  });
});

test('a wait that could not have matched is no refusal', { timeout: SLOW }, async () => {
  const dying = emit('unit/died', 1, { outcome: 'lost', hp: 0 });
  const ran = await judge({
    quiet: [
      [
        dying,
        never({ event: 'unit/*', until: "outcome == 'won' || score" }),
        never({ log: 'nothing' }),
        never({ tool: 'state/look', until: 'hp == `0`' }),
      ],
      'passed',
    ],
    channel: [[never({ event: 'unit/deid' })], /no such channel.*Did you mean "unit\/died"/],
    'channel by code': [[never({ event: 'unit/deid' }, 'wait_timed_out')], /no such channel/],
    unsubscribed: [
      [{ tool: 'games_events', arguments: { unsubscribe: ['unit/*'] } }, never({ event: 'unit/*' })],
      /not subscribed/,
    ],
    until: [[dying, never({ event: 'unit/died', until: "outcom == 'lost'" })], /"outcom".*"outcome"/],
    negated: [
      [dying, { wait: { event: 'unit/died', until: "!(outcom == 'lost')", timeout: 0.3 } }],
      /^wait_timed_out.*"outcom"/,
    ],
    types: [[dying, never({ event: 'unit/died', until: "hp != '0'" })], /a number with a string/],
    hanging: [[never(hang)], /time\/sleep did not answer/],
    throwing: [[never({ tool: 'error/throw' })], /error\/throw failed: boom/],
    refusing: [[never(throws(-32602, { until: 'done' }))], /never gave a value/],
    unsupported: [[never({ state: true, until: 'done' })], /^unsupported/],
  });
  expect(ran.quiet.steps[1].warnings).toEqual([expect.stringContaining('"score"')]);
});

test('a secret changes no verdict, and is not shown', async () => {
  const print = (text: string) => ({ tool: 'proc/print', arguments: { text } });
  const ran = await judge(
    {
      level: [
        [
          print('an ${env.LEVEL} left the save corrupt'),
          { wait: { log: 'corrupt' } },
          { tool: 'games_logs', expect: "!contains(text, 'error')" },
        ],
        /^expectation_failed/,
      ],
      player: [
        [print('${env.PLAYER} joined'), { wait: { log: '${env.PLAYER} joined', timeout: 10 } }],
        'passed',
      ],
      cut: [
        [
          {
            tool: 'echo/args',
            arguments: { text: `${'x'.repeat(1485)}\${env.PLAYER}` },
            expect: { text: 'y' },
          },
        ],
        /^expectation_failed/,
      ],
    },
    createSuite(),
    { LEVEL: 'error', PLAYER: 'Zebediah-the-bold' },
  );
  expect(JSON.stringify(ran)).not.toContain('Zeb');
});

test('errors fail a scenario, unless the game or the scenario says that they do not', {
  timeout: SLOW,
}, async () => {
  const text = 'NullReferenceException: no pawn';
  const steps = [{ tool: 'proc/print', arguments: { text } }, { wait: { log: text } }];
  const games = {
    g: unluckyMod({}, { parallel: true }),
    strict: unluckyMod({}, { parallel: true, errors: { fail: true } }),
    lenient: unluckyMod({}, { parallel: true, errors: { fail: false } }),
    known: mod({}, { errors: { fail: true, ignore: ['no pawn'] } }),
    booting: mod({ banner: text }, { bridge: { type: 'none' }, errors: { fail: true } }),
  };
  const reported = /^game_error: The game reported an error: NullReferenceException: no pawn/;
  const ran = await judge(
    {
      unasked: [steps, reported],
      warned: [{ game: 'lenient', steps }, 'passed'],
      asked: [{ game: 'lenient', failOnErrors: true, steps }, reported],
      strict: [{ game: 'strict', steps }, reported],
      overruled: [{ game: 'strict', failOnErrors: false, steps }, 'passed'],
      ignored: [{ game: 'known', steps }, 'passed'],
      booting: [{ game: 'booting', steps: [{ wait: { log: 'no pawn' } }] }, reported],
      'in the teardown': [
        { game: 'strict', steps: [{ tool: 'count/up' }], teardown: steps },
        /teardown failed.*no pawn/,
      ],
      ...(onPosix && { stopping: [{ game: 'strict', steps: suffer('bad stop') }, /the save is locked/] }),
      'far up the log': [
        [
          { tool: 'proc/print', arguments: { text: `corrupt${'\nfine'.repeat(60)}\nlast` } },
          { wait: { log: 'last' } },
          { tool: 'games_logs', expect: "!contains(text, 'corrupt')" },
        ],
        /^expectation_failed/,
      ],
    },
    createSuite(games),
  );
  expect(ran.warned.warnings).toEqual([expect.stringContaining(text)]);
  expect([ran.asked.warnings, ran.ignored.warnings]).toEqual([undefined, undefined]);
});

test('a typo in the config during a run costs no report and leaves no game', { timeout: SLOW }, async () => {
  const game = mod({}, { parallel: true });
  const suite = createSuite({ g: game });
  const steps = [
    { tool: 'proc/print', arguments: { text: 'playing' } },
    { wait: { log: 'go on' } },
    { tool: 'count/up', expect: { count: 9 } },
  ];
  const running = suite.run({ a: steps, b: steps, c: steps }, ['--jobs', '2']);

  const logs = ['.gabs/g/launch.log', '.gabs/g/.workers/1/launch.log'];
  await eventually(() =>
    expect(logs.map(suite.read)).toEqual(Array(2).fill(expect.stringContaining('playing'))),
  );
  suite.configure({ g: { ...game, launchMode: 'DirectPat' } });
  for (const log of logs) suite.write(log, `${suite.read(log)}go on\n`);

  expect(await running).toMatchObject({ code: 1, json: { failed: 3 } });
  expect(suite.modPids().map(isAlive)).toEqual([false, false]);
});

test('a batch holds to the same rules', async () => {
  const { ok, fails } = await playing(mod({ state: { outcome: 'lost', units: [{ hp: 0 }] } }));
  const failure = (...steps: object[]) => fails('games_batch', { steps });

  for (const step of [
    { tool: 'state/look', select: 'outcom', expect: "value != 'lost'" },
    { tool: 'games_state', arguments: { select: 'outcom' }, expect: "value != 'lost'" },
    { wait: { state: true, until: 'outcome', select: 'outcom' }, expect: "value != 'lost'" },
    { tool: 'state/look', select: 'outcom', save: 'before' },
  ])
    expect((await failure(step)).message).toMatch(/"outcom".*"outcome"/);
  await ok('games_batch', {
    steps: [{ tool: 'state/look', select: 'outcom', expect: 'value == `null`' }, { sleep: 0.01 }],
  });
  expect(
    (await ok('games_batch', { steps: [{ tool: 'state/look', expect: '!error' }] }))._gabs.warnings,
  ).toEqual([expect.stringContaining('no field "error"')]);
  expect((await failure({ tool: 'state/look', expect: "units && outcome == 'won'" })).message).toMatch(
    /but outcome == 'won' does not hold: found "lost"/,
  );

  const id = { tool: 'raw/reply', arguments: { text: '{"id":9007199254740993}' } };
  await ok('games_batch', {
    steps: [
      { ...id, save: 'it' },
      { ...id, expect: ['id >= ${it.id}', { id: '9007199254740993' }] },
    ],
  });
  await failure({ ...id, expect: 'id != `9007199254740993`' });

  const events = { tool: 'games_events', expect: "!events[?channel == 'unit/died']" };
  expect(
    (await failure({ tool: 'event/emit', arguments: { count: 500, pad: 200 } }, emit('unit/died'), events))
      .step,
  ).toBe(2);
  expect((await failure({ tool: 'count/up', snapshot: 'a' })).message).toContain('only in scenario files');

  for (const expectation of [{ text: 'y' }, "text == 'y'"]) {
    const long = await failure({ tool: 'data/big', arguments: { chars: 5000 }, expect: expectation });
    expect(JSON.stringify(long).match(/x{50,}/g)).toHaveLength(1);
  }
  await ok('data/big');
  const select = 'items[].{id: id, all: $.items}';
  expect(
    await fails('games_call_tool', { tool: 'data/big', arguments: { items: 8000 }, select }),
  ).toMatchObject({ code: 'invalid_expression', executed: true });
});
