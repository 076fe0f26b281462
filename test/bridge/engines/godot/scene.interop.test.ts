import { describe, expect, test } from 'vitest';
import { hasGodot, playGodot, project } from '../../../support/godot.ts';

const HERO = `
var health := 10
var speed := 0.1
var friend: Node
var cell := Vector2i(1, 2)
var path: Array[Vector2] = []
var bag := {"coins": 1}
var anything
func _ready():
	var label := Label.new()
	label.name = "Score"
	label.text = "Score: 3"
	label.add_to_group("hud")
	add_child(label)
func hurt(amount: int, from := Vector2.ZERO) -> int:
	health -= amount
	position = from
	return health
func total(numbers: Array[int]): return numbers.reduce(func(a, b): return a + b)
func slowly():
	await get_tree().create_timer(0.1).timeout
	health = 99
	return "done"
func broken():
	var nothing = null
	return nothing.size()
var stock: Dictionary[int, float] = {}`;

describe.skipIf(!hasGodot)("Godot's live tree", () => {
  test('values travel as readable JSON in both directions', async () => {
    const { call, value, refused } = await playGodot(project(HERO));
    const set = async (property: string, to: unknown) =>
      (await call('scene/set', { path: '.', property, value: to })).value;

    expect(await set('position', { x: 0.1, y: 2 })).toEqual({ x: 0.1, y: 2 });
    expect(await set('position:y', 7)).toBe(7);
    expect(await set('modulate', '#ff0000')).toEqual({ r: 1, g: 0, b: 0, a: 1 });
    expect(await set('friend', { node: 'Score' })).toEqual({ type: 'Label', node: '/root/Main/Score' });
    expect(await set('path', [{ x: 1, y: 2 }, [3, 4]])).toEqual([
      { x: 1, y: 2 },
      { x: 3, y: 4 },
    ]);
    expect(await set('bag:coins', 5)).toBe(5);
    await set('stock', { 7: 1 });
    expect(await value('scene.stock[7] is float')).toBe(true);
    expect(await set('speed', 'INF')).toBe('INF');
    await set('anything', { x: 1, y: 2, z: 3 });
    expect(await value('[scene.anything is Vector3, scene.bag.coins is int, 1.0 / 3]')).toEqual([
      true,
      true,
      1 / 3,
    ]);

    const { properties } = await call('scene/get', { path: '/root/Main' });
    expect(properties).toMatchObject({ health: 10, position: { x: 0.1, y: 7 }, modulate: { g: 0 } });
    expect(properties).not.toHaveProperty('rotation');
    const { transform } = (await call('scene/get', { path: '.', properties: ['transform'] })).properties;
    expect(await set('transform', transform)).toEqual(transform);

    const invoke = (method: string, ...args: unknown[]) => call('scene/call', { path: '.', method, args });
    expect((await invoke('hurt', 3, { x: 5, y: 5 })).value).toBe(7);
    expect((await invoke('total', [1, 2, 3])).value).toBe(6);
    await invoke('hide');
    expect(await value('scene.visible')).toBe(false);
    expect((await invoke('slowly')).value).toBe('done');
    await call('time/resume');
    expect((await invoke('slowly')).value).toBe('done');

    for (const [tool, args, words] of [
      ['scene/get', { path: 'Scroe/Score' }, '/root/Main/Score'],
      ['scene/get', { path: '.', properties: ['helth'] }, 'health'],
      ['scene/set', { path: '.', property: 'health', value: 'lots' }, 'int'],
      ['scene/set', { path: '.', property: 'cell', value: { x: 0.5 } }, 'Vector2i'],
      ['scene/set', { path: '.', property: 'stock', value: { 7: 'x' } }, 'float'],
      ['scene/call', { path: '.', method: 'hurts' }, 'hurt'],
      ['scene/call', { path: '.', method: 'hurt' }, 'amount'],
      ['scene/call', { path: '/root', method: 'free' }, 'crash'],
    ] as const) {
      expect(await refused(tool, args)).toMatchObject({
        gabpCode: -32602,
        message: expect.stringContaining(words),
      });
    }
    expect(await refused('scene/call', { path: '.', method: 'broken' })).toMatchObject({
      gabpCode: -32603,
      message: expect.stringContaining('res://main.gd:27'),
    });
    await call('scene/call', { path: 'Score', method: 'free' });
    expect(await value('scene.friend')).toBe(null);
  });

  test('eval takes expressions and statements, and its errors are not the game’s', async () => {
    const { ok, call, value, refused } = await playGodot(project(HERO));
    expect(await value('$Score.text + "$x" # a comment')).toBe('Score: 3$x');
    await value('$Score.owner = scene\n$Score.unique_name_in_owner = true');
    expect(await value('[%Score.name, 7 %scene.health]')).toEqual(['Score', 7]);
    expect(await value('var sum = 0\r\nfor i in 4:\r\n  sum += i\r\nreturn sum')).toBe(6);
    expect(await value('scene.health = 3; return scene.health')).toBe(3);
    expect(await value('scene.set_process(false)')).toBe(null);
    expect(await value('"\\u000b\\u0001\\\\v"')).toBe('\v\u0001\\v');

    expect(await refused('script/eval', { code: 'var a = 1\nreturn b' })).toMatchObject({
      gabpCode: -32602,
      message: expect.stringMatching(/"b".*line 2/),
    });
    for (const code of ['scene.nothing', 'get_node("Nothing")', 'var i = 0\nwhile true: i += 1']) {
      const failure = await refused('script/eval', { code });
      expect(failure.gabpCode).toBeLessThan(0);
      expect(failure._gabs?.errors).toBeUndefined();
    }
    expect((await ok('games_events')).events ?? []).toEqual([]);

    expect((await refused('script/eval', { code: 'gabs_code()' })).message).toContain('recursion');

    expect(await value('var a = [1]\na.append(a)\nscene.anything = a\nreturn a')).toEqual([1, '<cycle>']);
    for (const code of [
      'range(1000000)',
      '"x".repeat(9000000)',
      'var a = []\nfor i in 40: a = [a, a]\nreturn a',
    ]) {
      const reply = await call('script/eval', { code });
      expect(reply.truncated).toBe(true);
      expect(JSON.stringify(reply).length).toBeLessThan(1_100_000);
    }
  });

  test('a tree of 500 nodes has a short outline that misses no branch, and can be searched', async () => {
    const script = `${HERO}
func _enter_tree():
	for group in ["Bullets", "Enemies"]:
		var parent := Node2D.new()
		parent.name = group
		add_child(parent)
		for i in 248: parent.add_child(Sprite2D.new(), true)`;
    const { call } = await playGodot(project(script));
    const tree = await call('scene/tree');
    expect(tree.total).toBe(501);
    expect(JSON.stringify(tree).length).toBeLessThan(4000);
    const [bullets, enemies, score] = tree.children[0].children;
    expect([bullets.children.length + bullets.more, enemies.name, score.name]).toEqual([
      248,
      'Enemies',
      'Score',
    ]);
    expect((await call('scene/tree', { path: 'Enemies', depth: 1 })).children).toHaveLength(248);

    const paths = async (args: object) =>
      (await call('scene/find', args)).nodes.map(({ path }: { path: string }) => path);
    for (const args of [{ name: 'scor' }, { type: 'Control' }, { group: 'hud' }, { text: 'score: 3' }])
      expect(await paths(args)).toEqual(['/root/Main/Score']);
    expect(await call('scene/find', { type: 'Sprite2D' })).toMatchObject({
      total: 496,
      nodes: { length: 100 },
    });
  });

  test('a game adds a tool, an event and state in one line each', async () => {
    const script = `${HERO}
func _enter_tree():
	get_tree().call_group("gabs", "add_tool", "hero/hurt", "Hurts the hero.", hurt)
	get_tree().call_group("gabs", "add_tool", "hero/break", "Fails.", broken)
	get_tree().call_group("gabs", "add_tool", "hero/shout", "Shouts.", func(): shout())
	get_tree().call_group("gabs", "add_state", "health", func(): return health)
func shout():
	get_tree().call_group("gabs", "send_event", "hero/shouted", {"at": position})
	get_tree().call_group("gabs", "send_event", "echo/" + "heard")`;
    const { ok, call, refused } = await playGodot(project(script));
    expect((await ok('games_tool_detail', { tool: 'hero/hurt' })).inputSchema).toMatchObject({
      properties: { amount: { type: 'integer' } },
      required: ['amount'],
    });
    await call('hero/hurt', { amount: 1 });
    expect((await call('hero/hurt', { amount: 3, from: { x: 1, y: 2 } })).value).toBe(6);
    expect((await ok('games_state')).health).toBe(6);
    await call('hero/shout');
    const { events } = await ok('games_events', { cursor: 0 });
    expect(events).toMatchObject([
      { channel: 'hero/shouted', payload: { at: { x: 1, y: 2 } } },
      { channel: 'echo/heard' },
    ]);
    expect((await refused('hero/break')).gabpCode).toBe(-32603);

    await call('scene/call', { path: '.', method: 'free' });
    expect((await refused('hero/hurt', { amount: 1 })).message).toContain('gone');
    expect(await ok('games_state')).not.toHaveProperty('health');
  });
});
