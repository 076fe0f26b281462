import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recogniseWeb } from '../../../../src/bridge/engines/web/project.ts';
import { createWorld } from '../../../support/world.ts';

test("a Vite project is served by Vite with the script's config, and by nothing else that the script runs", () => {
  const { home, write } = createWorld();
  const scripts = { dev: 'node log.js dev & vite --config vite/config.dev.mjs' };
  write('a/package.json', `\uFEFF${JSON.stringify({ scripts, devDependencies: { vite: '6' } })}`);

  expect(recogniseWeb(join(home, 'a'))?.keys).toEqual({
    serve: 'vite --config vite/config.dev.mjs --host 127.0.0.1 --port ${port} --strictPort',
  });
});

test('a page is no game where the user names another program to run its folder', () => {
  const { home, write } = createWorld();
  const page = write('a/index.html', '');

  expect(recogniseWeb(page, 'msedge.exe')).toEqual({ project: join(home, 'a'), name: 'a' });
  expect(recogniseWeb(join(home, 'a'), 'game.exe')).toBeUndefined();
});
