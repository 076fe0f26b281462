import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GODOT, hasGodot, playGodot, project, registerGodot } from '../../support/godot.ts';
import { folderWith, hasLove, LOVE, loveProject } from '../../support/love.ts';
import { createSuite, verdicts } from '../../support/scenarios.ts';
import { createWorld, GABS, mod, onLinux, playing } from '../../support/world.ts';

const SAVE = (name: string) => `FileAccess.open("user://${name}", FileAccess.WRITE).store_string("x")`;
const dataOf = ({ world }) => readdirSync(join(world.dir, 'g/.data'));

describe.skipIf(!hasGodot)('Godot', () => {
  const saver = `func _notification(what):
\tif what == NOTIFICATION_WM_CLOSE_REQUEST:
\t\t${SAVE('closed')}
func _exit_tree():
\t${SAVE('left')}`;

  test.each(['server', 'command line'])('a frozen game saves when the %s stops it', async (who) => {
    const game = await playGodot(project(saver));
    if (who === 'server') await game.ok('games_stop', { gameId: 'g' });
    else expect((await game.world.cli('games', 'stop', 'g')).code).toBe(0);
    expect(dataOf(game)).toEqual(expect.arrayContaining(['closed', 'left']));
  });

  test.each([
    'config/use_custom_user_dir=true\nconfig/custom_user_dir_name="A"\nconfig/custom_user_dir_name.linuxbsd="B/C"',
    'config/use_custom_user_dir.editor=true',
    'config/name.linuxbsd="Other"',
  ])('saves in its data folder under %j', async (settings) => {
    const game = await playGodot(project(`func _ready():\n\t${SAVE('slot')}`, `[application]\n${settings}`));
    expect(dataOf(game)).toContain('slot');
  });

  test('an engine that chooses its own save folder runs no script', async () => {
    const files = project('', '[autoload]\nEarly="*res://early.gd"', {
      'early.gd': 'extends Node\nfunc _init():\n\tprint("script ran")\n',
    });
    const target = createWorld().script('flatpak', `XDG_DATA_HOME="$HOME/real" exec "${GODOT}" "$@"`);
    const failure = await (await registerGodot(files, {}, { target })).fails('games_start', { gameId: 'g' });
    expect(failure.outputTail).toContain('not in the folder that GABS gave it');
    expect(failure.outputTail).not.toContain('script ran');
  });

  test('opens no link, from a script or from a button', async () => {
    const game = await playGodot(
      project(`func _ready():
\tOS.shell_open("https://script.invalid")
\tvar link = LinkButton.new()
\tlink.text = "Site"
\tlink.uri = "https://button.invalid"
\tadd_child(link)`),
      {},
      {
        env: {
          PATH: `${createWorld()
            .script('bin/xdg-open', 'touch "$HOME/opened"')
            .replace(/.xdg-open$/, '')}:/usr/bin:/bin`,
        },
      },
    );
    await game.call('input/mouse', { text: 'Site' });
    expect((await game.ok('games_logs', {})).text).toMatch(/open https:..script.*open https:..button/s);
    expect(existsSync(join(game.world.home, 'opened'))).toBe(false);
  });

  test('an error after an await fails the call, or is reported when it comes', async () => {
    const game = await playGodot(project());
    const code = 'await get_tree().physics_frame\nvar none = null\nreturn none.hp';
    expect((await game.refused('script/eval', { code })).message).toContain('hp');
    const late = code.replace('physics_frame', 'create_timer(10.5).timeout');
    expect(await game.call('script/eval', { code: late })).toMatchObject({ waiting: true });
    expect((await game.step(60))._gabs.errors[0].text).toMatch(/earlier script.eval.*hp/);

    await game.call('time/resume');
    expect((await game.refused('script/eval', { code })).message).toContain('hp');
  });

  test('a button whose text changes as it goes down is released', async () => {
    const game = await playGodot(
      project(
        `extends Button\nfunc _ready():\n\ttext = "Hold"\n\tbutton_down.connect(func(): text = "Busy")`,
      ),
    );
    for (const action of ['down', 'up']) await game.call('input/mouse', { text: 'Hold', action });
    expect(await game.value('Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)')).toBe(false);
  });
});

describe.skipIf(!hasLove)('LÖVE', () => {
  const game = (main: string) => loveProject(folderWith({ 'main.lua': main }), { frozen: true });
  const TYPIST =
    'typed = "" function love.textinput(t) typed = typed .. t end function love.keypressed(k) key = k end';

  test('scenarios as people write them', async () => {
    const suite = createSuite({ g: game(TYPIST) });
    const value = (code: string, check: unknown) => ({
      tool: 'script/eval',
      arguments: { code },
      expect: check,
    });
    const ran = await suite.run({
      misspelt: [{ tool: 'input/key', arguments: { kye: 'a' }, error: true }],
      hole: [value('{ {hp=5}, nil, {hp=0} }', '!value[?hp == `0`]')],
      ids: [value('{ [1001] = 1 }', { value: { 1001: 1 } })],
      number: [{ tool: 'input/key', arguments: { key: 1 } }, value('key', { value: '1' })],
    });
    expect(verdicts(ran)).toEqual({
      misspelt: expect.stringMatching(/^unknown_argument: .*"kye"/),
      hole: expect.stringMatching(/^expectation_failed/),
      ids: 'passed',
      number: 'passed',
    });

    const zeros = `game: g
steps:
  - {tool: input/type, arguments: {text: 007}}
  - {tool: script/eval, arguments: {code: typed}, expect: {value: "007"}}`;
    expect(await suite.cli('test', suite.write('zeros.yaml', zeros))).toMatchObject({ code: 0 });
  });

  test('opens no link, and a stop that it declines comes back with its picture', async () => {
    const main =
      'love.system.openURL("https://a.invalid") function love.quit() return true end function love.draw() end';
    const { ok, raw } = await playing(game(main), {}, ['--grace', '2s']);
    expect((await ok('games_logs', {})).text).toContain('asked to open https://a.invalid');

    const { content, structuredContent } = await raw('games_stop', { gameId: 'g' });
    expect(structuredContent.message).toContain('asking whether to quit');
    expect(content.map(({ type }) => type)).toContain('image');
  });

  test('an engine that chooses its own save folder does not start the game', async () => {
    const world = createWorld();
    const target = world.script('flatpak', `XDG_DATA_HOME="$HOME/real" exec "${LOVE}" "$@"`);
    world.configure({ g: { ...game('print("script ran")'), target } });
    const { outputTail } = await (await world.server()).fails('games_start', { gameId: 'g' });
    expect(outputTail).toContain('not in the folder that GABS gave it');
    expect(outputTail).not.toContain('script ran');
  });

  test('separate commands: a secret stays masked, a batch gives paths, and a wait says what it missed', async () => {
    const world = createWorld({ g: game(`${TYPIST} function love.draw() end`) });
    const call = async (tool: string, args: object) =>
      (await world.cli('call', 'g', tool, JSON.stringify(args))).json;
    await world.cli('games', 'start', 'g');
    await call('input/type', { text: 'hunter2-secret', secret: true });
    await call('script/eval', { code: 'print("got " .. typed)' });
    expect((await call('games_logs', {})).text).toContain('got ***');

    const { results } = await call('games_batch', { steps: [{ tool: 'screen/capture' }] });
    expect(existsSync(results[0].image)).toBe(true);
    expect((await call('games_wait', { event: 'error/raised', timeout: 3 })).message).toContain(
      'were not heard',
    );

    await world.cli('games', 'stop', 'g');
    const holders = readdirSync(world.dir, { recursive: true, withFileTypes: true })
      .filter(
        (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes('hunter2'),
      )
      .map(({ name }) => name);
    expect(holders).toEqual(['launch.log']);
  });
});

test.runIf(onLinux)('a scenario does not pass on a disk that has filled up', () => {
  const fill =
    'try { require("fs").writeFileSync(process.env.GABS_BRIDGE_PATH + ".fill", Buffer.alloc(4e6)) } catch {}';
  const filler = createWorld().write('fill.cjs', `setTimeout(() => { ${fill} }, 500);`);
  const game = mod();
  const world = createWorld({ g: { ...game, args: ['-r', filler, ...game.args] } });
  const scenario = world.write('a.yaml', 'game: g\nsteps: [{sleep: 1.5}]');
  const script = 'mkdir -p "$0/g" && mount -t tmpfs -o size=1m none "$0/g" && "$@" || true';
  const output = execFileSync(
    'unshare',
    ['-rm', 'sh', '-c', script, world.dir, process.execPath, GABS, 'test', scenario],
    {
      env: world.env,
      encoding: 'utf8',
    },
  );
  expect(output).toContain('its errors would go unseen');
});
