import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GODOT, hasGodot, playGodot, project, registerGodot } from '../../../support/godot.ts';
import { createWorld, ROOT } from '../../../support/world.ts';

const square = (side: number) => `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"/>`;

describe.skipIf(!hasGodot)('starting a Godot project', () => {
  test('imports a fresh clone, a new class and a changed asset, and nothing else', {
    timeout: 400_000,
  }, async () => {
    const { '.godot/global_script_class_cache.cfg': _cache, ...clone } = project(
      'var icon := preload("res://icon.svg")\nvar hero := Hero.new()',
      '',
      { 'icon.svg': square(8), 'hero.gd': 'class_name Hero extends RefCounted', 'corrupt.png': 'no picture' },
    );
    const { world, folder, start, value, write } = await playGodot(clone);
    const importedAt = () => statSync(join(world.dir, 'g/godot/import.log')).mtimeMs;
    expect(await value('[scene.icon.get_width(), scene.hero]')).toEqual([8, { type: 'Hero' }]);
    for (const [path, text] of Object.entries(clone))
      expect(readFileSync(join(folder, path), 'utf8')).toBe(text);

    const first = importedAt();
    write('hero.gd', 'class_name Hero extends RefCounted\nvar level := 2');
    write('icon.svg', square(8));
    await start('games_restart');
    expect(await value('scene.hero.level')).toBe(2);
    expect(importedAt()).toBe(first);

    write('icon.svg', square(16));
    write('foe.gd', 'extends RefCounted\nclass_name Foe');
    await start('games_restart');
    expect(await value('[scene.icon.get_width(), Foe.new()]')).toEqual([16, { type: 'Foe' }]);
  });

  test.each([
    ['the main scene', project('func _ready():\n\tvar x = = 1'), 'res://main.gd:3'],
    [
      'an autoload',
      project('', '[autoload]\nA="*res://a.gd"', { 'a.gd': 'extends Node\n\n\nfunc (' }),
      'res://a.gd:4',
    ],
    [
      'a scene file',
      project('', '', { 'main.tscn': '[gd_scene format=3]\n\n[node name=' }),
      'res://main.tscn:3',
    ],
  ])('fails with file and line when %s does not parse', async (_name, files, place) => {
    const failure = await (await registerGodot(files)).fails('games_start', { gameId: 'g', timeout: 60 });
    expect(failure.code).toBe('exited_during_start');
    expect(JSON.stringify(failure)).toContain(place);
  });

  test('copes with every warning as an error, and with names that the bridge uses too', async () => {
    const probe = await playGodot(project());
    const warnings: string[] = await probe.value(
      'ProjectSettings.get_property_list().filter(func(p): return p.name.begins_with("debug/gdscript/warnings/") and p.type == TYPE_INT).map(func(p): return p.name.trim_prefix("debug/"))',
    );
    expect(warnings).toContain('gdscript/warnings/untyped_declaration');

    const names = ['Logger', 'Server', 'Clock', 'scene', 'Game'];
    const settings = `[debug]\n${warnings.map((name) => `${name}=2`).join('\n')}\n[autoload]\n${names.map((name) => `${name}="*res://a.gd"`).join('\n')}`;
    const script =
      'func _process(_delta: float) -> void:\n\trandomize()\n\tpush_error(Time.get_date_string_from_system())';
    const game = await playGodot(project(script, settings, { 'a.gd': 'extends Node' }), { seed: 1 });
    expect(await game.value('root.get_children().map(func(node): return node.name)')).toEqual([
      ...names,
      'Main',
    ]);
    expect(await game.value('var untyped = Game\nreturn untyped.name')).toBe('Game');
    expect((await game.step(1))._gabs.errors).toMatchObject([
      { text: '2024-01-01', file: 'res://main.gd', line: 4 },
    ]);
    expect(await game.value('ProjectSettings.get_setting("debug/gdscript/warnings/enable")')).toBe(true);
  });

  test('errors come with file, line, stack and count, from the start on', async () => {
    const script =
      'var target\nfunc _ready(): push_error("early")\nfunc _process(_delta): aim()\nfunc aim(): target.look()';
    const { started, step, ok } = await playGodot(project(script));
    const early = started._gabs?.errors ?? (await ok('games_state'))._gabs.errors;
    expect(early).toMatchObject([{ text: 'early', file: 'res://main.gd', line: 3, count: 1 }]);
    expect((await step(500))._gabs.errors).toMatchObject([
      {
        file: 'res://main.gd',
        line: 5,
        count: 500,
        stack: expect.stringContaining('_process (res://main.gd:4)'),
      },
    ]);
  });

  test.each([
    '',
    '[application]\nconfig/use_custom_user_dir=true\nconfig/custom_user_dir_name="Studio/Game"',
  ])("saves go to dataDir, and never to the developer's own folder %#", async (settings) => {
    const { world, folder, value, ok } = await playGodot(
      project('', settings),
      {},
      { env: { SAVES: '${dataDir}' } },
    );
    await value('FileAccess.open("user://save.txt", FileAccess.WRITE).store_string("level 2")');
    expect(readFileSync(join(await value('OS.get_environment("SAVES")'), 'save.txt'), 'utf8')).toBe(
      'level 2',
    );
    expect(existsSync(join(world.home, '.local'))).toBe(false);
    expect(readdirSync(folder).sort()).toEqual(['.godot', 'main.gd', 'main.tscn', 'project.godot']);

    await value('get_tree().quit()');
    await ok('games_call_tool', { tool: 'time/resume' }).catch(() => {});
    await ok('games_wait', { gameId: 'g', status: 'stopped' });
    expect(world.read('.gabs/g/launch.log')).not.toMatch(/ERROR|WARNING/);
  });

  test('the example is won, looks the same on two runs, and runs without GABS', {
    timeout: 400_000,
  }, async () => {
    const world = createWorld();
    world.env.DISPLAY = '';
    const folder = join(world.home, 'ember');
    cpSync(join(ROOT, 'examples/godot'), folder, { recursive: true });
    const init = await world.cli('init', folder, '--id', 'ember-hollow', '--target', GODOT, '--json');
    expect(init.json, init.stdout + init.stderr).toMatchObject({
      bridge: 'godot',
      screenshot: expect.any(String),
    });

    const scenario = join(folder, 'playtests/win.yaml');
    const pictured = `${readFileSync(scenario, 'utf8')}  - tool: screen/capture\n    snapshot: { name: won, maxDiffRatio: 0 }\n`;
    world.write('ember/playtests/win.yaml', pictured);
    for (const flags of [['--update-snapshots'], []]) {
      const { code, stdout } = await world.cli('test', scenario, ...flags);
      expect(code, stdout).toBe(0);
    }

    const bare = await world.start(GODOT, ['--headless', '--path', folder, '--quit-after', '5']).done;
    expect([bare.code, bare.stderr]).toEqual([0, '']);
  });
});
