import { cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { coverage } from './sections/coverage.ts';
import { engines } from './sections/engines.ts';
import { explorer } from './sections/explore.ts';
import { godot } from './sections/godot.ts';
import { love } from './sections/love.ts';
import { memory } from './sections/memory.ts';
import { play } from './sections/play.ts';
import { playtests } from './sections/playtests.ts';
import { pygame } from './sections/pygame.ts';
import { longReplay, replay } from './sections/replay.ts';
import { report } from './sections/report.ts';
import { scaling } from './sections/scaling.ts';
import { speed } from './sections/speed.ts';
import { tokens } from './sections/tokens.ts';
import { traces } from './sections/traces.ts';
import { web } from './sections/web.ts';
import { window } from './sections/window.ts';
import { windows } from './sections/windows.ts';
import { type Command, closeSandboxes } from './support/sandbox.ts';
import { printTable, type Row } from './support/table.ts';

const SECTIONS: Record<string, (peer?: Command) => Promise<Row[]>> = {
  speed,
  memory,
  scaling,
  tokens,
  playtests,
  traces,
  report,
  explorer,
  coverage,
  engines,
  godot,
  love,
  play,
  replay,
  'long-replay': longReplay,
  web,
  pygame,
  window,
  windows,
};

function usage(problem: string): never {
  console.error(
    `${problem}\nUsage: npm run bench -- [--peer <program>] [${Object.keys(SECTIONS).join('|')}]...`,
  );
  process.exit(2);
}

function readFlags(): { peer?: string; only: string[] } {
  try {
    const { values, positionals } = parseArgs({
      options: { peer: { type: 'string' }, only: { type: 'string', multiple: true } },
      allowPositionals: true,
    });
    return { peer: values.peer, only: [...positionals, ...(values.only ?? [])] };
  } catch (error) {
    return usage((error as Error).message);
  }
}

/** npm runs scripts in the package's folder, and servers run in a temporary one. */
function peerCommand(program: string): Command {
  const path = resolve(process.env.INIT_CWD ?? '.', program);
  if (/\.[cm]?js$/.test(program)) return [process.execPath, path];
  return [basename(program) === program ? program : path];
}

const { peer, only } = readFlags();
const chosen = (only.length > 0 ? only : Object.keys(SECTIONS)).map((name) => ({
  name,
  run: SECTIONS[name] ?? usage(`There is no section "${name}".`),
}));
console.log(
  `Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} × ${cpus()[0]?.model}`,
);

const missed: string[] = [];
for (const { name, run } of chosen) {
  const startedAt = Date.now();
  try {
    const rows = await run(peer ? peerCommand(peer) : undefined);
    printTable(`${name}, in ${Math.round((Date.now() - startedAt) / 1000)} s`, rows);
    missed.push(...rows.flatMap(({ cells, holds }) => (holds === false ? `${name}: ${cells.What}` : [])));
  } catch (error) {
    console.error(error);
    missed.push(`${name}: could not be measured`);
  }
  closeSandboxes();
}

console.log(missed.length > 0 ? `\nMissed:\n- ${missed.join('\n- ')}` : '\nEvery measured target holds.');
process.exitCode = missed.length > 0 ? 1 : 0;
