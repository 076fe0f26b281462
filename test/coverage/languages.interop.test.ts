import { readFileSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { asMarked, evaluate, measure } from '../support/coverage.ts';
import { hasLove, LOVE } from '../support/love.ts';
import { FOLDER, hasPygame, pygameWorld } from '../support/pygame.ts';
import { CHROME, hasChrome } from '../support/web.ts';
import { createWorld, ROOT } from '../support/world.ts';

const asOnWindows = (source: string) => `\ufeff${source.replaceAll('\n', '\r\n')}`;
const named = ({ coverage }) => coverage.unmeasured?.map(({ file }) => basename(file));

const LUA = `local text = [==[ -- RUNS
if ]] then ]==] --[[ end
x = 1 ]] .. "\\"\\
function" .. 'é'
local function add(a, ...) -- RUNS
  return a + select("#", ...) -- RUNS
    + 0x1p-1 + 1e+1
end
local object = { never = function() -- RUNS
  return; -- NEVER
end, [1] = function() end }
function object:twice() return self end -- RUNS
object:twice() -- RUNS
  :twice "a"
  :twice { 1 }
;(function() total = add(1, 2) end)() -- RUNS
for i = 1, 2 do -- RUNS
  if i == 1 then goto continue -- RUNS
  elseif i == 3 then
    break -- NEVER
  else
    total = total + 1 -- RUNS
  end
  ::continue::
end
repeat local done = true -- RUNS
until done
local dumped = loadstring(string.dump(function() -- RUNS
  return 7 -- RUNS
end))
total = total + setfenv(dumped, {})() -- RUNS
setfenv(love.filesystem.load("levels/one.lua"), {})() -- RUNS
loadstring(love.filesystem.read("levels/two.lua"))() -- RUNS
require("crowded") -- RUNS
love.thread.newThread("worker.lua"):start() -- RUNS
line = debug.getinfo(1, "l").currentline -- RUNS`;

test.skipIf(!hasLove)('counts the statements of Lua in a .love file, however they are loaded', async () => {
  const world = createWorld({
    g: { target: LOVE, bridge: { type: 'love', project: '../gamé.love', headless: true, frozen: true } },
  });
  const files = {
    'main.lua': asOnWindows(LUA),
    'levels/one.lua': 'return 1',
    'levels/twin.lua': 'return 1',
    'levels/two.lua': 'return 2',
    '<img>#1.lua': 'return "<img>"',
    'crowded.lua': 'local a\n'.repeat(200),
    'worker.lua': 'return 3',
  };
  const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)]);
  world.write('gamé.love', Buffer.from(zipSync(Object.fromEntries(entries))));

  const run = await measure(world, [[evaluate('{ total, line }', { expect: { value: [20.5, 36] } })]]);
  expect(run.failures).toEqual([undefined]);
  expect(run.files.get('gamé.love/main.lua')).toMatchObject({ ...asMarked(LUA), uncalled: ['never'] });
  expect(['one', 'twin', 'two'].map((name) => run.files.get(`gamé.love/levels/${name}.lua`).hit)).toEqual([
    [1],
    [],
    [1],
  ]);
  expect(named(run)).toEqual(['crowded.lua', 'worker.lua']);

  const page = /href="([^"]*img[^"]*)"/.exec(world.read('report/index.html'))[1];
  const shown = readFileSync(new URL(page, pathToFileURL(join(world.home, 'report/'))), 'utf8');
  expect([shown.includes('&lt;img&gt;'), shown.includes('<img>')]).toEqual([true, false]);
});

const PYTHON = `"""The rules."""
from __future__ import annotations
import enum, functools  # RUNS

class Colour(enum.Enum):  # RUNS
    """Its members."""
    RED = 1  # RUNS

    def never(self): return 1  # RUNS

@functools.cache
def score(kind):  # RUNS
    """Its points."""
    global asked
    try:  # RUNS
        asked = 1 / kind  # RUNS
        return "é"  # NEVER
    except ZeroDivisionError:
        for _ in []:  # RUNS
            pass  # NEVER
        else:
            if kind: return 1  # RUNS
            elif kind == 0:  # RUNS
                return (2 +  # RUNS
                        3)`;

test.skipIf(!hasPygame)(
  'counts the statements of Python, also in a folder that a launcher adds',
  async () => {
    const world = pygameWorld({
      'main.py': `import sys, pygame
sys.path += ["../code", "../" + "extra"]
import rules, other
pygame.display.set_mode((64, 64))
while not pygame.event.get(pygame.QUIT): pygame.display.flip()`,
      '../code/rules.py': asOnWindows(PYTHON),
      '../extra/other.py': 'a = 1',
      'fast.py': 'from numba import njit',
      'venv/lib/library.py': 'a = 1',
    });
    const code = '[rules.score(0), rules.__doc__, rules.score.__doc__, len(rules.Colour)]';
    const run = await measure(world, [
      [evaluate(code, { expect: { value: [5, 'The rules.', 'Its points.', 1] } })],
    ]);
    expect(run.failures).toEqual([undefined]);
    expect([...run.files.keys()].sort()).toEqual(['code/rules.py', `${FOLDER}/main.py`]);
    expect(run.files.get('code/rules.py')).toMatchObject({ ...asMarked(PYTHON), uncalled: ['Colour.never'] });
    expect(named(run)).toEqual(['fast.py', 'other.py']);
  },
);

const TYPESCRIPT = `import { double } from './plain.js';
import './vendor/other.js';
interface Shape {
  sides: number;
}
export const shape: Shape = { sides: 3 } // RUNS
class Counter {
  count = 0;
  add(by: number): void {
    outer: for (const each of [by, 0]) // RUNS
      if (each > 9) // RUNS
        continue outer // NEVER
      else
        this.count += double(each) // RUNS
  }
  never() {
    return 'é'; // NEVER
  }
}
const counter = new Counter(); // RUNS
const make = () => // RUNS
  ({ sides: shape.sides }); // RUNS
switch (make().sides) { // RUNS
  case 3:
    counter.add(2); // RUNS
    break; // RUNS
  default:
    counter.never(); // NEVER
}
function fail(): void {
  if (shape.sides > 0) shape.sides++; if (shape.sides > 0) // RUNS
    throw new Error('FAULT'); // RUNS
  shape.sides = 0; // NEVER
}
Object.assign(window, { counter, fail }); // RUNS`;

const PLAIN = `export function double(value) {
  if (value < 0) // RUNS
    return 0; // NEVER
  return 2 * value; // RUNS
}`;

const pageWith = (script: string) => `<!doctype html><meta charset="utf-8">
<!-- <script>commented()</script> -->
<script type="text/template">not code</script>
<script>
  let lives = 3; // RUNS
  if (lives < 0) // RUNS
    lives = 0; // NEVER
</script>
<script type="module">
  window.inline = 1; // RUNS
</script>
<script type="module" src="${script}"></script>`;

test.skipIf(!hasChrome).each(['Vite', 'a bundle'])(
  "counts the author's own lines in a browser, under %s",
  async (how) => {
    const serve = how === 'Vite' ? 'vite --host 127.0.0.1 --port ${port}' : undefined;
    const world = createWorld({
      g: { target: CHROME, bridge: { type: 'web', project: '../game', serve, headless: true, frozen: true } },
    });
    const page = pageWith(serve ? 'src/main.ts' : 'dist/main.js');
    world.write('game/index.html', page);
    world.write('game/src/plain.js', PLAIN);
    world.write('game/src/vendor/other.js', 'window.other = 1;');
    world.write('game/vite.config.js', 'export default { cacheDir: ".cache/node_modules" };');
    const main = world.write('game/src/main.ts', asOnWindows(TYPESCRIPT));
    symlinkSync(join(ROOT, 'node_modules'), join(world.home, 'game/node_modules'), 'junction');
    // On one line, so that only the column leads to the author's line.
    const outdir = join(world.home, 'game/dist');
    if (!serve)
      buildSync({ entryPoints: [main], outdir, bundle: true, sourcemap: true, minifyWhitespace: true });

    const run = await measure(world, [
      [
        evaluate('[counter.count, lives, inline]', { expect: { value: [4, 3, 1] } }),
        evaluate('void setTimeout(fail)'),
        { tool: 'time/step', arguments: { frames: 2 } },
      ],
    ]);
    expect(run.failures).toEqual([expect.stringMatching(/FAULT.*src\/main.ts:32\b/s)]);
    expect(Object.fromEntries(run.files)).toEqual({
      'game/index.html': expect.objectContaining(asMarked(page)),
      'game/src/main.ts': { ...asMarked(TYPESCRIPT), called: ['add', 'make', 'fail'], uncalled: ['never'] },
      'game/src/plain.js': expect.objectContaining(asMarked(PLAIN)),
    });
    expect(named(run)).toBeUndefined();
  },
);
