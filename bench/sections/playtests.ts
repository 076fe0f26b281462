import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { interleave, type Trial } from '../support/samples.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import type { Json } from '../support/server.ts';
import { type Row, showMs, showRatio } from '../support/table.ts';

const LONG_STEPS = 200;
const JOBS = 4;
const WAIT_SECONDS = 3;

/** Writes `copies` of a scenario, and gives the trial that runs them all with `gabs test`. */
function suite(sandbox: Sandbox, steps: object[], copies = 1, jobs = 1): Trial {
  const folder = join(sandbox.home, `suite-${steps.length}-${copies}-${jobs}`);
  mkdirSync(folder);
  for (let n = 0; n < copies; n++)
    writeFileSync(
      join(folder, `${n}.yaml`),
      JSON.stringify({ name: `copy ${n}`, game: 'demo', steps }, null, 2),
    );

  return async () => {
    const startedAt = performance.now();
    const flags = ['--json', '--jobs', String(jobs), '--configDir', sandbox.configDir];
    const child = sandbox.spawn([...GABS, 'test', folder, ...flags]);
    const [[code], output, errors] = await Promise.all([
      once(child, 'exit'),
      text(child.stdout),
      text(child.stderr),
    ]);
    const ms = performance.now() - startedAt;

    assert.equal(code, 0, output.slice(0, 1000) + errors);
    const ran = JSON.parse(output).scenarios.flatMap((scenario: Json) => scenario.steps);
    assert.equal(ran.filter(({ status }: Json) => status === 'passed').length, copies * steps.length);
    return ms;
  };
}

async function longScenario(sandbox: Sandbox): Promise<Row> {
  const steps = Array.from({ length: LONG_STEPS }, (_, n) =>
    n % 2 === 0
      ? { tool: 'level/load', expect: 'walkers > `0`' }
      : { tool: 'time/step', arguments: { ticks: 1 }, expect: { tick: 1 } },
  );
  const [short, long] = await interleave({ rounds: 7 }, [
    suite(sandbox, steps.slice(0, 1)),
    suite(sandbox, steps),
  ]);
  const limit = 1.5 * short.ms + 300;
  return {
    cells: {
      What: `${LONG_STEPS} steps against one`,
      Floor: showMs(short.ms),
      Ours: showMs(long.ms),
      Ratio: showRatio(long.ratio),
      Target: `≤ 1.5× + 300 ms = ${showMs(limit)}`,
    },
    holds: long.ms <= limit,
  };
}

async function parallelJobs(sandbox: Sandbox): Promise<Row> {
  // The demo game's time stands still, so the way to wait on it is for an event that does not come.
  const steps = [
    { tool: 'time/step', expect: { tick: 1 } },
    { wait: { event: 'level/ended', timeout: WAIT_SECONDS }, error: 'wait_timed_out' },
  ];
  const [serial, parallel] = await interleave({ rounds: 1, warmUps: 0 }, [
    suite(sandbox, steps, JOBS, 1),
    suite(sandbox, steps, JOBS, JOBS),
  ]);
  return {
    cells: {
      What: `--jobs ${JOBS} against 1, ${JOBS} scenarios that wait ${WAIT_SECONDS} s`,
      Floor: showMs(serial.ms),
      Ours: showMs(parallel.ms),
      Ratio: `${showRatio(1 / parallel.ratio)} as fast`,
      Target: '≥ 3× as fast',
    },
    holds: 1 / parallel.ratio >= 3,
  };
}

export async function playtests(): Promise<Row[]> {
  const sandbox = new Sandbox().configure({
    demo: { args: [fromRoot('dist/demo-game.js')], parallel: true },
  });
  return [await longScenario(sandbox), await parallelJobs(sandbox)];
}
