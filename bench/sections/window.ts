import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import type { DisplayAddress } from '../../src/os/display/address.ts';
import { withXvfb } from '../../src/os/display/xvfb.ts';
import { findWindows } from '../../src/os/window/find.ts';
import { interleave, timed } from '../support/samples.ts';
import { type Command, fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { type Json, Server } from '../support/server.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';

const OPENTTD: Command = ['/usr/games/openttd', '-v', 'sdl', '-s', 'null', '-m', 'null', '-r', '1280x720'];
const gameId = 'openttd';

/** Runs a command to its end, and gives its output. */
async function run(sandbox: Sandbox, command: Command, env: object = {}): Promise<string> {
  const child = sandbox.spawn(command, env);
  const [[code], output, errors] = await Promise.all([
    once(child, 'exit'),
    text(child.stdout),
    text(child.stderr),
  ]);
  assert.equal(code, 0, output + errors);
  return output;
}

async function start(sandbox: Sandbox, server: Server, display: DisplayAddress): Promise<Row> {
  async function bare(): Promise<number> {
    const began = performance.now();
    const child = sandbox.spawn(OPENTTD, display);
    const owner = { pids: [child.pid as number], folder: sandbox.home };
    const signal = AbortSignal.timeout(60_000);
    while ((await findWindows(owner, signal)).length === 0) await setTimeout(5, undefined, { signal });
    const ms = performance.now() - began;
    child.kill('SIGKILL');
    await once(child, 'exit');
    return ms;
  }

  async function ours(): Promise<number> {
    const { value, ms } = await server.tool('games_start', { gameId });
    await server.tool('games_kill', { gameId });
    assert.equal(value.code, 'started_connected');
    return ms;
  }

  const [floor, started] = await interleave({ rounds: 7 }, [bare, ours]);
  return {
    cells: {
      What: "A start with no mod, against the time until OpenTTD's window appears",
      Floor: showMs(floor.ms),
      Ours: showMs(started.ms),
      Ratio: showRatio(started.ratio),
      Target: '≤ 1.5×',
    },
    holds: started.ratio <= 1.5,
  };
}

async function capture(sandbox: Sandbox, server: Server, display: DisplayAddress): Promise<Row> {
  async function ours(): Promise<{ ms: number; bytes: number }> {
    const call = { name: 'games_call_tool', arguments: { gameId, tool: 'window/capture' } };
    const { result, ms } = await server.request('tools/call', call);
    assert.deepEqual([result.structuredContent.width, result.structuredContent.height], [1280, 720]);
    return { ms, bytes: result.content.find(({ type }: Json) => type === 'image').data.length };
  }

  await server.tool('games_start', { gameId });
  // A black loading screen would be too easy for both.
  for (const until = Date.now() + 60_000; (await ours()).bytes < 200_000; await setTimeout(200))
    assert(Date.now() < until);
  const [{ id }] = (await server.tool('games_call_tool', { gameId, tool: 'window/list' })).value.windows;

  const [floor, captured] = await interleave({ rounds: 15 }, [
    () => timed(() => run(sandbox, ['import', '-silent', '-window', String(id), 'floor.png'], display)),
    async () => (await ours()).ms,
  ]);
  return {
    cells: {
      What: "A capture of OpenTTD at 1280×720, against ImageMagick's import",
      Floor: showMs(floor.ms),
      Ours: showMs(captured.ms),
      Ratio: `${showRatio(1 / captured.ratio)} as fast`,
      Target: '≥ 3× as fast',
    },
    holds: 1 / captured.ratio >= 3,
  };
}

async function init(sandbox: Sandbox): Promise<Row> {
  const godot = process.env.GODOT || execFileSync(fromRoot('.ci/install-godot'), { encoding: 'utf8' }).trim();
  const clone = (name: string): string => {
    const folder = join(sandbox.home, name);
    cpSync(fromRoot('examples/godot'), folder, {
      recursive: true,
      filter: (path) => basename(path) !== '.godot',
    });
    return folder;
  };
  const [bare, project] = [clone('bare'), clone('project')];

  const floor = await timed(() => run(sandbox, [godot, '--headless', '--path', bare, '--import']));
  const ms = await timed(async () => {
    const command: Command = [...GABS, 'init', project, '--json', '--configDir', sandbox.configDir];
    assert(
      JSON.parse(await run(sandbox, command, { GODOT: godot, DISPLAY: '', WAYLAND_DISPLAY: '' })).screenshot,
    );
  });
  return {
    cells: {
      What: "gabs init on a fresh clone of examples/godot, against Godot's import alone",
      Floor: showMs(floor),
      Ours: showMs(ms),
      Ratio: showRatio(ms / floor),
      Target: '< 60 s',
    },
    holds: ms < 60_000,
  };
}

export async function window(): Promise<Row[]> {
  const sandbox = new Sandbox();
  const rows: Row[] = [];
  await withXvfb('Xvfb', sandbox.home, async (display) => {
    const [target, ...args] = OPENTTD;
    sandbox.configure({ [gameId]: { target, args, env: display, bridge: { type: 'none' }, window: true } });
    const server = await new Server(sandbox, GABS).initialize();
    // OpenTTD ends when its display does.
    rows.push(await start(sandbox, server, display), await capture(sandbox, server, display));
    await server.tool('games_kill', { gameId });
  });
  return [...rows, await init(sandbox)];
}
