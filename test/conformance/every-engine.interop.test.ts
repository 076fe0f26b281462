import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { eventually, refusal } from '../support/raw-client.ts';
import { ENGINES, has, play } from './engines.ts';
import { expectedOf } from './released.ts';

describe.each(ENGINES)('$type', (engine) => {
  test('offers every released tool with its arguments and result keys, and none of the driver', async () => {
    const game = await play(engine);
    for (const [tool, { takes, gives }] of Object.entries(expectedOf(engine).tools)) {
      const { inputSchema, outputSchema } = await game.ok('games_tool_detail', { tool });
      expect(Object.keys(inputSchema.properties ?? {}), tool).toEqual(expect.arrayContaining(takes));
      expect(Object.keys(outputSchema?.properties ?? {}), tool).toEqual(expect.arrayContaining(gives));
    }

    expect(JSON.stringify(await game.ok('games_tool_names', { namesOnly: true }))).not.toContain('driver');
    expect((await game.refused('driver/eval', { code: '1' })).code).toBe('tool_not_found');
  });

  test('runs code, says where it failed, and bounds what it takes and returns', async () => {
    const game = await play(engine);
    expect(await game.value('probe.numbers(3)')).toEqual([1, 2, 3]);
    expect(await game.value(engine.code.statements)).toBe(6);
    expect(await game.value('"é雪😀"')).toBe('é雪😀');

    expect(await game.refused('script/eval', { code: '1 +' })).toMatchObject({ code: 'game_error' });
    const { message } = await game.refused('script/eval', { code: engine.code.failing });
    expect(message).toContain('nothing');
    expect(message).toMatch(/eval:2\b|line 2\b/i);

    expect(await game.call('script/eval', { code: 'probe.numbers(50000)' })).toMatchObject({
      truncated: true,
    });
    const tooLong = `probe.save("${'x'.repeat(100_000)}")`;
    expect((await game.refused('script/eval', { code: tooLong })).code).toBe('invalid_argument');
    expect((await game.refused('script/eval', { cod: '1' })).message).toContain('"code"');
    expect(await game.value('1 + 1')).toBe(2);
  });

  test("reports the game's error with its file and line", async () => {
    const game = await play(engine);
    const source = readFileSync(join(game.project, engine.source), 'utf8').split('\n');
    const line = source.findIndex((text) => text.includes('FAULT')) + 1;

    const replies = [
      await game.raw('games_call_tool', { tool: 'script/eval', arguments: { code: 'probe.sabotage()' } }),
    ];
    if (has(engine, 'frames'))
      replies.push(await game.raw('games_call_tool', { tool: 'time/step', arguments: { frames: 2 } }));
    await eventually(async () => {
      replies.push(await game.raw('games_status', { gameId: 'g' }));
      expect(
        replies.flatMap(({ structuredContent }) => structuredContent._gabs?.errors ?? []),
      ).toContainEqual(expect.objectContaining({ file: expect.stringContaining(engine.source), line }));
    });
  });

  test("keeps saves across a restart, in GABS's folder and not in the user's", async () => {
    const game = await play(engine);
    await game.value('probe.save("level 3")');
    await game.raw('games_restart', { gameId: 'g', timeout: 120 }, { timeout: 170_000 });

    expect(await game.value('probe.loaded')).toBe('level 3');
    const saves = game.filesHolding('level 3').filter((path) => (engine.saveFile ?? /save\.txt$/).test(path));
    expect(saves.filter((path) => !path.startsWith('.gabs/g/.replay/'))).toEqual([
      expect.stringMatching(/^\.gabs\/g\/\.data\//),
    ]);
  });

  test('does nothing for a caller with a wrong token', async () => {
    const game = await play(engine);
    const stranger = await game.dial();
    await expect(stranger.hello('0'.repeat(64))).rejects.toMatchObject(refusal(-32101));
    await expect(stranger.call('driver/eval', { code: 'probe.save("mine")' })).rejects.toThrow();
    expect(game.filesHolding('mine').filter((path) => (engine.saveFile ?? /save\.txt$/).test(path))).toEqual(
      [],
    );
  });
});
