import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { GODOT, hasGodot, project } from '../../../support/godot.ts';
import { refusal, spawnGame } from '../../../support/raw-client.ts';
import { createWorld, ROOT } from '../../../support/world.ts';

const MOD = join(ROOT, 'mods/godot');

/** JSON and the scene tree are untyped by nature, a result may be a refusal, and a type may be inferred. */
const LINTER = `extends SceneTree
const ALLOWED = ["unsafe_property_access", "unsafe_method_access", "unsafe_call_argument", "unsafe_cast",
	"inferred_declaration", "return_value_discarded", "missing_await", "incompatible_ternary"]
func _init():
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("debug/gdscript/warnings/") and setting.type == TYPE_INT:
			ProjectSettings.set_setting(setting.name, 0 if setting.name.get_file() in ALLOWED else 2)
	ProjectSettings.settings_changed.emit()
	for path in OS.get_cmdline_user_args(): load(path)
	print("linted")
	quit()`;

/** The bridge as it runs on a Godot that has no Logger class. */
async function withoutLogger(script: string) {
  const world = createWorld();
  for (const [path, text] of Object.entries(project(script))) world.write(`game/${path}`, text);
  cpSync(MOD, join(world.home, 'mod'), { recursive: true });
  const errors = join(world.home, 'mod/errors.gd');
  writeFileSync(errors, readFileSync(errors, 'utf8').replace('&"Logger"', '&"NoSuchClass"'));

  const args = [
    '--headless',
    '--path',
    join(world.home, 'game'),
    '--script',
    join(world.home, 'mod/gabs.gd'),
  ];
  return spawnGame(GODOT, [...args, '--fixed-fps', '60'], { XDG_DATA_HOME: world.home, GABS_FROZEN: '1' });
}

describe.skipIf(!hasGodot)("the Godot bridge's scripts", () => {
  test("are typed, and raise none of Godot's warnings", async () => {
    const world = createWorld();
    const scripts = readdirSync(MOD, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.gd'))
      .map((file) => join(MOD, file));
    const args = ['--headless', '--script', world.write('lint.gd', LINTER), '--', ...scripts];
    const { stdout, stderr } = await world.start(GODOT, args).done;
    expect(stderr).toBe('');
    expect(stdout).toContain('linted');
  });

  test('still tell a failed call and a broken project before Godot 4.5', async () => {
    const client = await (await withoutLogger('func broken(): return [][1 + get_index()]')).join();
    const run = (code: string) => client.call('driver/eval', { code });
    expect(client.welcome.capabilities.extensions).toEqual({});
    expect(await run('scene.name')).toEqual({ value: 'Main' });
    await expect(run('nothing')).rejects.toMatchObject(refusal(-32602, '"nothing"'));
    await expect(run('scene.nothing')).rejects.toMatchObject(refusal(-32603, 'nothing'));
    await expect(run('scene.broken()')).rejects.toMatchObject(refusal(-32603, 'res://main.gd:2'));
    expect(client.events('error/raised')).toEqual([]);

    const broken = await withoutLogger('\nfunc (');
    expect(await broken.exitCode).toBe(1);
    expect(broken.output()).toContain('does not parse. res://main.gd:3');
  });
});
