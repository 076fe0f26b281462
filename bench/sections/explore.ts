import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { PLANTED } from '../games/planted/bugs.ts';
import { fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { type Row, showCount, showRatio } from '../support/table.ts';

const SEEDS = [1, 2, 3, 4, 5];
const MINUTES = 1;
const FOUND_SHARE = 0.9;
const LONGEST_RATIO = 2;

type Kind = keyof typeof PLANTED;

interface Exploration {
  steps: number;
  findings: { message: string; steps: number; reproduced: boolean }[];
  seconds: number;
}

async function explore(kind: Kind, seed: number, env: object): Promise<Exploration> {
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
    ...GABS,
    'explore',
    'planted',
    '--json',
    `--seed=${seed}`,
    `--minutes=${MINUTES}`,
    ...scope,
  ]);
  const [output] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  sandbox.close();

  const result = JSON.parse(output);
  if (!result.findings) throw new Error(result.message);
  return { ...result, seconds: (performance.now() - startedAt) / 1000 };
}

async function onEachSeed(kind: Kind, env: object): Promise<Exploration[]> {
  const runs: Exploration[] = [];
  for (const seed of SEEDS) runs.push(await explore(kind, seed, env));
  return runs;
}

export async function explorer(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const kind of Object.keys(PLANTED) as Kind[]) {
    const bugs = PLANTED[kind];
    const [runs, sound] = await Promise.all([onEachSeed(kind, {}), onEachSeed(kind, { SOUND: '1' })]);

    // The mod's scenario begins with one step of its own.
    const given = kind === 'mod' ? 1 : 0;
    const ratios = runs.flatMap(({ findings }) =>
      bugs.flatMap(({ says, shortest }) => {
        const finding = findings.find(({ message, reproduced }) => reproduced && says.test(message));
        return finding ? (finding.steps - given) / shortest : [];
      }),
    );
    const count = (list: Exploration[]): number =>
      list.reduce((sum, { findings }) => sum + findings.length, 0);
    const planted = bugs.length * SEEDS.length;
    const worst = Math.max(...ratios);
    rows.push({
      cells: {
        What: kind,
        Found: `${ratios.length} of ${planted}`,
        'Other findings': String(count(runs) - ratios.length),
        'Longest, to the shortest': showRatio(worst),
        'Slowest run, with shrinking': `${Math.round(Math.max(...runs.map(({ seconds }) => seconds)))} s`,
        'Sound: findings': String(count(sound)),
        'Sound: steps': showCount(sound.reduce((sum, { steps }) => sum + steps, 0)),
      },
      holds: ratios.length >= FOUND_SHARE * planted && worst <= LONGEST_RATIO && count(sound) === 0,
    });
  }
  return rows;
}
