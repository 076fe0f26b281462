import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { PLANTED } from '../../bench/games/planted/bugs.ts';
import { hasGodot, project } from '../support/godot.ts';
import { folderWith, hasLove, LOVE, loveProject } from '../support/love.ts';
import { createWorld, ROOT } from '../support/world.ts';

const GODOT = process.env.GODOT ?? 'godot';
const ENGINES = [
  { type: 'love', target: LOVE, isThere: hasLove },
  { type: 'godot', target: GODOT, isThere: Boolean(process.env.GODOT || process.env.CI) },
].filter(({ isThere }) => isThere);

test.each(ENGINES)(
  'bugs of a $type game are found with no setting, and their scenarios pass once it is mended',
  async ({ type, target }) => {
    const world = createWorld();
    const folder = join(world.home, 'project');
    cpSync(join(ROOT, 'bench/games/planted', type), folder, { recursive: true });
    const configure = (env: object) =>
      world.configure({ g: { target, env, bridge: { type, project: folder, headless: true } } });
    configure({});

    const { findings } = (
      await world.cli('explore', 'g', '--json', '--seed', '1', '--steps', '60', '--out', 'found')
    ).json;
    // The benchmark gives it the time to find them all.
    const bugs = findings.map(({ message }) => PLANTED[type].find(({ says }) => says.test(message)));
    expect(findings.length).toBeGreaterThan(0);
    expect(new Set(bugs).size).toBe(findings.length);
    for (const [index, { reproduced, steps, file }] of findings.entries()) {
      expect(reproduced).toBe(true);
      expect(steps).toBeLessThanOrEqual(2 * bugs[index].shortest);
      expect(readFileSync(file, 'utf8')).toContain('frozen: true');
    }

    expect((await world.cli('test', 'found', '--json')).json).toMatchObject({
      passed: 0,
      failed: findings.length,
    });
    configure({ SOUND: '1' });
    expect((await world.cli('test', 'found', '--json')).json).toMatchObject({
      passed: findings.length,
      failed: 0,
    });
  },
  400_000,
);

async function exploreLove(main: string, entry: (project: string) => object, steps: number) {
  const world = createWorld({ g: entry(folderWith({ 'main.lua': main })) });
  const { json } = await world.cli('explore', 'g', '--json', '--seed', '1', '--steps', String(steps));
  expect(json.findings).toMatchObject([{ reproduced: true }]);
  return parse(readFileSync(json.findings[0].file, 'utf8')).steps;
}

test.runIf(hasLove)('a bug that only needs time is one wait, whatever was pressed meanwhile', async () => {
  const main = `local frames = 0
    function love.update() frames = frames + 1; assert(frames < 700, "The day is too long") end`;
  expect(await exploreLove(main, loveProject, 100)).toMatchObject([{ tool: 'time/step' }]);
});

test.runIf(hasLove)('a key that must be down for long is held once', async () => {
  const main = `local x = 0
    function love.update()
      if love.keyboard.isDown("right") then x = x + 1 end
      assert(x < 150, "Off the map")
    end`;
  expect(await exploreLove(main, loveProject, 300)).toMatchObject([{ arguments: { key: 'ArrowRight' } }]);
});

test.runIf(hasLove)('a game with no mod is explored through its window', async () => {
  const main = `local inMenu = false
    function love.draw() love.graphics.clear(inMenu and 1 or 0, 0, 1) end
    function love.keypressed(key)
      if key == "return" then inMenu = true end
      if key == "space" and inMenu then os.exit(3) end
    end`;
  const entry = (project: string) => ({
    target: LOVE,
    args: [project],
    env: { ALSOFT_DRIVERS: 'null' },
    bridge: { type: 'none' },
    window: true,
    display: 'virtual',
  });
  expect(await exploreLove(main, entry, 60)).toMatchObject([
    { tool: 'window/key', arguments: { key: 'Enter' } },
    { tool: 'window/key', arguments: { key: 'Space' } },
  ]);
});

test.runIf(hasGodot)(
  'an error that lies behind another fails for its own cause, until that alone is fixed',
  async () => {
    const source = (fault: string) => `func _ready():
\tpush_error("No music")
func _input(event):
\tif event is InputEventKey and event.keycode == KEY_J:
\t\t${fault}`;
    const folder = folderWith(project(source('push_error("No jump")')));
    const world = createWorld({
      g: { target: GODOT, bridge: { type: 'godot', project: folder, headless: true } },
    });
    const { findings } = (await world.cli('explore', 'g', '--json', '--seed', '1', '--steps', '12')).json;
    const { file } = findings.find(({ message }) => message.includes('No jump'));
    const verdict = async () => (await world.cli('test', file, '--json')).json.scenarios[0];

    expect((await verdict()).failure.message).toContain('No jump');
    for (const [name, text] of Object.entries<string>(project(source('pass'))))
      writeFileSync(join(folder, name), text);
    expect(await verdict()).toMatchObject({
      status: 'passed',
      warnings: [expect.stringContaining('No music')],
    });
  },
);

test.runIf(hasGodot)('a crash is not lost behind an error that the game reports all the time', async () => {
  const source = `var frames := 0
func _process(_delta):
\tframes += 1
\tpush_error("No music")
\tif frames > 990: OS.delay_msec(40) # Long enough for the error to be reported again.
\tif frames == 1000: OS.kill(OS.get_process_id())`;
  const world = createWorld({
    g: { target: GODOT, bridge: { type: 'godot', project: folderWith(project(source)), headless: true } },
  });
  const { findings } = (await world.cli('explore', 'g', '--json', '--seed', '1', '--steps', '150')).json;
  expect(findings).toMatchObject([
    { kind: 'error', reproduced: true, message: expect.stringContaining('No music') },
    { kind: 'crash', reproduced: true, message: expect.not.stringContaining('No music') },
  ]);
});

test.runIf(hasGodot)('a flood of errors from one line is no second cause of a crash', async () => {
  const source = `var frames := 0
func _process(_delta):
\tframes += 1
\tfor tile in 210 if frames == 5 or frames == 990 else 0: push_error("No tile %d" % (frames + tile))
\tif frames > 990: OS.delay_msec(40)
\tif frames == 1000: OS.kill(OS.get_process_id())`;
  const world = createWorld({
    g: { target: GODOT, bridge: { type: 'godot', project: folderWith(project(source)), headless: true } },
  });
  const { findings } = (await world.cli('explore', 'g', '--json', '--seed', '1', '--steps', '150')).json;
  expect(findings.map(({ kind }) => kind)).toEqual(['error', 'crash']);
  expect(JSON.stringify(findings)).not.toContain('more errors');
});
