import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { sharedDisplay } from '../support/shared-display.ts';
import { ENGINES, type Game, has, play } from './engines.ts';

const STATE = ['frames', 'x', 'log', 'rolls', 'loaded', 'pointer', 'stick'];

async function stateOf({ value }: Game) {
  const state = {};
  for (const name of STATE) state[name] = await value(`probe.${name}`);
  return state as Record<string, unknown>;
}

function edit({ project }: Game, file: string, from: string, to: string) {
  const source = readFileSync(join(project, file), 'utf8');
  expect(source).toContain(from);
  writeFileSync(join(project, file), source.replace(from, to));
}

describe.each(ENGINES.filter((engine) => has(engine, 'frames')))('$type', (engine) => {
  const back = async (game: Game, args: object = { replay: true }) => {
    const result = await game.raw('games_restart', { timeout: 120, ...args }, { timeout: 170_000 });
    expect(result.isError ?? false, result.content[0].text).toBe(false);
    return result.structuredContent.replayed;
  };

  test('a replay gives the game all that it had, on the same frames, from every caller', async () => {
    const game = await play(engine);
    const { call, step, world } = game;
    await game.show('menu');
    await call('input/mouse', { text: 'Shop' });
    await call('input/mouse', { x: 50, y: 50, wheel: 2 });
    await call('input/key', { key: 'ArrowRight', state: 'down' });
    await step(100, 'probe.x >= 10');
    await call('input/key', { key: 'ArrowRight', state: 'up' });
    await call('input/sequence', { inputs: [{ key: 'ArrowRight', frames: 50 }], until: 'probe.x >= 15' });
    await call('input/gamepad', { axis: 'leftx', value: 0.5, frames: 3 });
    await call('input/touch', { x: 300, y: 200 });
    await call('input/type', { text: 'é${a}' });
    await game.refused('input/mouse', { text: 'Nowhere' });
    await game.refused('script/eval', { code: engine.code.failing });

    await call('time/resume');
    await sleep(300);
    await call('input/key', { key: 'Space' });
    await Promise.all(['a', 'b'].map((key) => call('input/key', { key, frames: 20 })));
    await call('time/freeze');
    await game.client.close();
    const lone = await world.cli('call', 'g', 'input/key', '{"key": "Shift", "state": "down"}');
    expect(lone.code, lone.stdout + lone.stderr).toBe(0);

    const server = await world.server();
    const value = async (code: string) =>
      (await server.ok('games_call_tool', { tool: 'script/eval', arguments: { code }, maxBytes: 0 })).value;
    const later = { ...game, ...server, value };
    const { frame } = await server.ok('games_call_tool', { tool: 'time/step', arguments: { frames: 70 } });
    const before = await stateOf(later);
    const pid = world.claim().gamePid;

    // The second is a replay of a replay.
    for (const _time of [1, 2]) {
      expect(await back(later)).toEqual({ frame });
      expect(await stateOf(later)).toEqual(before);
    }
    expect(world.claim().gamePid).not.toBe(pid);
    await sleep(200);
    expect(await value('probe.frames')).toBe(before.frames);
  });

  test('it goes to a given frame, also one within a call, and leaves nothing down', async () => {
    const game = await play(engine);
    await game.step(10);
    await game.call('input/key', { key: 'ArrowRight', frames: 40 });
    await game.step(10);

    const { message } = await game.fails('games_restart', { replay: 61 });
    expect(message).toContain('has played 60');
    expect(await back(game, { replay: -15 })).toEqual({ frame: 45 });
    expect(await game.value('probe.x')).toBe(35);
    expect(await back(game, { replay: 20 })).toEqual({ frame: 20 });
    await game.step(5);
    expect(await game.value('probe.x')).toBe(10);
    expect(await back(game, { replay: 0 })).toEqual({ frame: 0 });
  });

  test('after an edit the next result says so once, and a replay says what differs', async () => {
    const game = await play(engine);
    const warnings = async () =>
      String(
        (await game.ok('games_call_tool', { tool: 'time/step', arguments: { frames: 5 } }))._gabs?.warnings,
      );
    expect(await warnings()).not.toContain('games_restart');
    await game.call('input/key', { key: 'ArrowRight', frames: 10 });

    edit(game, engine.source, ...(engine.faster as [string, string]));
    expect(await warnings()).toMatch(new RegExp(`${engine.source}.*games_restart`));
    expect(await warnings()).not.toContain('games_restart');

    const { frame, diverged } = await back(game);
    expect([frame, diverged.frame]).toEqual([25, 15]);
    expect(diverged.in).toContainEqual({ what: expect.stringMatching(/probe\.x$/), was: 10, now: 20 });
    expect(await game.value('probe.x')).toBe(20);
    expect(await warnings()).not.toContain('games_restart');
  });

  test('a step that can no longer be made ends it, and the play is still there once that is mended', async () => {
    const game = await play(engine);
    await game.show('menu');
    await game.call('input/mouse', { text: 'Play hard' });
    const { frame } = await game.step(30);
    const pages = engine.source.replace(/^\w+/, 'pages');

    edit(game, pages, 'Play hard', 'Begin');
    expect(await back(game)).toMatchObject({
      frame: 3,
      stopped: { step: 3, tool: 'input/mouse', message: expect.stringContaining('Play hard') },
    });
    edit(game, pages, 'Begin', `Play hard" ' "`);
    await game.raw('games_restart', { replay: true }, { timeout: 170_000 });
    edit(game, pages, `Play hard" ' "`, 'Play hard');
    expect(await back(game)).toEqual({ frame });
    expect(await game.pressed()).toEqual(['Play hard']);
  });

  test('it works after a crash', async () => {
    const game = await play(engine);
    await game.call('input/key', { key: 'ArrowRight', frames: 12 });
    await game.step(50);
    process.kill(game.world.claim().gamePid, 'SIGKILL');
    await game.ok('games_wait', { status: 'stopped' });

    expect(await back(game)).toEqual({ frame: 62 });
    expect(await game.value('probe.x')).toBe(12);
  });

  test('it starts from the saves that the launch began with, and leaves the lasting ones alone', async () => {
    const game = await play(engine);
    const loadedAfter = async (args: object) => {
      await back(game, args);
      return game.value('probe.loaded');
    };
    await game.value('probe.save("first")');
    expect(await loadedAfter({})).toBe('first');
    await game.value('probe.save("second")');
    await game.step(5);

    const exported = await game.ok('games_playtest', { action: 'export' });
    expect(await loadedAfter({ replay: true })).toBe('first');
    await game.value('probe.save("only in the replay")');
    expect(await loadedAfter({})).toBe('second');

    expect(await loadedAfter({ fresh: true })).toBe('');
    await game.value('probe.save("scratch")');
    expect(await loadedAfter({})).toBe('scratch');
    expect(await loadedAfter({ fixture: exported.fixture })).toBe('first');
    await game.ok('games_stop');
    await game.ok('games_start', { gameId: 'g' });
    expect(await game.value('probe.loaded')).toBe('second');
  });

  test('an export has its saves, only steps that act or check, and passes', async () => {
    const game = await play(engine, { frozen: false });
    await game.value('probe.save("kept")');
    await back(game, {});
    await game.call('screen/look');
    await game.call('screen/capture');
    await game.value('probe.x');
    await game.ok('games_state');
    await game.call('input/key', { key: 'ArrowRight', frames: 7, look: 'all' });
    const frames = (await game.call('time/freeze')).frame;
    const check = (code: string, value: unknown) => ({
      tool: 'script/eval',
      arguments: { code },
      expect: { value },
    });
    const checks = [check('probe.loaded', 'kept'), check('probe.x', 7), check('probe.frames', frames)];
    await game.ok('games_batch', { steps: checks });

    const { path } = await game.ok('games_playtest', { action: 'export' });
    const { steps } = parse(readFileSync(path, 'utf8'));
    // A running game may also be told where the display's own pointer is.
    expect(steps.filter(({ tool }) => !['time/step', 'input/sequence'].includes(tool))).toEqual([
      { tool: 'input/key', arguments: { key: 'ArrowRight', frames: 7 } },
      ...checks,
    ]);
    await game.ok('games_stop');
    const run = await game.world.cli('test', path);
    expect(run.code, run.stdout + run.stderr).toBe(0);
  });

  test('a checkpoint outlives the server, and a start, a restart and a scenario begin there', async () => {
    const game = await play(engine);
    const { world } = game;
    await game.value('probe.save("kept")');
    await back(game, {});
    await game.call('input/key', { key: 'ArrowRight', frames: 9 });
    const { path, frame } = await game.ok('games_playtest', { action: 'checkpoint', title: 'The Boss' });
    expect([existsSync(path), frame]).toEqual([true, 9]);
    expect(
      (await game.fails('games_playtest', { action: 'checkpoint', title: 'the_boss' })).message,
    ).toContain('The Boss');
    expect((await game.fails('games_restart', { checkpoint: 'the bos' })).message).toContain('the-boss');

    await game.value('probe.save("later")');
    await game.step(30);
    edit(game, engine.source, ...(engine.faster as [string, string]));
    expect(await back(game, { checkpoint: 'The Boss' })).toMatchObject({ frame: 9, diverged: { frame: 9 } });
    await game.ok('games_stop');
    await game.client.close();

    const started = await world.cli('games', 'start', 'g', '--checkpoint', 'the boss');
    expect(started.stdout, started.stderr).toMatch(/Played to frame 9\.\n.*probe\.x \(was 9, now 18\)/);
    const seen = await world.cli('call', 'g', 'script/eval', '{"code": "probe.loaded"}');
    expect(seen.json.value).toBe('kept');
    await world.cli('games', 'stop', 'g');

    const steps = [
      { tool: 'script/eval', arguments: { code: 'probe.x' }, expect: { value: 18 } },
      { tool: 'script/eval', arguments: { code: 'probe.loaded' }, expect: { value: 'kept' } },
    ];
    world.write('a.yaml', JSON.stringify({ from: path, steps }));
    world.write('b.yaml', JSON.stringify({ game: 'g', from: 'The Boss', steps }));
    world.write('c.yaml', JSON.stringify({ from: 'b.yaml', steps }));
    const run = await world.cli('test', 'a.yaml', 'c.yaml');
    expect(run.code, run.stdout + run.stderr).toBe(0);
  });

  test('a typed secret is replayed, and is in no file', async () => {
    const game = await play(engine);
    await game.call('input/type', { text: 'qzqzwk', secret: true });
    await game.step(3);
    const typed = async () =>
      (await game.notes()).flatMap((note) => /text (.)/.exec(note)?.[1] ?? []).join('');

    await back(game);
    const { env } = await game.ok('games_playtest', { action: 'checkpoint', title: 'in' });
    expect(env).toEqual(['GABS_SECRET_1']);
    expect([game.filesHolding('qzqzwk'), game.filesHolding('"q"')]).toEqual([[], []]);
    expect(await typed()).toBe('qzqzwk');

    await game.client.close();
    const pid = game.world.claim().gamePid;
    const other = await game.world.cli('games', 'restart', 'g', '--replay');
    expect([other.code, other.stderr]).toEqual([1, expect.stringContaining('A secret was typed')]);
    expect(game.world.claim().gamePid).toBe(pid);
  });

  test('a typed secret is in no file when the game uses it as a name', async () => {
    const game = await play(engine);
    const naming = {
      godot: (name) => `probe._polled.set("${name}", 1)`,
      love: (name) => `rawset(probe, "${name}", 1) ~= nil`,
      pygame: (name) => `setattr(probe, "${name}", 1)`,
      web: (name) => `probe.${name} = 1`,
    }[engine.type];
    await game.call('input/type', { text: 'qzqzwk', secret: true });
    for (const name of ['qzqzwk', 'qzopen']) await game.call('script/eval', { code: naming(name) });

    expect(game.filesHolding('qzopen')).toContainEqual(expect.stringContaining('journal.jsonl'));
    expect(game.filesHolding('qzqzwk')).toEqual([]);
  });

  test.each([
    ['no seed', 'it has no seed'],
    // No engine has a part in these.
    ...(engine.type === 'love'
      ? [
          ['no trace', '"trace": false'],
          ['large saves', '32 MiB'],
        ]
      : []),
  ])('a launch with %s is refused before anything is stopped', async (fault, cause) => {
    const game = await play(engine, fault === 'no seed' ? { seed: undefined } : {});
    const { world } = game;
    if (fault === 'no trace')
      world.configure(JSON.parse(world.read('.gabs/config.json')).games, { trace: false });
    if (fault === 'large saves') world.write('.gabs/g/.data/big.sav', Buffer.alloc(33 << 20));
    await back(game, {});
    await game.step(7);

    expect((await game.fails('games_restart', { replay: true })).message).toContain(cause);
    expect((await game.fails('games_playtest', { action: 'checkpoint', title: 'a' })).message).toContain(
      cause,
    );
    expect(await game.value('probe.frames')).toBe(7);
  });

  test("a person's input at the window is replayed with the agent's", async () => {
    const desktop = await sharedDisplay();
    const game = await play(
      engine,
      { frozen: false, headless: false },
      { display: 'inherit', env: desktop.env },
    );
    await game.value('probe.show("menu")');
    const person = await desktop.person(engine.windowOffset);
    await person.key('ArrowRight', 900);
    await person.key('a');
    await person.move(300, 200);
    await Promise.all([person.click(60, 110), game.call('input/key', { key: 'Space', frames: 40 })]);
    await person.click(60, 60, 5);
    await game.call('time/freeze');
    const before = await stateOf(game);
    expect(String(before.log)).toMatch(/key down ArrowRight.*text a.*pressed Shop.*wheel 1/);

    expect(await back(game)).toEqual({ frame: before.frames });
    expect(await stateOf(game)).toEqual(before);
  });
});
