import { describe, expect, test } from 'vitest';
import { hasGodot, playGodot, project, sceneWith } from '../../../support/godot.ts';
import { eventually } from '../../../support/world.ts';

const COUNTER = `
var ticks := 0
var frames := 0
var deltas := {}
var body := RigidBody2D.new()
func _ready():
	process_mode = PROCESS_MODE_ALWAYS
	add_child(body)
func _physics_process(_delta): ticks += 1
func _process(delta):
	frames += 1
	deltas[snappedf(delta, 0.0001)] = true`;

const JUMP = `[input]
jump={"deadzone": 0.2, "events": [Object(InputEventKey,"device":-1,"physical_keycode":32)]}`;

describe.skipIf(!hasGodot)('time and keys in Godot', () => {
  test('a frozen game has run no frame, and runs exactly those asked for, paused or not', async () => {
    const { ok, call, value, step, refused } = await playGodot(project(COUNTER));
    expect(await ok('games_state')).toMatchObject({ frame: 0, frozen: true, scene: 'res://main.tscn' });
    expect(await value('[scene.ticks, scene.frames, scene.body.position.y]')).toEqual([0, 0, 0]);

    expect(await step(10)).toEqual({ frame: 10, stepped: 10 });
    expect(await value('scene.body.position.y')).toBeGreaterThan(0);
    await value('get_tree().paused = true');
    expect(await step(100, 'scene.ticks == 25')).toEqual({ frame: 25, stepped: 15, matched: true });
    expect(await step(5, 'false')).toEqual({ frame: 30, stepped: 5, matched: false });
    expect(await value('[scene.ticks, scene.frames, scene.deltas.keys()]')).toEqual([30, 30, [0.0167]]);
    expect((await refused('time/step', { frames: 9, until: 'scene.nothing' })).message).toContain('frame 31');

    const before = Date.now();
    await call('time/resume');
    await eventually(async () => expect(await value('scene.frames')).toBeGreaterThan(91));
    const { frame } = await call('time/freeze');
    // A busy machine may fall behind real time. None may run ahead of it.
    expect(frame - 31).toBeLessThanOrEqual(((Date.now() - before) / 1000) * 60 + 3);
    expect(await value('scene.frames')).toBe(frame);
    expect((await call('perf/read')).nodes).toBeGreaterThan(2);
    expect((await ok('games_stop', { gameId: 'g' })).code).toBe('terminated');
  });

  test('a game with its own rate of physics keeps it', async () => {
    const { value, step } = await playGodot(
      project(COUNTER, '[physics]\ncommon/physics_ticks_per_second=120'),
    );
    expect(await value('scene.ticks')).toBe(0);
    await step(10);
    expect(await value('[scene.ticks, scene.frames]')).toEqual([20, 10]);
  });

  test('a key reaches callbacks, polling and actions for exactly its frames', async () => {
    const script = `
var seen := {}
var field := LineEdit.new()
func note(what, is_so): if is_so: seen[what] = seen.get(what, 0) + 1
func _ready(): add_child(field)
func _input(event):
	note("event", event.is_action_pressed("jump"))
	note("shifted", event is InputEventKey and event.pressed and event.shift_pressed and event.unicode == 65)
func _process(_delta):
	note("key", Input.is_key_pressed(KEY_SPACE))
	note("new", Input.is_action_just_pressed("jump"))
func _physics_process(_delta):
	note("held", Input.is_action_pressed("jump"))
	note("newInPhysics", Input.is_action_just_pressed("jump"))`;
    const { ok, call, value, step, refused } = await playGodot(project(script, JUMP));
    const seen = () => value('var seen = scene.seen\nscene.seen = {}\nreturn seen');

    expect(await call('input/key', { key: 'SPACE' })).toEqual({ frame: 6 });
    await step(3);
    expect(await seen()).toEqual({ event: 1, key: 6, new: 1, held: 6, newInPhysics: 1 });
    await call('input/action', { action: 'jump', frames: 2 });
    await step(3);
    expect(await seen()).toEqual({ event: 1, new: 1, held: 2, newInPhysics: 1 });
    await call('input/key', { key: 'shift+A' });
    expect(await seen()).toEqual({ shifted: 1 });

    expect(await call('input/key', { key: 'right', state: 'down' })).toEqual({ frame: 20 });
    expect(await value('Input.is_physical_key_pressed(KEY_RIGHT)')).toBe(true);
    await call('input/key', { key: 'ArrowRight', state: 'up' });
    expect(await value('Input.is_anything_pressed()')).toBe(false);

    await value('scene.field.grab_focus()');
    await call('input/type', { text: 'Hé, ß İ 世界+! 🎮x' });
    await call('input/key', { key: 'Backspace' });
    expect(await value('scene.field.text')).toBe('Hé, ß İ 世界+! 🎮');

    expect((await refused('input/key', { key: 'ArowLeft' })).message).toContain('ArrowLeft');
    expect((await refused('input/action', { action: 'jmp' })).message).toContain('jump');
    const { inputSchema } = await ok('games_tool_detail', { tool: 'input/action' });
    expect(inputSchema.properties.action.enum.slice(0, 2)).toEqual(['jump', 'ui_accept']);
  });

  test('Godot has a key for every name', async () => {
    const { NAMED_KEYS } = await import('../../../../src/bridge/play/input/keys.ts');
    const script = 'var codes := {}\nfunc _input(event): codes[[event.keycode, event.location]] = 1';
    const { call, value } = await playGodot(project(`${script} if event.keycode else null`));
    for (const key of NAMED_KEYS) await call('input/key', { key, frames: 1 });
    expect(await value('scene.codes.values()')).toEqual(NAMED_KEYS.map(() => 1));
  });

  test('autoloads see the first scene, and a condition survives a change of scene', async () => {
    const files = project(
      'var ticks := 0\nfunc _physics_process(_delta):\n\tticks += 1\n\tif ticks == 5: get_tree().change_scene_to_file("res://next.tscn")',
      '[autoload]\nWorld="*res://world.gd"',
      {
        'world.gd':
          'extends Node\nvar first\nfunc _ready(): first = [get_tree().current_scene.name, get_tree().root.get_child(-1).name, get_tree().root.get_child(0).name]',
        'next.tscn': sceneWith('empty.gd', 'Node', 'Next'),
        'empty.gd': 'extends Node',
      },
    );
    const { ok, value, step } = await playGodot(files);
    expect(await value('World.first')).toEqual(['Main', 'Main', 'World']);
    expect(await step(60, 'scene.name == "Next"')).toMatchObject({ frame: 6, stepped: 6, matched: true });
    expect((await ok('games_state')).scene).toBe('res://next.tscn');

    const elsewhere = await playGodot(files, { scene: 'next.tscn' });
    expect(await elsewhere.value('World.first[0]')).toBe('Next');
  });

  test('a seed repeats a game that reseeds itself and reads the clock', async () => {
    const script = `
var rng := RandomNumberGenerator.new()
var drawn := [rng.randi(), "randomize()"]
func _ready():
	randomize() # Like most games.
	rng.randomize()
	drawn += [randi(), rng.randi(), Dice.roll, range(99).pick_random(), Time.get_datetime_string_from_system()]
	var began := Time.get_ticks_msec()
	while Time.get_ticks_msec() < began + 3: pass
func _process(_delta): drawn.append(Time.get_ticks_msec())`;
    const dice = 'extends Node\nvar roll = RandomNumberGenerator.new().randi()';
    const files = project(script, '[autoload]\nDice="*res://dice.gd"', { 'dice.gd': dice });
    const { start, value, step } = await playGodot(files, { seed: 7 });
    const drawn = async () => (await step(3)) && value('scene.drawn');

    const first = await drawn();
    expect(first[1]).toBe('randomize()');
    expect(first.slice(-2)).toEqual([16, 33]);
    expect(await value('DirAccess.get_files_at("res://")')).toContain('main.tscn');
    await start('games_restart');
    expect(await drawn()).toEqual(first);

    const other = await playGodot(files, { seed: 8 });
    const numbers = await other.value('scene.drawn');
    for (const index of [0, 2, 3, 4]) expect(numbers[index]).not.toBe(first[index]);
  });
});
