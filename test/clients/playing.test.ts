import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { PICTURE } from '../../src/demo/screen/capture.ts';
import { createWorld, DEMO } from '../support/world.ts';
import { CLIENTS, play } from './clients.ts';
import { NOT_INSTALLED } from './installed.ts';

const gameId = 'demo';
const gameTool = (tool: string, args: object = {}) => ({
  tool: 'games_call_tool',
  arguments: { gameId, tool, arguments: args },
});
const batch = (...steps: object[]) => ({ tool: 'games_batch', arguments: { gameId, steps } });

const SCRIPT = {
  start: { tool: 'games_start', arguments: { gameId } },
  load: gameTool('level/load', { level: 'brook' }),
  picture: gameTool('screen/capture'),
  failed: batch({ tool: 'screen/capture' }, { tool: 'games_state', expect: { outcome: 'never' } }),
  win: batch(
    { tool: 'skill/apply', arguments: { skill: 'builder', walker: 0 } },
    { tool: 'time/step', arguments: { ticks: 100 }, select: 'outcome' },
  ),
  locked: { tool: 'games_connect', arguments: { gameId: 'locked', timeout: 1 } },
  stop: { tool: 'games_stop', arguments: { gameId } },
};

const count = (text: string, part: string) => text.split(part).length - 1;

describe.skipIf(NOT_INSTALLED)('after gabs setup', () => {
  test.each(Object.keys(CLIENTS))('%s plays the demo and sees its picture', async (name) => {
    // Nothing listens for this game, but GABS finds that out only if it was given the token.
    const locked = { launchMode: 'Attach', bridge: { port: 9, tokenEnv: 'LOCKED_TOKEN' } };
    const world = createWorld({ demo: DEMO, locked });
    const { requests, results } = await play(world, CLIENTS[name], Object.values(SCRIPT), {
      LOCKED_TOKEN: 'made-up-token',
    });
    const seen = Object.fromEntries(Object.keys(SCRIPT).map((step, index) => [step, results[index]]));

    expect(results).toHaveLength(Object.keys(SCRIPT).length);
    expect(count(seen.start.text, 'started_connected'), seen.start.text).toBe(1);
    expect(seen.win.text).toContain('won');
    expect(seen.stop.text).toContain('terminated');

    expect(seen.picture.images).toHaveLength(1);
    expect(await sharp(Buffer.from(seen.picture.images[0], 'base64')).metadata()).toMatchObject(PICTURE);
    expect(count(seen.picture.text, 'attached image'), seen.picture.text).toBe(1);

    expect(count(seen.failed.text, 'Step 1 failed'), seen.failed.text).toBe(1);
    if (name === 'Gemini CLI') expect(seen.failed.text).toMatch(/images\/[\w-]+\.png/);
    else expect(seen.failed.images).toHaveLength(1);
    for (const { text } of results) expect(text).not.toMatch(/[\w+/]{200}/);

    expect(seen.locked.text).toContain('bridge_not_connected');
    expect(JSON.stringify(requests.at(-1))).toContain('GABS launches');
    expect(JSON.stringify(requests.at(-1)), 'the skill').toContain('gabs-playtest');
    expect(JSON.stringify(requests)).not.toContain('made-up-token');
  });
});
