import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { startRecording } from '../support/recording.ts';
import { sharedDisplay } from '../support/shared-display.ts';
import { ENGINES, type Engine, has, register } from './engines.ts';

function flawed(engine: Engine, how: string) {
  const { world, project } = register(engine);
  const path = join(project, engine.source);
  const sound = readFileSync(path, 'utf8');
  const { line, [how]: flaw } = engine.at20 as Record<string, string>;
  writeFileSync(path, sound.replace(line, flaw + line));
  return { world, mend: () => writeFileSync(path, sound) };
}

/** Where the red square begins, in each picture of a film. */
async function squareIn(film: Buffer | string) {
  const { data, info } = await sharp(film, { animated: true })
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return Array.from({ length: info.height / 360 }, (_, page) => {
    const row = (page * 360 + 350) * 640;
    return Array.from(
      { length: 640 },
      (_, x) => data[(row + x) * 3] > 200 && data[(row + x) * 3 + 1] < 80,
    ).indexOf(true);
  });
}

const walk = (more: object[] = []) =>
  JSON.stringify({
    game: 'g',
    steps: [{ tool: 'input/key', arguments: { key: 'ArrowRight', frames: 300 } }, ...more],
  });

describe.each(ENGINES.filter((engine) => has(engine, 'frames')))('$type', (engine) => {
  test("a person's play becomes a short scenario, with their saves and their last picture", async () => {
    const { world } = register(engine, { seed: undefined });
    const saved = await world.cli('games', 'start', 'g', '--wait');
    expect(saved.code, saved.stderr).toBe(0);
    await world.cli('call', 'g', 'script/eval', '{"code": "probe.save(\\"mine\\")"}');
    await world.cli('games', 'restart', 'g');

    const { person, done } = await startRecording(world, 'g', '--out', 'tests/walk.yaml');
    await sleep(700);
    await person.key('ArrowRight', 1200);
    await sleep(1000);
    await person.click(100, 100);
    await person.close();
    const { code, json, stderr } = await done;
    expect([code, json], stderr).toMatchObject([0, { same: true, crashed: false }]);

    const text = world.read('tests/walk.yaml');
    const { steps, seed } = parse(text);
    const inputs = steps.flatMap((step) => step.arguments?.inputs ?? []);
    const [held, ...others] = inputs.filter(({ key }) => key);
    expect([others, typeof seed]).toEqual([[], 'number']);
    expect(inputs.length + steps.length).toBeLessThan(14);
    expect(steps.at(-1)).toEqual({ tool: 'screen/capture', snapshot: 'end' });
    expect(await squareIn(join(world.home, 'tests/walk.yaml-snapshots/end.png'))).toEqual([held.frames]);

    await world.cli('games', 'stop', 'g');
    const check = '  - { tool: script/eval, arguments: { code: probe.loaded }, expect: { value: mine } }\n';
    world.write('tests/walk.yaml', text + check);
    const run = await world.cli('test', 'tests');
    expect(run.code, run.stdout + run.stderr).toBe(0);

    const again = await world.cli('record', 'g', '--out', 'tests/walk.yaml');
    expect([again.code, world.read('tests/walk.yaml')]).toEqual([1, text + check]);
  });

  test('Ctrl-C ends a recording that began at a checkpoint', async () => {
    const { world } = register(engine);
    world.write('walk.yaml', walk());
    const { person, child, done } = await startRecording(world, 'g', '--checkpoint', 'walk.yaml');
    await person.key('ArrowRight', 500);
    child.kill('SIGINT');

    expect((await done).json).toMatchObject({ same: true });
    const [x] = await squareIn(join(world.home, 'g-recording.yaml-snapshots/end.png'));
    expect(x).toBeGreaterThan(300);
  });

  test('the recording of a crash fails until that is fixed', async () => {
    const { world, mend } = flawed(engine, 'crash');
    const { person, done } = await startRecording(world, 'g');
    await person.key('ArrowRight', 60_000);

    const { json } = await done;
    expect(json, JSON.stringify(json)).toMatchObject({ crashed: true, same: true });
    expect((await world.cli('test', json.path)).code).toBe(1);
    mend();
    expect((await world.cli('test', json.path)).code).toBe(0);
  });

  test.runIf(engine.at20?.quit)('the recording of a game that quits ends just before that', async () => {
    const { world } = flawed(engine, 'quit');
    const { person, done } = await startRecording(world, 'g');
    await person.key('ArrowRight', 60_000);

    const { json } = await done;
    expect(json, JSON.stringify(json)).toMatchObject({ crashed: false, same: true });
    expect((await world.cli('test', json.path)).code).toBe(0);
  });

  test('a game that is not exact is said not to have come out the same', async () => {
    const { world } = flawed(engine, 'chance');
    const { person, done } = await startRecording(world, 'g');
    await person.key('ArrowRight', 1500);
    await person.close();

    expect(await done).toMatchObject({
      code: 1,
      json: { same: false, diverged: { in: [{ what: expect.stringMatching(/probe\.turned$/) }] } },
    });
  });

  // Each engine's WebP is seen in a report, below.
  const formats = engine.type === 'love' ? ['gif', 'webp'] : ['gif'];
  test.each(formats)('gabs replay makes a %s of a game that has no window', async (format) => {
    const { world } = register(engine, { headless: true }, { display: undefined });
    world.write('walk.yaml', walk([{ tool: 'screen/capture', snapshot: 'end' }]));

    const run = await world.cli('replay', 'walk.yaml', '--video', `films/walk.${format}`);
    expect(run.code, run.stdout + run.stderr).toBe(0);
    const film = join(world.home, `films/walk.${format}`);
    const places = await squareIn(film);
    expect(places.map((x) => Math.round(x / 3))).toEqual(
      Array.from({ length: 100 }, (_, index) => index + 1),
    );
    expect((await sharp(film).metadata()).delay?.[1]).toBe(50);
    expect(existsSync(join(world.home, 'walk.yaml-snapshots'))).toBe(false);
  });

  test('gabs replay shows a scenario on the desktop, no faster than it would be played', async () => {
    const { world } = register(engine, { headless: true }, { display: undefined });
    const { env, person } = await sharedDisplay();
    world.write(
      'walk.yaml',
      walk([{ tool: 'script/eval', arguments: { code: 'probe.x' }, expect: { value: 300 } }]),
    );

    const { done } = world.gabs(['replay', 'walk.yaml'], { env });
    await person();
    const shownAt = Date.now();
    const run = await done;
    expect(run.code, run.stdout + run.stderr).toBe(0);
    expect(Date.now() - shownAt).toBeGreaterThan(4000);
  });

  test('a report has a film of the seconds before a failure', async () => {
    const { world } = register(engine);
    world.write(
      'walk.yaml',
      walk([{ tool: 'script/eval', arguments: { code: 'probe.x' }, expect: { value: 0 } }]),
    );

    const run = await world.cli('test', 'walk.yaml', '--report', 'report.html', '--json');
    expect([run.code, run.json.scenarios[0].runs, run.stdout.includes('webp')]).toEqual([1, 1, false]);
    const [, data] = /data:image\/webp;base64,([^"]+)/.exec(world.read('report.html')) ?? [];
    const places = (await squareIn(Buffer.from(data, 'base64'))).map((x) => Math.round(x / 3));
    expect([places[0], places.at(-1)]).toEqual([21, 100]);
  });
});
