import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hasGodot, playGodot, project, sceneWith, WINDOWED } from '../../../support/godot.ts';

const SEEDED = { seed: 1 };
const payloads = async (game, channel: string) =>
  (await game.ok('games_events', { gameId: 'g', channels: [channel] })).events.map(({ payload }) => payload);

describe.runIf(hasGodot)('Godot follows its frames', () => {
  test('at 30 ticks a second, each tap lasts through a tick, at its own strength', async () => {
    const script = `var taps := []
var was := false
func _physics_process(_delta):
	var now := Input.is_action_pressed("ui_accept")
	if now and not was: taps.append(Input.get_action_strength("ui_accept"))
	was = now`;
    const game = await playGodot(project(script, '[physics]\ncommon/physics_ticks_per_second=30'));
    for (let count = 0; count < 6; count++)
      await game.call('input/action', { action: 'ui_accept', frames: 1, strength: 0.25 });
    expect(await game.value('scene.taps')).toEqual(Array(6).fill(0.25));
  });

  test('Backspace, held, empties a field', async () => {
    const game = await playGodot(
      project(
        'extends LineEdit\nfunc _ready():\n\ttext = "x".repeat(100)\n\tgrab_focus()\n\tcaret_column = 100',
      ),
    );
    await game.call('input/key', { key: 'Backspace', frames: 180 });
    expect(await game.value('scene.text.length()')).toBe(100 - 1 - 75);
  });

  test('a threaded load is done in the frame that asks for it', async () => {
    const script = `var frames := 0
func _process(_delta):
	frames += 1
	if frames == 3: ResourceLoader.load_threaded_request("res://big.tres")`;
    const big = `[gd_resource type="Curve2D" format=3]\n[resource]\nmetadata/all = [${'1, '.repeat(400_000)}2]\n`;
    const game = await playGodot(project(script, '', { 'big.tres': big }), SEEDED);
    const isDone =
      'ResourceLoader.load_threaded_get_status("res://big.tres") == ResourceLoader.THREAD_LOAD_LOADED';
    expect(await game.step(100, isDone)).toMatchObject({ frame: 3, matched: true });
    expect(
      await game.value('ResourceLoader.load_threaded_get("res://big.tres").get_meta("all").size()'),
    ).toBe(400_001);
  });

  const SPEAKER = `var ended := []
var frames := 0
var speaker
func _process(_delta):
	frames += 1
func place(): return speaker.get_playback_position()
func play(kind, pitch := 1.0, loops := false):
	var sound := AudioStreamWAV.new()
	var samples := PackedByteArray()
	samples.resize(8000)
	samples.fill(100)
	sound.mix_rate = 8000
	sound.data = samples
	sound.loop_mode = int(loops)
	sound.loop_end = 8000
	speaker = kind.new()
	speaker.stream = sound
	speaker.pitch_scale = pitch
	add_child(speaker)
	speaker.finished.connect(func(): ended.append(frames))
	speaker.play()
	frames = 0
	ended = []`;

  test('a sound ends by its frames, minding pitch, pauses and loops, and a frozen game is silent', async () => {
    const game = await playGodot(project(SPEAKER));
    const ending = async () => (await game.step(200, 'scene.ended.size() > 0')).stepped;
    for (const kind of ['AudioStreamPlayer', 'AudioStreamPlayer2D']) {
      await game.value(`scene.play(${kind})`);
      expect(await ending(), kind).toBe(60);
    }
    await game.value('scene.play(AudioStreamPlayer, 2)');
    await game.step(15);
    expect(await game.value('scene.place()')).toBeCloseTo(0.5, 3);
    await new Promise((resolve) => setTimeout(resolve, 700));
    expect(await game.value('AudioServer.get_bus_peak_volume_left_db(0, 0)')).toBeLessThan(-80);
    await game.value('get_tree().paused = true');
    await game.step(100);
    await game.value('get_tree().paused = false');
    expect(await ending()).toBe(15);

    await game.value('scene.play(AudioStreamPlayer, 1, true)');
    expect(await ending()).toBe(200);
    await game.call('time/resume');
    await expect.poll(() => game.value('AudioServer.get_bus_peak_volume_left_db(0, 0)')).toBeGreaterThan(-20);
    await game.call('time/freeze');
    await expect.poll(() => game.value('AudioServer.get_bus_peak_volume_left_db(0, 0)')).toBeLessThan(-80);
  });

  test('in a seeded game that runs slowly, a sound still ends on its frame', async () => {
    const game = await playGodot(
      project(SPEAKER.replace('frames += 1', 'frames += 1\n\tOS.delay_msec(30)')),
      {
        ...SEEDED,
        frozen: false,
      },
    );
    await game.value('scene.play(AudioStreamPlayer)');
    await expect.poll(() => game.value('scene.ended'), { timeout: 30_000 }).toEqual([60]);
  });

  test('an eval that awaits runs its frames, and gives its value or its error', async () => {
    const game = await playGodot(project());
    expect(await game.value('await get_tree().create_timer(0.5).timeout\nreturn 7')).toBe(7);
    const { frame } = await game.call('screen/look');
    expect(Math.abs(frame - 30)).toBeLessThanOrEqual(1);
    const code = 'await get_tree().physics_frame\nvar none = null\nreturn none.x';
    expect((await game.refused('script/eval', { code })).message).toContain("'x'");
  });

  test('a change of scene and a watched signal are events, with their frames', async () => {
    const script = `signal hurt(amount, by)
var frames := 0
func _process(_delta):
	frames += 1
	if frames == 4: hurt.emit(3, null)
	if frames == 6: get_tree().change_scene_to_file("res://next.tscn")`;
    const game = await playGodot(
      project(script, '', { 'next.tscn': sceneWith('next.gd'), 'next.gd': 'extends Node2D' }),
    );
    await game.call('scene/watch', { path: '.', signal: 'hurt' });
    expect((await game.refused('scene/watch', { path: '.', signal: 'hurts' })).message).toContain('hurt');
    const { frame, seen } = await game.step(20, 'scene.scene_file_path == "res://next.tscn"');
    expect(seen).toEqual({ scene: 'res://next.tscn' });
    expect(await payloads(game, 'signal/emitted')).toEqual([
      { path: '/root/Main', signal: 'hurt', args: [3, null], frame: 4 },
    ]);
    expect(await payloads(game, 'scene/changed')).toEqual([{ scene: 'res://next.tscn', frame }]);
  });

  test('particles, tweens and interpolation look the same after one long step as after many short ones', async () => {
    const script = `var body := ColorRect.new()
var sparks := GPUParticles2D.new()
func _ready():
	sparks.process_material = ParticleProcessMaterial.new()
	sparks.process_material.scale_min = 6
	sparks.process_material.scale_max = 6
	sparks.lifetime = 2
	sparks.emitting = false
	sparks.position = Vector2(100, 10)
	add_child(sparks)
	body.size = Vector2(9, 9)
	add_child(body)
	create_tween().tween_property(body, "position:y", 100, 2)
	get_tree().create_timer(0.3).timeout.connect(sparks.set_emitting.bind(true))
func _physics_process(_delta):
	body.position.x += 7`;
    const settings = '[physics]\ncommon/physics_ticks_per_second=25\ncommon/physics_interpolation=true';
    const game = await playGodot(project(script, settings), { ...WINDOWED, ...SEEDED });
    await game.step(90);
    const long = await game.picture();
    const { data } = await sharp(long)
      .extract({ left: 90, top: 50, width: 20, height: 40 })
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect(Math.max(...data)).toBe(255);

    await game.start('games_restart');
    for (let count = 0; count < 18; count++) await game.step(5);
    expect((await game.picture()).equals(long)).toBe(true);
  });

  test('grey stays grey with hdr_2d on the Compatibility renderer', async () => {
    const settings =
      'viewport/hdr_2d=true\nenvironment/defaults/default_clear_color=Color(0.50196, 0.50196, 0.50196, 1)';
    const game = await playGodot(project('', settings), WINDOWED);
    expect(
      (
        await sharp(await game.picture())
          .raw()
          .toBuffer()
      )[0],
    ).toBeCloseTo(128, -0.5);
  });

  test('a call that runs out of time while frames advance is not called a hang', async () => {
    const game = await playGodot(project('func _process(_delta): OS.delay_msec(20)'));
    const args = { tool: 'time/step', arguments: { frames: 300 }, timeout: 1 };
    expect(await game.fails('games_call_tool', args)).toMatchObject({
      code: 'call_timed_out',
      advancing: true,
    });
  });
});
