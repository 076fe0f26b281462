import { once } from 'node:events';
import { cpSync, mkdtempSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Command, GABS, Sandbox } from '../support/sandbox.ts';
import { FamilyMeter } from './family-meter.ts';
import { type Game, TARGETS } from './games.ts';
import { oldBuildFor, oldProgram } from './old-build.ts';
import { type OldLaunch, readLaunches } from './old-moves.ts';
import { sum, type Which } from './scale.ts';

const GAME_ID = 'game';
const SAMPLE_MS = 100;
/** An explorer that mostly waits is stopped all the same. Its row then shows that it used less CPU than it might. */
const WALL_TO_CPU = 20;

export interface Finding {
  kind: string;
  file: string;
  reproduced: boolean;
}

export interface Coverage {
  lines: number;
  hit: number;
}

export interface Run {
  cpuSeconds: number;
  steps: number;
  frames: number;
  /** Without replays. */
  newFrames: number;
  findings: Finding[];
  coverage?: Coverage;
  goal?: { reached: boolean; file?: string };
  /** Empty for the new explorer. */
  oldLaunches: OldLaunch[];
}

interface Watch {
  flags?: string[];
  /** The run ends as soon as it has written a scenario with such a name. */
  endsAt?: RegExp;
  onSample?(pid: number, cpuSeconds: number): void;
}

/** One explorer with one game, in a home of their own. */
export class Contender {
  readonly name: string;
  readonly #program: Command;
  readonly #sandbox = new Sandbox();
  readonly #project: string;

  private constructor(
    readonly which: Which,
    readonly game: Game,
  ) {
    const old = oldBuildFor(game.engine);
    this.name = which === 'old' ? old.commit : 'new';
    this.#program = which === 'old' ? oldProgram(old) : GABS;
    this.#project = game.project;
    // Godot's import writes into the project. The scenarios stay behind, since they give the way.
    if (statSync(game.project).isDirectory()) {
      this.#project = join(this.#sandbox.home, 'project');
      cpSync(game.project, this.#project, { recursive: true, filter: (path) => !path.endsWith('.yaml') });
    }
  }

  /** The game has been launched once before `use`, so that no run pays for its import. */
  static async with<T>(which: Which, game: Game, use: (contender: Contender) => Promise<T>): Promise<T> {
    const contender = new Contender(which, game);
    try {
      if (!(await contender.passes(contender.writeScenario({}))))
        throw new Error(`${game.name} does not start under the ${which} GABS.`);
      return await use(contender);
    } finally {
      contender.#sandbox.close();
    }
  }

  /** One job, which is interrupted as by Ctrl-C once it and its children have used that much CPU, shrinking included. */
  async explore(
    seed: number,
    cpuSeconds: number,
    { flags = [], endsAt, onSample }: Watch = {},
  ): Promise<Run> {
    const out = this.#newFolder();
    const moves = join(this.#newFolder(), 'moves.jsonl');
    const minutes = (cpuSeconds * WALL_TO_CPU) / 60;
    const args = ['explore', GAME_ID, '--json', `--seed=${seed}`, `--minutes=${minutes}`, `--out=${out}`];
    this.#configure({});
    const child = this.#sandbox.spawn([...this.#program, ...args, ...flags], { BENCH_MOVES: moves });
    const pid = child.pid as number;
    const meter = new FamilyMeter(pid);
    const sampler = setInterval(() => {
      const used = meter.read();
      if (child.killed || child.exitCode !== null) return;
      if (used >= cpuSeconds || (endsAt && readdirSync(out).some((name) => endsAt.test(name))))
        child.kill('SIGINT');
      else onSample?.(pid, used);
    }, SAMPLE_MS);
    const [output, errors] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    clearInterval(sampler);

    const result = JSON.parse(output || '{}');
    if (!result.findings || result.code) throw new Error(`${this.game.name}: ${result.message ?? errors}`);
    const oldLaunches = readLaunches(moves);
    const framesOf = (launches: OldLaunch[]): number => sum(launches.map(({ frames }) => frames));
    const counted = this.which === 'old' && {
      frames: framesOf(oldLaunches),
      newFrames: framesOf(oldLaunches.filter(({ isReplay }) => !isReplay)),
    };
    return { ...result, ...counted, cpuSeconds: meter.read(), oldLaunches };
  }

  /** Whether this explorer's own `gabs test` passes the scenario. Throws if it cannot be run. */
  async passes(file: string, env: object = {}): Promise<boolean> {
    return (await this.#test(this.#program, [file], env)).hasPassed;
  }

  /**
   * The lines that an old explorer ran, by a replay of its moves and seeds under today's `gabs test --coverage`.
   * Today's bridges put a frame between some inputs where the release's did not, so a replay is close but not exact.
   */
  async coverageOf(launches: OldLaunch[]): Promise<Coverage> {
    const folder = this.#newFolder();
    for (const [index, { seed, steps }] of launches.entries())
      this.writeScenario({ seed, steps, failOnErrors: false }, join(folder, `${index}.yaml`));
    const { output } = await this.#test(GABS, [folder, '--coverage', this.#newFolder()], {});
    const { coverage } = JSON.parse(output);
    if (!coverage?.hit)
      throw new Error(`No lines of ${this.game.name} were counted. ${output.slice(0, 500)}`);
    return coverage;
  }

  /** Unless `keys` say otherwise, it steps one frame. */
  writeScenario(keys: object, file = join(this.#newFolder(), 'scenario.yaml')): string {
    const steps = [{ tool: 'time/step', arguments: { frames: 1 } }];
    writeFileSync(file, JSON.stringify({ game: GAME_ID, seed: 1, frozen: true, steps, ...keys }));
    return file;
  }

  async #test(
    program: Command,
    args: string[],
    env: object,
  ): Promise<{ hasPassed: boolean; output: string }> {
    this.#configure(env);
    const child = this.#sandbox.spawn([...program, 'test', ...args, '--json']);
    const [output, errors, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    if (code !== 0 && code !== 1) throw new Error(`gabs test ended with ${code}. ${output}${errors}`);
    return { hasPassed: code === 0, output };
  }

  #configure(env: object): void {
    const { engine } = this.game;
    const bridge = { type: engine, project: this.#project, headless: true };
    this.#sandbox.configure({ [GAME_ID]: { target: TARGETS[engine], bridge, env } });
  }

  #newFolder(): string {
    return mkdtempSync(join(this.#sandbox.home, 'run-'));
  }
}
