import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { GODOT, hasGodot, playGodot, project, sceneWith } from '../support/godot.ts';
import { createWorld, ROOT } from '../support/world.ts';

test.skipIf(!hasGodot)('one call is back in the last level, with a constant that was changed', async () => {
  const world = createWorld();
  const copy = join(world.home, 'game');
  cpSync(join(ROOT, 'examples/godot'), copy, { recursive: true });
  world.configure({ g: { target: GODOT, bridge: { type: 'godot', project: copy, headless: true } } });
  const { raw, ok } = await world.server();
  const launch = async (tool: string, args: object) =>
    (await raw(tool, { gameId: 'g', timeout: 120, ...args }, { timeout: 170_000 })).structuredContent;
  const call = (tool: string, args: object) => ok('games_call_tool', { tool, arguments: args });
  const where = async () => {
    const code = '[scene.name, $Player.position.x, $Player.position.y, $Crate.position.x, $Player.PUSH]';
    return (await call('script/eval', { code })).value;
  };

  await launch('games_start', { seed: 1, frozen: true });
  const { steps } = parse(readFileSync(join(copy, 'playtests/win.yaml'), 'utf8'));
  await ok('games_batch', { steps: steps.slice(0, 10) });
  const { frame } = await call('time/step', { frames: 5 });
  const before = await where();
  expect([before[0], before[4]]).toEqual(['Cliff', 150]);

  const script = join(copy, 'scripts/player.gd');
  writeFileSync(script, readFileSync(script, 'utf8').replace('PUSH := 150.0', 'PUSH := 90.0'));
  expect(await launch('games_restart', { replay: true })).toMatchObject({
    replayed: { frame },
    look: { scene: 'res://scenes/cliff.tscn' },
  });
  expect(await where()).toEqual([...before.slice(0, 4), 90]);

  // The key that the agent left down is down still.
  await call('time/step', { frames: 5 });
  expect((await where())[1]).toBeGreaterThan(before[1]);
});

test.skipIf(!hasGodot)('a game begins in another scene, on a copy of its saves', async () => {
  const saving = (text: string) => `FileAccess.open("user://a", FileAccess.WRITE).store_string("${text}")`;
  const { start, value, ok, world } = await playGodot(
    project(`func _ready():\n\t${saving('lasting')}`, '', {
      'late.tscn': sceneWith('late.gd', 'Node', 'Late'),
      'late.gd': `extends Node\nvar found := FileAccess.get_file_as_string("user://a")\nfunc _ready():\n\t${saving('late')}\n`,
    }),
    { seed: 1 },
  );

  await start('games_restart', { scene: 'res://late.tscn' });
  expect(await value('[scene.name, scene.found]')).toEqual(['Late', 'lasting']);
  await start('games_restart', { replay: true });
  expect(await value('[scene.name, scene.found]')).toEqual(['Late', 'lasting']);
  await ok('games_stop');
  expect(world.read('.gabs/g/.data/a')).toBe('lasting');
});

test.skipIf(!hasGodot)(
  'after a click that crashed the game, it comes back to just before that click',
  async () => {
    const { start, step, raw, value } = await playGodot(
      project(`func _ready():
\tvar button := Button.new()
\tbutton.text = "Crash"
\tbutton.pressed.connect(func(): OS.kill(OS.get_process_id()))
\tadd_child(button)`),
      { seed: 1 },
    );
    await step(20);
    const clicked = await raw('games_call_tool', { tool: 'input/mouse', arguments: { text: 'Crash' } });
    expect(clicked.structuredContent.code).toBe('game_exited');

    const { replayed } = await start('games_restart', { replay: true });
    expect(replayed).toEqual({ frame: expect.toBeOneOf([20, 21]) });
    await step(10);
    expect(await value('Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)')).toBe(false);
  },
);
