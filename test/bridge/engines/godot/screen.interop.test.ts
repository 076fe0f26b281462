import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hasGodot, playGodot, project, WINDOWED } from '../../../support/godot.ts';
import { eventually } from '../../../support/world.ts';

const MENU = `
var clicks := []
var events := []
var polled: Vector2
var button := Button.new()
var swatch := ColorRect.new()
func _ready():
	var row := HBoxContainer.new()
	row.position = Vector2(150, 100)
	swatch.color = Color.RED
	swatch.custom_minimum_size = Vector2(10, 0)
	button.text = "Start"
	button.pressed.connect(func(): clicks.append(polled))
	row.add_child(swatch)
	row.add_child(button)
	add_child(row)
	for at in [Vector2(-900, 0), Vector2.ZERO]:
		var unseen := Label.new()
		unseen.text = "Unseen"
		unseen.position = at
		unseen.visible = at != Vector2.ZERO
		add_child(unseen)
func _process(_delta): polled = get_global_mouse_position()
func _input(event):
	if event is InputEventMouseButton and event.pressed: events.append([event.button_index, event.double_click])
	if event is InputEventMouseMotion and event.relative and not events.is_empty(): events.append(event.relative)`;

async function colourAt(png: Buffer, x: number, y: number) {
  const area = { left: Math.round(x), top: Math.round(y), width: 1, height: 1 };
  return [...(await sharp(png).extract(area).removeAlpha().raw().toBuffer())];
}

const stretched = (mode: string, width: number, height: number, more = '') =>
  `[display]\nwindow/stretch/mode="${mode}"\nwindow/size/window_width_override=${width}\nwindow/size/window_height_override=${height}\n${more}`;

describe.skipIf(!hasGodot)("Godot's screen and mouse", () => {
  test.each([
    ['disabled', stretched('disabled', 640, 360), [640, 360]],
    ['canvas_items, larger than a picture and with bars', stretched('canvas_items', 1600, 1000), [1280, 720]],
    ['viewport, with bars', stretched('viewport', 900, 360), [320, 180]],
    ['viewport, scaled', stretched('viewport', 640, 360, 'window/stretch/scale=1.25'), [256, 144]],
  ])('picture, text and clicks agree with stretch mode %s', async (_name, settings, size) => {
    const { call, value, picture, step } = await playGodot(project(MENU, settings), WINDOWED);
    const png = await picture();
    expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(size);

    const { items, _gabs } = await call('screen/text');
    expect(_gabs?.errors).toBeUndefined();
    expect(items).toMatchObject([{ text: 'Start' }]);
    const { x, y, width, height } = items[0];
    const swatch = [x - (9 * width) / (await value('scene.button.size.x')), y + height / 2] as const;
    expect(await colourAt(png, ...swatch)).toEqual([255, 0, 0]);

    await call('input/mouse', { x: x + width + 3, y: y + height / 2 });
    await call('input/mouse', { x: x + width - 2, y: y + height - 2 });
    await call('input/mouse', { text: 'start' });
    const isOnButton = 'scene.clicks.map(scene.button.get_global_rect().has_point)';
    expect(await value(isOnButton)).toEqual([true, true]);

    const { frame } = await step(1);
    await call('scene/set', {
      path: await value('scene.swatch.get_path()'),
      property: 'color',
      value: 'blue',
    });
    expect(await colourAt(await picture(), ...swatch)).toEqual([0, 0, 255]);
    expect((await call('time/freeze')).frame).toBe(frame);
  });

  test.each([WINDOWED, {}])('every gesture arrives once, in the same layout, with %o', async (bridge) => {
    const { call, value, refused } = await playGodot(
      project(MENU, stretched('canvas_items', 640, 360)),
      bridge,
    );
    expect((await call('screen/text')).items).toMatchObject([{ text: 'Start', x: 328, y: 200 }]);
    if (bridge !== WINDOWED) expect((await refused('screen/capture')).message).toContain('headless');
    await call('input/mouse', { text: 'Start' });
    expect(await value('scene.clicks.map(scene.button.get_global_rect().has_point)')).toEqual([true]);

    await value('scene.events.clear()');
    await call('input/mouse', { x: 10, y: 10, action: 'double', button: 'right' });
    await call('input/mouse', { x: 10, y: 10, wheel: -1 });
    await call('input/mouse', { x: 10, y: 10, to: { x: 50, y: 10 }, frames: 2 });
    expect(await value('scene.events')).toMatchObject([
      [2, false],
      [2, true],
      [4, false],
      [1, false],
      { x: expect.closeTo(10), y: 0 },
      { x: expect.closeTo(10), y: 0 },
    ]);
    expect((await refused('input/mouse', { text: 'Quit' })).message).toContain('Start');
    expect((await refused('input/mouse', { x: 700, y: 1 })).message).toContain('640 by 360');
  });

  test('text in a dialog, a drop-down and a viewport can be read and clicked', async () => {
    const script = `
var chosen := []
var dialog := AcceptDialog.new()
func _ready():
	var frame := SubViewportContainer.new()
	var view := SubViewport.new()
	var inner := Button.new()
	frame.stretch = true
	frame.stretch_shrink = 2
	frame.position = Vector2(100, 90)
	frame.size = Vector2(200, 80)
	inner.text = "Inner"
	inner.position = Vector2(30, 5)
	inner.pressed.connect(func(): chosen.append("inner"))
	view.add_child(inner)
	frame.add_child(view)
	add_child(frame)
	var options := OptionButton.new()
	for each in ["Easy", "Fair", "Hard"]: options.add_item(each)
	options.item_selected.connect(func(index): chosen.append(index))
	add_child(options)
	dialog.dialog_text = "Saved"
	dialog.confirmed.connect(func(): chosen.append("ok"))
	add_child(dialog)
	dialog.popup_centered()`;
    const { call, value } = await playGodot(project(script), WINDOWED);
    for (const text of ['OK', 'Inner', 'Easy', 'Hard']) await call('input/mouse', { text });
    expect(await value('scene.chosen')).toEqual(['ok', 'inner', 2]);
  });

  test('a frozen window answers the desktop, and can be closed', async () => {
    const script = 'var has_key := false\nfunc _input(event): has_key = has_key or event is InputEventKey';
    const { ok, call, value } = await playGodot(project(script), WINDOWED, { window: true });
    await call('window/key', { key: 'a' });
    await eventually(async () => expect(await value('scene.has_key')).toBe(true));
    expect(await ok('games_state')).toMatchObject({ frame: 0, frozen: true });

    await value('root.close_requested.emit()');
    await ok('games_wait', { gameId: 'g', status: 'stopped' });
  });

  test('on-screen notifiers fire while stepping', async () => {
    const script = `
var notifier := VisibleOnScreenNotifier2D.new()
var has_left := false
func _ready():
	notifier.position = Vector2(200, 50)
	notifier.screen_exited.connect(func(): has_left = true)
	add_child(notifier)
func _process(_delta): notifier.position.x += 20`;
    const { step } = await playGodot(project(script), WINDOWED);
    expect(await step(30, 'scene.has_left')).toMatchObject({ matched: true });
  });

  test('a 3D game that asks for Vulkan is drawn without it, and the noise is no error', async () => {
    const script = `extends Node3D
var box := MeshInstance3D.new()
func _ready():
	box.mesh = BoxMesh.new()
	box.material_override = StandardMaterial3D.new()
	box.material_override.albedo_color = Color.GREEN
	box.material_override.shading_mode = 0
	box.position.z = -3
	var sign := Label3D.new()
	sign.text = "Exit"
	sign.position = Vector3(0, 1.5, -3)
	for each in [Camera3D.new(), box, sign]: add_child(each)`;
    const files = project(script, '[rendering]\nrenderer/rendering_method="forward_plus"');
    const { ok, call, value, picture, started } = await playGodot(files, WINDOWED);
    expect(await colourAt(await picture(), 160, 90)).toEqual([0, 255, 0]);
    const [sign] = (await call('screen/text')).items;
    expect(sign.text).toBe('Exit');
    expect(sign.x + sign.width / 2).toBeCloseTo(160, -1);

    await value('scene.box.position.x = 50');
    expect(await colourAt(await picture(), 160, 90)).not.toEqual([0, 255, 0]);
    expect(started._gabs?.errors).toBeUndefined();
    expect((await ok('games_events', { cursor: 0 })).events ?? []).toEqual([]);
  });
});
