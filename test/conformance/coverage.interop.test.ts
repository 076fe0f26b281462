import { readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluate, linesWith, measure } from '../support/coverage.ts';
import { ENGINES, has, register } from './engines.ts';

describe.each(ENGINES)('$type', (engine) => {
  test('counts lines over jobs, restarts and crashes, and plays as it does without', async () => {
    const { world, project } = register(engine, has(engine, 'frames') ? { headless: true } : {}, {
      display: undefined,
    });
    const source = readFileSync(join(project, engine.source), 'utf8');
    const [unused, broken] = ['unused', 'broken'].map((name) => name + extname(engine.source));
    writeFileSync(join(project, unused), source);
    writeFileSync(join(project, broken), 'a = "\n');

    const playing = has(engine, 'frames')
      ? [
          { tool: 'input/key', arguments: { key: 'ArrowRight', frames: 9 } },
          evaluate('probe.rolls'),
          evaluate('probe.log'),
        ]
      : [];
    const restarting = [
      ...playing,
      evaluate('probe.numbers(2)'),
      { tool: 'games_restart', arguments: { gameId: 'g' } },
    ];
    const failing = [
      evaluate('probe.sabotage()'),
      has(engine, 'frames')
        ? { tool: 'time/step', arguments: { frames: 2 } }
        : { wait: { log: 'never', timeout: 60 } },
    ];
    const run = await measure(world, [restarting, failing], '--jobs', '2');

    const [fault] = linesWith(source, 'FAULT');
    expect(run.scenarios.map(({ status }) => status)).toEqual(['passed', 'failed']);
    expect(JSON.stringify(run.scenarios[1].failure)).toContain(`${engine.source}:${fault}`);
    const { hit, called, uncalled } = run.files.get(`game/${engine.source}`);
    expect(hit).toContain(fault);
    expect(called).toContainEqual(expect.stringMatching(/numbers$/));
    expect(uncalled).toContainEqual(expect.stringMatching(/save$|anonymous/));
    expect(run.files.get(`game/${unused}`)).toMatchObject({ hit: [], missed: expect.arrayContaining(hit) });

    const count = (key: string) => [...run.files.values()].flatMap((file) => file[key]).length;
    expect(run.coverage).toEqual({
      lines: count('hit') + count('missed'),
      hit: count('hit'),
      unmeasured: [{ file: join(project, broken), reason: expect.any(String) }],
    });
    expect(world.read('report/index.html')).toContain(unused);

    if (playing.length === 0) return;
    world.write('plain.yaml', JSON.stringify({ game: 'g', steps: playing }));
    const results = ({ scenarios }) =>
      scenarios[0].steps.slice(0, playing.length).map(({ result }) => result);
    expect(results(run)[1].value).toHaveLength(5);
    expect(results(run)).toEqual(results((await world.cli('test', 'plain.yaml', '--json')).json));
  });
});
