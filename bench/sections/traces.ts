import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { Trace } from '../../src/trace/trace.ts';
import { TRACE_LIMITS } from '../../src/trace/trace-folders.ts';
import { TRACE_FORMAT } from '../../src/trace/trace-format.ts';
import { CHROMIUM } from '../chromium.ts';
import { DirectGame } from '../support/direct.ts';
import { BENCH_GAME, gameId } from '../support/playing.ts';
import { interleave, median, repeat, type Trial } from '../support/samples.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { Server } from '../support/server.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';
import { echo } from '../support/workloads.ts';

const CALLS_PER_ROUND = 100;
const ROUNDS = { rounds: 30, warmUps: 10 };

type Caller = Parameters<typeof echo>[0];

const calling =
  (game: Caller): Trial =>
  async () =>
    median(await repeat(CALLS_PER_ROUND, async () => (await echo(game)).ms));

function row(
  what: string,
  floorIs: string,
  floorMs: number,
  ours: { ms: number; ratio: number },
  target: number,
): Row {
  const figures = { Floor: showMs(floorMs), Ours: showMs(ours.ms), Ratio: showRatio(ours.ratio) };
  return {
    cells: { What: what, 'The floor is': floorIs, ...figures, Target: `≤ ${target}×` },
    holds: ours.ratio <= target,
  };
}

async function throughServer(trace: boolean): Promise<Caller> {
  const sandbox = new Sandbox().configure({ [gameId]: { args: [BENCH_GAME] } }, { trace });
  const server = await new Server(sandbox, GABS).initialize();
  await server.tool('games_start', { gameId });
  assert.equal(existsSync(join(sandbox.configDir, gameId, '.traces')), trace);
  return { call: (tool, args) => server.tool('games_call_tool', { gameId, tool, arguments: args }) };
}

async function tracing(direct: DirectGame): Promise<Row[]> {
  const [off, on] = [calling(await throughServer(false)), calling(await throughServer(true))];
  const [untraced, traced] = await interleave(ROUNDS, [off, on]);
  const [socket, whole] = await interleave(ROUNDS, [calling(direct), on]);
  return [
    row('A traced call', 'the same with "trace": false', untraced.ms, traced, 1.15),
    row('A traced call', 'a direct socket', socket.ms, whole, 8),
  ];
}

async function library(direct: DirectGame): Promise<Row> {
  const { launch }: typeof import('../../src/library/index.ts') = await import(
    pathToFileURL(fromRoot('dist/library.js')).href
  );
  const sandbox = new Sandbox();
  sandbox.configure({ [gameId]: { args: [BENCH_GAME], env: { SANDBOX: sandbox.home } } });
  const game = await launch(gameId, { configDir: sandbox.configDir });
  const caller: Caller = {
    async call(tool, args) {
      const start = performance.now();
      const value = await game.call(tool, args);
      return { value, ms: performance.now() - start };
    },
  };
  try {
    const [socket, ours] = await interleave(ROUNDS, [calling(direct), calling(caller)]);
    return row('A call through the library', 'a direct socket', socket.ms, ours, 6);
  } finally {
    await game.stop();
  }
}

/** From the command's start until the page shows the last call's result. */
function opening(browser: Browser, calls: number): Trial {
  const sandbox = new Sandbox();
  const header = { format: TRACE_FORMAT, gabs: '', gameId, launchId: 'bench', at: Date.now() };
  const trace = new Trace({ root: sandbox.home, header, limits: TRACE_LIMITS, running: () => [] });
  for (let n = 1; n <= calls; n++) {
    const step = { tool: 'unit/move', arguments: { id: n % 200, x: n % 64, y: n % 48 } };
    trace.add({
      type: 'call',
      at: header.at + n * 20,
      ms: 2,
      caller: 'bench',
      ...step,
      step,
      result: { move: n },
    });
  }
  trace.close();

  return async () => {
    const page = await browser.newPage();
    const start = performance.now();
    const viewer = sandbox.spawn([...GABS, 'view', trace.folder as string, '--no-open']);
    await page.goto(String((await once(viewer.stdout, 'data'))[0]).trim());
    await page.getByLabel('Result').getByText(String(calls), { exact: true }).waitFor();
    const ms = performance.now() - start;
    viewer.kill();
    await page.close();
    return ms;
  };
}

async function viewer(): Promise<Row[]> {
  if (!CHROMIUM) return [{ cells: { What: 'The viewer: not measured, since Chromium is not installed' } }];
  const browser = await chromium.launch({ executablePath: CHROMIUM });
  try {
    const [small, large] = await interleave({ rounds: 5 }, [
      opening(browser, 10_000),
      opening(browser, 100_000),
    ]);
    return [
      {
        cells: { What: 'The viewer opens 10,000 calls', Ours: showMs(small.ms), Target: '< 2 s' },
        holds: small.ms < 2000,
      },
      row('The viewer opens 100,000 calls', '10,000 calls', small.ms, large, 12),
    ];
  } finally {
    await browser.close();
  }
}

export async function traces(): Promise<Row[]> {
  const direct = await DirectGame.start(new Sandbox());
  return [...(await tracing(direct)), await library(direct), ...(await viewer())];
}
