import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { oldBuildFor, oldProgram } from '../explore/old-build.ts';
import { isChosen, type Scale, showScale, type Which } from '../explore/scale.ts';
import { PLANTED } from '../games/planted/bugs.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { type Row, showCount, showRatio } from '../support/table.ts';

const SECONDS = 60;
const FOUND_SHARE = 0.9;
const LONGEST_RATIO = 2;

type Kind = keyof typeof PLANTED;

interface Trial {
  kind: Kind;
  which: Which;
  seeds: number[];
  seconds: number;
}

interface Exploration {
  steps: number;
  findings: { message: string; steps: number; reproduced: boolean }[];
  seconds: number;
}

async function explore({ kind, which, seconds }: Trial, seed: number, env: object): Promise<Exploration> {
  const program = which === 'old' ? oldProgram(oldBuildFor(kind)) : GABS;
  const sandbox = new Sandbox();
  const planted = fromRoot('bench/games/planted');
  const project = join(sandbox.home, kind);
  // Godot's import writes into the project.
  if (kind !== 'mod') cpSync(join(planted, kind), project, { recursive: true });
  const target = process.env[kind.toUpperCase()] || kind;
  const game =
    kind === 'mod'
      ? { args: [join(planted, 'mod.mjs')] }
      : { target, bridge: { type: kind, project, headless: true } };
  sandbox.configure({ planted: { ...game, env } });

  const scope = kind === 'mod' ? ['--from', join(planted, 'mod.yaml'), '--tools', '*'] : [];
  const startedAt = performance.now();
  const child = sandbox.spawn([
    ...program,
    'explore',
    'planted',
    '--json',
    `--seed=${seed}`,
    `--minutes=${seconds / 60}`,
    ...scope,
  ]);
  const [output] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  sandbox.close();

  const result = JSON.parse(output);
  if (!result.findings) throw new Error(result.message);
  return { ...result, seconds: (performance.now() - startedAt) / 1000 };
}

async function onEachSeed(trial: Trial, env: object): Promise<Exploration[]> {
  const runs: Exploration[] = [];
  for (const seed of trial.seeds) runs.push(await explore(trial, seed, env));
  return runs;
}

async function rowOf(trial: Trial): Promise<Row> {
  const { kind, which, seeds, seconds } = trial;
  const bugs = PLANTED[kind];
  const [runs, sound] = await Promise.all([onEachSeed(trial, {}), onEachSeed(trial, { SOUND: '1' })]);

  // The mod's scenario begins with one step of its own.
  const given = kind === 'mod' ? 1 : 0;
  const ratios = runs.flatMap(({ findings }) =>
    bugs.flatMap(({ says, shortest }) => {
      const finding = findings.find(({ message, reproduced }) => reproduced && says.test(message));
      return finding ? (finding.steps - given) / shortest : [];
    }),
  );
  const count = (list: Exploration[]): number => list.reduce((sum, { findings }) => sum + findings.length, 0);
  const planted = bugs.length * seeds.length;
  const worst = Math.max(...ratios);
  return {
    cells: {
      What: kind,
      Explorer: which === 'old' ? oldBuildFor(kind).commit : which,
      Found: `${ratios.length} of ${planted}`,
      'Other findings': String(count(runs) - ratios.length),
      'Longest, to the shortest': ratios.length > 0 ? showRatio(worst) : undefined,
      'Slowest run, with shrinking': `${Math.round(Math.max(...runs.map((run) => run.seconds)))} s`,
      'Sound: findings': String(count(sound)),
      'Sound: steps': showCount(sound.reduce((sum, { steps }) => sum + steps, 0)),
      Scale: showScale(seeds, seconds, 'of play'),
    },
    holds:
      which === 'new'
        ? ratios.length >= FOUND_SHARE * planted && worst <= LONGEST_RATIO && count(sound) === 0
        : undefined,
  };
}

/** Shallow bugs: whether they are found, how short their scenarios are, and that a sound game gives no finding. */
export async function plantedBugs(scale: Scale): Promise<Row[]> {
  const { seeds, seconds = SECONDS, explorers = ['new'] } = scale;
  const rows: Row[] = [];
  for (const kind of (Object.keys(PLANTED) as Kind[]).filter((name) => isChosen(name, scale)))
    for (const which of explorers) rows.push(await rowOf({ kind, which, seeds, seconds }));
  return rows;
}
