import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { interleave } from '../support/samples.ts';
import { type Command, fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { type Json, Server } from '../support/server.ts';
import { type Row, showCount, showMs, showRatio } from '../support/table.ts';

const NODES = 2000;

/** A level that is 16 screens wide, of walkers and scenery, under a HUD with a scrolling list. */
const levelOf = (nodes: number): string => `var level := Node2D.new()
var texture := ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGBA8))
for index in ${nodes / 10}:
	var at := Vector2(index * 7919 % 10240, index * 31 % 360)
	var walker := CharacterBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	walker.position = at
	for part in [shape, Timer.new(), Marker2D.new()]: walker.add_child(part)
	level.add_child(walker)
	for each in 5:
		var sprite := Sprite2D.new()
		sprite.texture = texture
		sprite.position = at + Vector2(each * 20, 0) if each else Vector2.ZERO
		(level if each else walker).add_child(sprite)
var list := ScrollContainer.new()
list.size = Vector2(200, 300)
list.add_child(VBoxContainer.new())
for index in ${nodes / 10}:
	var button := Button.new()
	button.text = "Row %d" % index
	list.get_child(0).add_child(button)
level.add_child(list)
scene.add_child(level)
return level.find_children("*", "", true, false).size()`;

type Call = (tool: string, args?: object) => Promise<Json>;

/** It reads the screen after each move, finds the drag in the scene tree, and batches what it can foresee. */
async function errandWithoutLooking(call: Call, started: Json): Promise<void> {
  const unseeing = started.look ? { look: 'none' } : {};
  const mouse = (args: object): Promise<Json> => call('input/mouse', { ...args, ...unseeing });
  const texts = async (): Promise<string[]> =>
    (await call('screen/text')).items.map(({ text }: Json) => text);
  const click = async (text: string): Promise<string[]> => mouse({ text }).then(texts);

  await call('games_tool_names', { brief: true });
  await call('games_tool_detail', { tool: 'input/mouse' });
  await texts();
  for (let shown = await click('Shop'); !shown.includes('Sword'); shown = await texts())
    await mouse({ x: 100, y: 150, wheel: 7 });
  await click('Sword');
  await click('Camp');

  const places: { x: number; y: number }[] = [];
  for (const { path } of (await call('scene/find', { type: 'Panel' })).nodes) {
    const { x, y } = (await call('scene/get', { path, properties: ['global_position'] })).properties
      .global_position;
    places.push({ x: x + 30, y: y + 30 });
  }
  await mouse({ ...places[0], to: places[1] }).then(texts);
  await click('Fight');
  await click('Attack');
  const attack = { tool: 'input/mouse', arguments: { text: 'Attack', ...unseeing } };
  await call('games_batch', { steps: [...Array(5).fill(attack), { tool: 'screen/text' }] });
}

/** Apart from the sword, which both are sent for, it names only what an earlier result has shown it. */
async function errandWithLooking(call: Call, started: Json): Promise<void> {
  const refOf = (items: Json[], wanted: string): string =>
    items.find(({ text, name }) => (text ?? name) === wanted).ref;
  const shop = (await call('input/mouse', { ref: refOf(started.look.items, 'Shop') })).seen.appeared;
  await call('input/mouse', { text: 'Sword' });
  const camp = (await call('input/mouse', { ref: refOf(shop, 'Camp') })).seen.appeared;
  await call('input/mouse', { ref: refOf(camp, 'Sword'), to: { ref: refOf(camp, 'Hand') } });
  const ref = refOf((await call('input/mouse', { ref: refOf(camp, 'Fight') })).seen.appeared, 'Attack');
  await call('input/mouse', { ref });
  await call('input/sequence', { inputs: [0, 1, 2, 3, 4].map((turn) => ({ at: 10 * turn, ref })) });
}

async function errand(server: Server, isLooking: boolean): Promise<{ calls: number; bytes: number }> {
  const total = { calls: 0, bytes: 0 };
  const call: Call = async (tool, args = {}) => {
    const { value, text } = await server.tool(
      tool,
      tool.startsWith('games_') ? { gameId: 'g', ...args } : args,
    );
    // The released tools give none of these.
    const { tools, look, hit } = isLooking || tool === 'games_tool_names' ? ({} as Json) : value;
    total.calls++;
    total.bytes += Buffer.byteLength(text) - Buffer.byteLength(JSON.stringify({ tools, look, hit })) + 2;
    return value;
  };
  const started = await call('games_start');
  await (isLooking ? errandWithLooking : errandWithoutLooking)(call, started);
  assert.equal((await server.tool('script/eval', { code: 'scene.ogre' })).value.value, 0);
  await server.tool('games_kill', { gameId: 'g' });
  return total;
}

/** What the look adds to an input. */
async function lookMs(server: Server, nodes: number): Promise<number> {
  await server.tool('games_start', { gameId: 'g' });
  assert.ok((await server.tool('script/eval', { code: levelOf(nodes) })).value.value >= nodes);
  const press = (look: string) => async (): Promise<number> => {
    // The one before leaves what an agent's last call would.
    await server.tool('input/key', { key: 'a', frames: 1, look });
    return (await server.tool('input/key', { key: 'b', frames: 1, look })).ms;
  };
  const [plain, looking] = await interleave({ rounds: 40, warmUps: 5 }, [press('none'), press('changes')]);
  await server.tool('games_kill', { gameId: 'g' });
  return looking.ms - plain.ms;
}

/** What looking costs and saves, on the engine that GODOT names. A peer runs the errand's floor. */
export async function play(peer?: Command): Promise<Row[]> {
  const target = process.env.GODOT;
  if (!target) return [{ cells: { What: 'Not measured: set GODOT' } }];
  const sandbox = new Sandbox();
  const project = join(sandbox.home, 'game');
  cpSync(fromRoot('bench/games/errand'), project, { recursive: true });
  sandbox.configure({ g: { target, bridge: { type: 'godot', project, frozen: true, headless: true } } });

  const server = await new Server(sandbox, GABS).initialize();
  const other = await new Server(sandbox, peer ?? GABS).initialize();
  try {
    const [ours, floor] = [await errand(server, true), await errand(other, false)];
    const [small, large] = [await lookMs(server, NODES), await lookMs(server, 10 * NODES)];
    const row = (
      What: string,
      Ours: string,
      Floor: string | undefined,
      Target: string,
      holds: boolean,
    ): Row => ({
      cells: { What, Ours, Floor, Target },
      holds,
    });
    const share = (key: 'calls' | 'bytes'): string =>
      `${showCount(ours[key])} (${showRatio(ours[key] / floor[key])})`;
    return [
      row(
        'An errand whose first move is its second call: calls',
        share('calls'),
        showCount(floor.calls),
        'a third',
        ours.calls <= floor.calls / 3,
      ),
      row(
        'That errand: bytes',
        share('bytes'),
        showCount(floor.bytes),
        'half',
        ours.bytes <= floor.bytes / 2,
      ),
      row(
        `What a look adds to an input, ${showCount(NODES)} nodes`,
        showMs(small),
        undefined,
        '≤ 5 ms',
        small <= 5,
      ),
      row(
        'Ten times the nodes',
        `${showMs(large)} (${showRatio(large / small)})`,
        undefined,
        '≤ 12×',
        large <= 12 * small,
      ),
    ];
  } finally {
    await server.tool('games_kill', { gameId: 'g' }).catch(() => {});
    await Promise.all([server.close(), other.close()]);
  }
}
