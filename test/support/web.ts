import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { createWorld, type Json, ROOT } from './world.ts';

export const CHROME = process.env.CHROME || '/usr/bin/chromium';

/** In CI a missing browser fails the tests. */
export const hasChrome = existsSync(CHROME) || Boolean(process.env.CI);

/** A project with these files as the game `g`: headless, seeded and frozen, unless `bridge` says otherwise. */
export async function registerWeb(files: Record<string, string | Buffer>, bridge: Json = {}) {
  const world = createWorld();
  const write = (path: string, content: string | Buffer) => world.write(`my gamé/${path}`, content);
  for (const [path, content] of Object.entries(files)) write(path, content);
  const project = join(world.home, 'my gamé');
  const viewport = { width: 640, height: 360 };
  world.configure({
    g: {
      target: CHROME,
      bridge: { type: 'web', project, viewport, headless: true, frozen: true, seed: 1, ...bridge },
    },
  });
  const server = await world.server();

  const errors: Json[] = [];
  async function attempt(tool: string, args: object = {}) {
    const [name, input] = tool.startsWith('games_')
      ? [tool, args]
      : ['games_call_tool', { tool, arguments: args }];
    const { structuredContent, content, isError } = await server.raw(
      name,
      { gameId: 'g', ...input },
      { timeout: 170_000 },
    );
    errors.push(...(structuredContent._gabs?.errors ?? []));
    const image = content.find(({ type }) => type === 'image');
    return { ...structuredContent, isError, picture: image && Buffer.from(image.data, 'base64') };
  }
  async function call(tool: string, args: object = {}) {
    const result = await attempt(tool, args);
    expect(result.isError ?? false, JSON.stringify(result)).toBe(false);
    return result;
  }
  return {
    ...server,
    ...{ world, project, write, errors, attempt, call },
    /** Gives it the packages of this checkout. */
    install: () => symlinkSync(join(ROOT, 'node_modules'), join(project, 'node_modules'), 'junction'),
    async start(tool = 'games_start', more: object = {}) {
      const started = await call(tool, { timeout: 120, ...more });
      if (!started.gabpConnected) await call('games_wait', { status: 'connected', timeout: 120 });
      return started;
    },
    value: async (code: string) => (await call('script/eval', { code })).value,
    step: (frames: number, until?: string) => call('time/step', { frames, until }),
    picture: async (): Promise<Buffer> => (await call('screen/capture')).picture,
    texts: async (): Promise<string[]> => (await call('screen/text')).items.map(({ text }) => text),
    log: async (): Promise<string> => (await call('games_logs', { lines: 200 })).text,
  };
}

export async function playWeb(...args: Parameters<typeof registerWeb>) {
  const game = await registerWeb(...args);
  return { ...game, started: await game.start() };
}

/** A page with this body and this module. */
export const page = (script: string, body = '') => ({
  'index.html': `<!doctype html><meta charset="utf-8"><body style="margin:0">${body}<script type="module" src="main.js"></script>`,
  'main.js': script,
});
