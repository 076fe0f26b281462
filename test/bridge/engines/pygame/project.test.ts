import { join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { recognisePygame } from '../../../../src/bridge/engines/pygame/project.ts';
import { createWorld } from '../../../support/world.ts';

const LOOP = 'import os, pygame\nwhile True:\n    pass\n';

test.each<[string, Record<string, string>, string, string | undefined]>([
  ['a script', { 'snake.py': LOOP }, 'snake.py', 'snake.py'],
  ['a script with no ending', { snake: `#!/usr/bin/python3\n${LOOP}` }, 'snake', 'snake'],
  ['a script as Windows saves it', { 'a.py': '\uFEFFfrom pygame.locals import *\r\n' }, '', 'a.py'],
  ['the script that runs, among modules', { 'game.py': 'import pygame\n', 'zap.py': LOOP }, '', 'zap.py'],
  ['main.py before others', { 'editor.py': LOOP, 'main.py': LOOP }, '', 'main.py'],
  ['a game one folder down', { 'setup.py': LOOP, 'src/main.py': LOOP }, '', 'src/main.py'],
  [
    'a launcher whose package imports pygame',
    {
      'go.py': 'from hop import app\napp.run()\n',
      'hop/app.py': 'from . import view\n',
      'hop/view.py': LOOP,
    },
    '',
    'go.py',
  ],
  [
    'nothing in a script that only speaks of it',
    { 'a.py': '# import pygame\nimport pygamer\n' },
    '',
    undefined,
  ],
  ['nothing in a script beside a game', { 'tool.py': 'import os\n', 'main.py': LOOP }, 'tool.py', undefined],
])('recognises %s', (_what, files, given, expected) => {
  const { home, write } = createWorld();
  for (const [name, text] of Object.entries(files)) write(join('game', name), text);
  const found = recognisePygame(join(home, 'game', given));
  expect(found && relative(join(home, 'game'), found.project).replaceAll(sep, '/')).toBe(expected);
});
