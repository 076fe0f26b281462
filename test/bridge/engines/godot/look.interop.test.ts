import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { hasGodot, playGodot, project, WINDOWED } from '../../../support/godot.ts';
import { sharedDisplay } from '../../../support/shared-display.ts';

const BIG = '[display]\nwindow/size/viewport_width=640\nwindow/size/viewport_height=360\n';
const HELPERS = `
var got := []
func add(node, at := Vector2.ZERO, parent: Node = self, size := Vector2.ZERO):
	parent.add_child(node)
	if "position" in node: node.position = at
	if size: node.size = size
	return node
func button(text, at := Vector2.ZERO, parent: Node = self):
	var made = add(Button.new(), at, parent)
	made.text = text
	made.pressed.connect(func(): got.append(text))
	return made
func label(text, at := Vector2.ZERO, parent: Node = self):
	var made = add(Label.new(), at, parent)
	made.text = text
	return made
func area(title, at, size, parent: Node = self):
	var made = add(Area2D.new(), at, parent)
	made.name = title
	var shape = add(CollisionShape2D.new(), Vector2.ZERO, made)
	shape.shape = RectangleShape2D.new()
	shape.shape.size = size
	made.input_event.connect(func(_v, e, _i): if e is InputEventMouseButton and e.pressed: got.append(title))
	return made
`;

async function scene(ready: string, { settings = '', more = '', files = {}, bridge = {}, entry = {} } = {}) {
  const body = ready.trim().replace(/^\s*/gm, (indent) => `\t${indent.replace(/[^\t]/g, '')}`);
  const game = await playGodot(
    project(`${HELPERS}\nfunc _ready():\n${body}\n${more}`, BIG + settings, files),
    bridge,
    entry,
  );
  await game.step(3);
  return {
    ...game,
    click: (args: object) => game.call('input/mouse', args),
    got: () => game.value('var all = scene.got\nscene.got = []\nreturn all'),
    items: async () => (await game.call('screen/look', { all: true })).items,
    texts: async () => (await game.call('screen/text')).items.map(({ text }) => text),
    why: async (args: object) => (await game.refused('input/mouse', args)).message,
  };
}

describe.runIf(hasGodot)('looking at Godot', () => {
  test('each control has its role, state and value, and what can be acted on comes first', async () => {
    const game = await scene(`
      label("Title", Vector2(400, 0))
      button("Go").grab_focus()
      button("Off", Vector2(0, 40)).disabled = true
      var check = add(CheckBox.new(), Vector2(0, 80))
      check.text = "Music"
      check.button_pressed = true
      var field = add(LineEdit.new(), Vector2(0, 120))
      field.name = "Password"
      field.secret = true
      field.text = "abc"
      add(HSlider.new(), Vector2(0, 160), self, Vector2(100, 20)).value = 40
      var card = button("", Vector2(200, 0))
      card.size = Vector2(100, 60)
      label("Strike", Vector2.ZERO, card)
      var hero = add(CharacterBody2D.new(), Vector2(300, 200))
      hero.name = "Hero"
      add(ColorRect.new(), Vector2.ZERO, hero, Vector2(8, 8)).mouse_filter = 2
      area("Chest", Vector2(500, 200), Vector2(40, 40))
    `);
    expect((await game.items()).map(({ ref: _ref, at: _at, ...rest }) => rest)).toEqual([
      { role: 'button', text: 'Go', state: ['focused'] },
      { role: 'button', text: 'Off', state: ['disabled'] },
      { role: 'check', text: 'Music', state: ['checked'] },
      { role: 'field', text: '***', name: 'Password', value: '***' },
      { role: 'slider', name: 'HSlider', value: 40 },
      { role: 'button', text: 'Strike' },
      { role: 'area', name: 'Chest' },
      { role: 'text', text: 'Title' },
      { role: 'actor', name: 'Hero' },
    ]);
    expect(await game.why({ text: 'Off' })).toContain('is disabled');
    await game.click({ text: 'strike' });
    await game.click({ path: 'Chest' });
    expect(await game.got()).toEqual(['', 'Chest']);
  });

  test('a part of a word, or a text that stands twice, presses nothing', async () => {
    const game = await scene(`
      button("Unequip")
      button("Buy", Vector2(0, 50))
      button("Buy", Vector2(0, 100))
    `);
    expect(await game.why({ text: 'Equip' })).toContain('not on the screen');
    const { candidates, reason } = await game.refused('input/mouse', { text: 'Buy' });
    expect([reason, candidates.length]).toEqual(['ambiguous', 2]);
    expect(await game.got()).toEqual([]);
  });

  test('a button that is half covered is pressed on its other half; one under a bare blocker is not', async () => {
    const game = await scene(`
      button("Half").size = Vector2(200, 40)
      button("Over").size = Vector2(150, 40)
      button("Blocked", Vector2(0, 100))
      add(Control.new(), Vector2(0, 90), self, Vector2(300, 100)).name = "Blocker"
    `);
    await game.click({ text: 'Half' });
    expect(await game.why({ text: 'Blocked' })).toContain('covered by "Blocker"');
    expect(await game.got()).toEqual(['Half']);
  });

  test('text is listed as far as it is drawn', async () => {
    const game = await scene(`
      label("Once upon a time").visible_characters = 9
      label("Under a wall", Vector2(0, 50)).size = Vector2(600, 20)
      add(ColorRect.new(), Vector2(0, 45), self, Vector2(60, 40))
      add(ColorRect.new(), Vector2(60, 45), self, Vector2(60, 40))
      label("Under glass", Vector2(0, 100))
      add(ColorRect.new(), Vector2(0, 95), self, Vector2(200, 40)).color.a = 0.5
      label("Lifted", Vector2(0, 150)).z_index = 1
      add(ColorRect.new(), Vector2(0, 145), self, Vector2(200, 40))
    `);
    expect(await game.texts()).toEqual(['Once upon', 'Under glass', 'Lifted']);
  });

  test('an imported picture hides text only if it is solid', async () => {
    const picture = (alpha: number) =>
      sharp({ create: { width: 200, height: 40, channels: 4, background: { r: 0, g: 0, b: 0, alpha } } })
        .png()
        .toBuffer();
    const game = await scene(
      `
      for index in 2:
      	label(["Behind mist", "Behind stone"][index], Vector2(0, 50 * index + 5))
      	add(TextureRect.new(), Vector2(0, 50 * index)).texture = load(["res://mist.png", "res://stone.png"][index])
    `,
      { files: { 'mist.png': await picture(0.5), 'stone.png': await picture(1) } },
    );
    expect(await game.texts()).toEqual(['Behind mist']);
  });

  test('in a running game, a target that moves fast is hit each time', async () => {
    const game = await scene('area("Mole", Vector2(0, 100), Vector2(20, 20))', {
      more: 'func _physics_process(_delta): $Mole.position.x = fmod($Mole.position.x + 6, 600)',
    });
    await game.call('time/resume');
    for (let count = 0; count < 10; count++) await game.click({ path: 'Mole' });
    expect(await game.got()).toEqual(Array(10).fill('Mole'));
  });

  test('rows of menus, lists, trees and tabs are scrolled to and pressed', async () => {
    const game = await scene(`
      var towns = add(OptionButton.new())
      var icon = ImageTexture.create_from_image(Image.create(8, 60, false, Image.FORMAT_RGB8))
      for n in 30:
      	if n % 7 == 3: towns.add_separator("Land" if n > 10 else "")
      	towns.add_icon_item(icon if n % 5 == 1 else null, "Town %02d" % n)
      towns.item_selected.connect(func(i): got.append(towns.get_item_text(i)))
      var list = add(ItemList.new(), Vector2(150, 0), self, Vector2(120, 100))
      for n in 300: list.add_item("Item %d" % n)
      list.item_selected.connect(func(i): got.append(list.get_item_text(i)))
      var tree = add(Tree.new(), Vector2(300, 0), self, Vector2(150, 120))
      tree.column_titles_visible = true
      var top = tree.create_item()
      for n in 50: tree.create_item(top).set_text(0, "Quest %d" % n)
      tree.item_selected.connect(func(): got.append(tree.get_selected().get_text(0)))
      var tabs = add(TabBar.new(), Vector2(150, 200), self, Vector2(220, 30))
      for n in 12: tabs.add_tab("Page %d" % n)
      tabs.tab_clicked.connect(func(i): got.append(tabs.get_tab_title(i)))
    `);
    expect(await game.texts()).not.toContain('Page 9');
    expect((await game.items()).find(({ text }) => text === 'Page 9')).toMatchObject({
      role: 'tab',
      state: ['offscreen'],
    });
    expect(Buffer.byteLength(JSON.stringify(await game.call('screen/look')))).toBeLessThan(3000);

    const rows = ['Item 250', 'Item 2', 'Quest 40', 'Quest 4', 'Page 9', 'Page 1'];
    for (const text of rows) await game.click({ text });
    expect(await game.got()).toEqual(rows);

    const { ref } = (await game.items()).find(({ role }) => role === 'option');
    for (const text of ['Town 07', 'Town 28', 'Town 01']) {
      await game.click({ ref });
      expect(await game.why({ text: 'Page 1' })).toContain('covered');
      await game.click({ text });
    }
    expect(await game.got()).toEqual(['Town 07', 'Town 28', 'Town 01']);

    // The menu opens over its own button, and a slow click must not choose a row.
    await game.click({ ref, action: 'down' });
    await new Promise((resolve) => setTimeout(resolve, 600));
    await game.click({ ref, action: 'up' });
    expect([await game.got(), await game.texts()]).toEqual([[], expect.arrayContaining(['Town 03'])]);
  });

  test('links are found by their own words, also when code added them', async () => {
    const game = await scene(`
      for at in [0, 150]:
      	var story = add(RichTextLabel.new(), Vector2(0, at), self, Vector2(300, 80))
      	story.bbcode_enabled = true
      	story.meta_clicked.connect(func(meta): got.append(meta))
      	if at: story.append_text("You may [url=rest]take a rest[/url] here.")
      	else: story.text = "[b]Dark woods.[/b] [url=north]go north[/url] or [url=south]go [i]south[/i][/url]" + "\\nmore".repeat(20) + "\\n[url=end]The end[/url]"
    `);
    expect((await game.items()).filter(({ role }) => role === 'link').map(({ text }) => text)).toEqual([
      'go north',
      'go south',
      'take a rest',
      'The end',
    ]);
    for (const text of ['go south', 'go north', 'take a rest', 'The end']) await game.click({ text });
    expect(await game.got()).toEqual(['south', 'north', 'rest', 'end']);
  });

  test("a menu bar's menus open, and a dialog shows and blocks, though the project embeds no windows", async () => {
    const game = await scene(
      `
      var bar = add(MenuBar.new())
      var dialog = ConfirmationDialog.new()
      add_child(dialog)
      dialog.title = "Really?"
      dialog.ok_button_text = "Yes"
      dialog.confirmed.connect(func(): got.append("Yes"))
      for title in ["File", "Edit", "Game"]:
      	var menu = PopupMenu.new()
      	menu.name = title
      	menu.add_item("Quit " + title)
      	menu.id_pressed.connect(func(_id): got.append(title); dialog.popup_centered())
      	bar.add_child(menu)
      button("Behind", Vector2(0, 300))
    `,
      { settings: 'window/subwindows/embed_subwindows=false\n', bridge: WINDOWED },
    );
    await game.click({ text: 'Game' });
    const { seen } = await game.click({ text: 'Quit Game' });
    expect(seen.appeared.map(({ text }) => text)).toEqual(expect.arrayContaining(['Yes', 'Really?']));
    expect(await game.why({ text: 'Behind' })).toContain('covered by "Really?"');
    await game.click({ text: 'Yes' });
    await game.click({ text: 'Behind' });
    expect(await game.got()).toEqual(['Game', 'Yes', 'Behind']);
  });

  test.each(['canvas_items', 'viewport'])(
    'cameras, layers and sub-viewports are followed, stretched by %s',
    async (mode) => {
      const game = await scene(
        `
      var camera = add(Camera2D.new(), Vector2(1000, 1000))
      camera.zoom = Vector2(2, 2)
      area("Far", Vector2(1050, 1020), Vector2(10, 10))
      var layer = add(CanvasLayer.new())
      layer.offset = Vector2(30, 200)
      button("Hud", Vector2.ZERO, layer)
      area("Badge", Vector2(100, 100), Vector2(10, 10), layer)
      var frame = add(SubViewportContainer.new(), Vector2(400, -180), layer, Vector2(200, 140))
      frame.stretch = true
      frame.stretch_shrink = 2
      var inner = SubViewport.new()
      inner.physics_object_picking = true
      frame.add_child(inner)
      button("In", Vector2(5, 5), inner)
      area("Deep", Vector2(80, 55), Vector2(8, 8), inner)
    `,
        {
          settings: `window/stretch/mode="${mode}"\nwindow/size/window_width_override=1000\nwindow/size/window_height_override=700\n`,
        },
      );
      const names = ['Far', 'Hud', 'Badge', 'In', 'Deep'];
      const items = await game.items();
      for (const wanted of names)
        await game.click({ ref: items.find(({ name, text }) => (name ?? text) === wanted).ref });
      expect(await game.got()).toEqual(names);
    },
  );

  test('a 3D area is pressed where nothing stands before it', async () => {
    const game = await scene(`
      add(Node.new()).add_child(Camera3D.new())
      for entry in [["Lever", Vector3(0, 0, -8), 2.0], ["Crate", Vector3(0.2, 0, -4), 0.6], ["Lost", Vector3(0, 0, 5), 1.0]]:
      	var body = StaticBody3D.new()
      	body.name = entry[0]
      	body.position = entry[1]
      	var shape = CollisionShape3D.new()
      	shape.shape = BoxShape3D.new()
      	shape.shape.size = Vector3.ONE * entry[2]
      	body.add_child(shape)
      	add_child(body)
      	body.input_event.connect(func(_c, e, _p, _n, _i): if e is InputEventMouseButton and e.pressed: got.append(entry[0]))
    `);
    expect((await game.items()).map(({ name }) => name)).toEqual(['Lever', 'Crate']);
    await game.click({ path: 'Lever' });
    await game.click({ path: 'Crate' });
    expect(await game.got()).toEqual(['Lever', 'Crate']);
  });

  test("drags are accepted, with the user's pointer left where it is", async () => {
    const display = await sharedDisplay();
    const files = {
      'card.gd': `extends Area2D
var hovered := false
var dragging := false
func _ready():
	mouse_entered.connect(func(): hovered = true)
	mouse_exited.connect(func(): hovered = false)
func _input(event):
	if event is InputEventMouseButton and event.pressed: dragging = hovered
	elif event is InputEventMouseButton and dragging:
		dragging = false
		get_parent().got.append(get_overlapping_areas().map(func(other): return other.name))
	elif event is InputEventMouseMotion and dragging: get_parent().speed = event.velocity.x
func _process(_delta):
	if dragging: position = (get_parent() as Node2D).get_global_mouse_position()
`,
      'gem.gd': 'extends Panel\nfunc _get_drag_data(_at): return "gem"\n',
      'slot.gd': `extends Panel
func _can_drop_data(_at, _data): return true
func _drop_data(at, data): get_parent().got.append([data, at.floor()])
`,
    };
    const game = await scene(
      `
      var card = Area2D.new()
      card.set_script(load("res://card.gd"))
      card.name = "Card"
      add(CollisionShape2D.new(), Vector2.ZERO, add(card, Vector2(100, 100))).shape = RectangleShape2D.new()
      area("Pile", Vector2(400, 100), Vector2(10, 10))
      add(load("res://gem.gd").new(), Vector2(0, 200), self, Vector2(40, 40)).name = "Gem"
      add(load("res://slot.gd").new(), Vector2(300, 200), self, Vector2(40, 40)).name = "Slot"
    `,
      { more: 'var speed := 0.0', files, bridge: WINDOWED, entry: { display: 'inherit', env: display.env } },
    );
    const before = await display.pointer();
    expect((await game.items()).map(({ role }) => role)).toEqual(['draggable', 'area', 'draggable', 'area']);
    await game.click({ path: 'Card', to: { path: 'Pile' }, frames: 30 });
    await game.click({ path: 'Gem', to: { path: 'Slot' } });
    expect(await game.got()).toEqual([['Pile'], ['gem', { x: 20, y: 20 }]]);
    expect(await game.value('scene.speed')).toBeCloseTo(600, 0);
    expect(await display.pointer()).toEqual(before);
  });

  test('the controls are the input map, and the overlay shows the shapes', async () => {
    const settings = `[input]
jump={"deadzone": 0.5, "events": [Object(InputEventKey,"physical_keycode":32), Object(InputEventJoypadMotion,"axis":1,"axis_value":-1.0)]}
`;
    const game = await scene(
      'area("Zone", Vector2(100, 100), Vector2(40, 40))\nInput.is_action_pressed("ui_left")',
      {
        settings,
        bridge: WINDOWED,
      },
    );
    expect((await game.call('screen/look')).controls.actions).toEqual({
      jump: ['Space', 'pad lefty-'],
      ui_left: ['ArrowLeft', 'pad dpleft', 'pad leftx-'],
    });
    const isTinted = async (overlay: string[]) => {
      const region = { x: 100, y: 100, width: 1, height: 1 };
      const { content } = await game.raw('games_call_tool', {
        tool: 'screen/capture',
        arguments: { overlay, region },
      });
      const [red, , blue] = await sharp(Buffer.from(content.find(({ data }) => data).data, 'base64'))
        .raw()
        .toBuffer();
      return red !== blue;
    };
    expect([await isTinted(['collisions']), await isTinted([])]).toEqual([true, false]);
  });
});
