import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../../support/love.ts';
import { createWorld, ROOT } from '../../support/world.ts';

const LUA = process.env.GABS_LUA_BIN || 'lua5.1';
const hasLua = Boolean(process.env.CI) || spawnSync(LUA, ['-e', 'require("socket")']).status === 0;

/** The manual's example, with the folder copied as it says. */
function gameFromManual(loop: string) {
  const example = /```lua\n([^`]+)```/.exec(readFileSync(join(ROOT, 'docs/mods.md'), 'utf8'))?.[1];
  const folder = folderWith({ 'game.lua': `${example}\n${loop}` });
  cpSync(join(ROOT, 'mods/lua-gabp'), join(folder, 'gabp'), { recursive: true });
  return folder;
}

describe.skipIf(!hasLua)('the Lua server in a plain Lua program', () => {
  test('serves a tool, an event and state, and passes the doctor', async () => {
    const workingDir = gameFromManual('while true do update() require("socket").sleep(0.01) end');
    const { cli } = createWorld({ g: { target: LUA, args: ['game.lua'], workingDir } });
    await cli('games', 'start', 'g', '--wait');

    expect((await cli('call', 'g', 'gold/give', '{"amount":5}')).json).toMatchObject({ gold: 5 });
    expect((await cli('call', 'g', 'games_state')).json).toMatchObject({ hero: { gold: 5 } });
    expect((await cli('call', 'g', 'gold/give', '{"amount":-6}')).json).toMatchObject({ gabpCode: -32402 });
    expect((await cli('call', 'g', 'gold/give', '{"amount":1.5}')).json).toMatchObject({ gabpCode: -32602 });
    expect((await cli('games', 'doctor', 'g', '--live')).stdout).toContain('No departure');
  });

  test('is silent without GABS', () => {
    const cwd = gameFromManual('update() server:emit("gold/changed") print("played")');
    expect(spawnSync(LUA, ['game.lua'], { cwd, encoding: 'utf8' })).toMatchObject({
      status: 0,
      stdout: 'played\n',
      stderr: '',
    });
  });
});
