import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluate, linesWith, measure } from '../support/coverage.ts';
import { GODOT, hasGodot, project } from '../support/godot.ts';
import { createWorld } from '../support/world.ts';
import { programs, TRACE } from './gdscript-programs.ts';

function godotWorld(files: Record<string, string | Buffer>) {
  const world = createWorld({
    g: {
      target: GODOT,
      bridge: { type: 'godot', project: '../my gamé', headless: true, frozen: true, seed: 1 },
    },
  });
  for (const [path, content] of Object.entries(files)) world.write(`my gamé/${path}`, content);
  return world;
}

/** With every warning an error, it runs each program, and its twin among the addons, which gets no probes. */
const JUDGE = `extends Node
const T = preload("res://addons/trace.gd")
func trace(path):
	T.notes = []
	var program = load(path).new()
	program.run()
	program.free()
	return T.notes
func judge(count):
	for setting in ProjectSettings.get_property_list():
		if setting.name.begins_with("debug/gdscript/warnings/") and setting.type == TYPE_INT:
			ProjectSettings.set_setting(setting.name, 2)
	ProjectSettings.settings_changed.emit()
	var traces = range(count).map(func(n): return [trace("res://addons/%d.gd" % n), trace("res://%d.gd" % n)])
	FileAccess.open("res://../traces.json", FileAccess.WRITE).store_string(JSON.stringify(traces))`;

describe.skipIf(!hasGodot)('coverage in Godot', () => {
  test('counts just the statements that ran, and changes nothing, in any GDScript', async () => {
    const all = programs(Number(process.env.GABS_TEST_PROGRAMS ?? 60));
    const files = all.flatMap(({ source }, n) => [`${n}.gd`, `addons/${n}.gd`].map((path) => [path, source]));
    const world = godotWorld(project(JUDGE, '', { ...Object.fromEntries(files), 'addons/trace.gd': TRACE }));
    const run = await measure(world, [[evaluate(`scene.judge(${all.length})`, { timeout: 150 })]]);
    expect([run.failures, run.coverage.unmeasured]).toEqual([[undefined], undefined]);

    const traces = JSON.parse(world.read('traces.json'));
    for (const [n, { source, statements, silent }] of all.entries()) {
      const [plain, probed] = traces[n];
      const { hit, missed } = run.files.get(`my gamé/${n}.gd`);
      const told = (lines: number[]) =>
        [...new Set(lines)].filter((line) => !silent.includes(line)).sort((a, b) => a - b);
      expect(probed, source).toEqual(plain);
      expect(
        [...hit, ...missed].sort((a, b) => a - b),
        source,
      ).toEqual(statements);
      expect(told(hit), source).toEqual(told(plain.map(([line]) => line)));
    }
  });

  test('keeps what ran before a quit, a kill, a crash or a hang, adds no constant that a game would see, and names what it cannot count', async () => {
    const main = `extends Node2D
const ONLY = 1
func constants():
	return get_script().get_script_constant_map().keys() # RUNS
func crash():
	print("going") # RUNS
	OS.crash("gone") # RUNS
func hang():
	while true: # RUNS
		OS.delay_msec(5) # RUNS
func answer():
	return 1 # RUNS
func _exit_tree():
	print("over") # RUNS
func never():
	pass`;
    const world = godotWorld(
      project(main, '', {
        'old.gd': Buffer.from('func a():\n\tprint("\xe9")', 'latin1'),
        'inner.tscn':
          '[gd_scene format=3]\n[sub_resource type="GDScript" id="1"]\n[node name="A" type="Node"]',
      }),
    );
    const run = await measure(
      world,
      [
        [evaluate('scene.constants()', { expect: { value: ['ONLY'] } })],
        [evaluate('scene.answer()'), evaluate('OS.kill(OS.get_process_id())')],
        [evaluate('scene.crash()')],
        [evaluate('scene.hang()', { timeout: 3 })],
      ],
      ...['--grace', '1s'],
    );
    expect(run.failures.map(Boolean)).toEqual([false, true, true, true]);
    expect(run.files.get('my gamé/main.gd')).toMatchObject({
      hit: linesWith(main, 'RUNS'),
      uncalled: ['never'],
    });
    expect(run.coverage.unmeasured.map(({ file }) => file)).toEqual(
      ['old.gd', 'inner.tscn'].map((name) => join(world.home, 'my gamé', name)),
    );
    expect(readFileSync(join(world.home, 'my gamé/main.gd'), 'utf8')).toBe(`${main}\n`);
  });
});
