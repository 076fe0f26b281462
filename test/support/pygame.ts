import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createWorld } from './world.ts';

export const PYTHON = process.env.PYTHON || '/usr/bin/python3';

const FIND_PYGAME = 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("pygame"))';

/** In CI a missing program fails the tests. */
export const hasPygame = Boolean(process.env.CI) || spawnSync(PYTHON, ['-c', FIND_PYGAME]).status === 0;
export const hasGame = (path: string) => Boolean(process.env.CI) || (hasPygame && existsSync(path));

/** Under a name that needs quoting and decoding. */
export const FOLDER = 'my gamé 100%25';

/** A world in which these files, or the script at this path, are the game `g`: headless, frozen and seeded. */
export function pygameWorld(game: Record<string, string | Buffer> | string, bridge: object = {}) {
  const world = createWorld();
  if (typeof game !== 'string')
    for (const [name, text] of Object.entries(game)) world.write(join(FOLDER, name), text);
  const project = typeof game === 'string' ? game : join(world.home, FOLDER, 'main.py');
  world.configure({
    g: {
      target: PYTHON,
      bridge: { type: 'pygame', project, headless: true, frozen: true, seed: 1, ...bridge },
    },
  });
  return world;
}

export async function playPygame(...args: Parameters<typeof pygameWorld>) {
  const world = pygameWorld(...args);
  const server = await world.server();
  const started = await server.raw('games_start', { gameId: 'g', timeout: 60 });
  expect(started.structuredContent, started.content[0].text).toMatchObject({ gabpConnected: true });

  const call = (tool: string, args: object = {}) =>
    server.ok('games_call_tool', { tool, arguments: args, maxBytes: 0 });
  return {
    ...server,
    world,
    call,
    value: async (code: string) => (await call('script/eval', { code })).value,
    step: (frames: number, until?: string) => call('time/step', { frames, until }),
    texts: async (): Promise<string[]> => (await call('screen/text')).items.map(({ text }) => text),
    async picture() {
      const { content } = await server.raw('games_call_tool', { tool: 'screen/capture' });
      return Buffer.from(content.find(({ type }) => type === 'image').data, 'base64');
    },
  };
}
