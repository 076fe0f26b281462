import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasGodot, project, registerGodot } from '../support/godot.ts';
import { folderWith, hasLove, loveProject } from '../support/love.ts';
import { createWorld } from '../support/world.ts';

/** What a replay of five frames finds different, once each step of 1 has become one of 2. */
async function afterAnEdit(ok, file: string) {
  await ok('games_start', { gameId: 'g', seed: 1, frozen: true });
  await ok('games_call_tool', { tool: 'time/step', arguments: { frames: 5 } });
  expect((await ok('games_restart', { replay: true })).replayed).toEqual({ frame: 5 });
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(STEP :?=) 1/, '$1 2'));
  const { diverged } = (await ok('games_restart', { replay: true })).replayed;
  return Object.fromEntries(diverged.in.map(({ what, now }) => [what, now]));
}

test.runIf(hasGodot)('in Godot it has what small dictionaries, arrays and objects hold', async () => {
  const { ok, world } = await registerGodot(
    project(
      `const STEP := 1
var bag := {"wood": 0, "typed text": 0}
var cards := [{"cost": 0}]
var stats := preload("stats.gd").new()
var mark := ColorRect.new()
func _ready() -> void:
	add_child(mark)
func _process(_delta: float) -> void:
	bag.wood += STEP
	bag["typed text"] += STEP
	cards[0].cost += STEP
	stats.gold += STEP
	mark.position.x += STEP`,
      '',
      { 'stats.gd': 'extends RefCounted\nvar gold := 0\n' },
    ),
  );
  expect(await afterAnEdit(ok, join(world.home, 'my gamé/main.gd'))).toEqual({
    'Main.bag.wood': 10,
    'Main.cards.0.cost': 10,
    'Main.stats.gold': 10,
    'Main.mark.position': '(10.0, 0.0)',
  });
});

test.runIf(hasGodot)(
  'in Godot a node with no name goes by its script, or by the variable that holds it',
  async () => {
    const { ok, world } = await registerGodot(
      project(
        `const STEP := 1
var hero := CharacterBody2D.new()
func _ready() -> void:
	add_child(hero)
	add_child(preload("bat.gd").new())
func _process(_delta: float) -> void:
	for child: Node2D in get_children():
		child.position.x += STEP`,
        '',
        { 'bat.gd': 'extends CharacterBody2D\n' },
      ),
    );
    expect(await afterAnEdit(ok, join(world.home, 'my gamé/main.gd'))).toMatchObject({
      'Main.hero.position': '(10.0, 0.0)',
      'Main/@bat#2.position': '(10.0, 0.0)',
    });
  },
);

test.runIf(hasLove)(
  'in LÖVE it has the locals of every file, also those that only a helper uses',
  async () => {
    const folder = folderWith({
      'main.lua': `local level, steps = require("level"), 0
      local function count() steps = steps + level.advance() end
      function love.update() count() end`,
      'level.lua': `local STEP = 1
      local hero = { x = 0 }
      return { advance = function() hero.x = hero.x + STEP return STEP end }`,
    });
    const { ok } = await createWorld({ g: loveProject(folder) }).server();
    expect(await afterAnEdit(ok, join(folder, 'level.lua'))).toEqual({
      steps: 10,
      'level.lua.STEP': 2,
      'level.lua.hero.x': 10,
    });
  },
);
