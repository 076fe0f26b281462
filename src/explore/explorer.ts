import { projectKeys } from '../bridge/play/input/project-keys.ts';
import { hasAbility, runsInParallel } from '../config/bridge-types.ts';
import { SuiteRunner } from '../playtest/runner.ts';
import { playMoves, type Stage } from './attempt.ts';
import { Experience } from './experience.ts';
import { Findings } from './findings.ts';
import { type Finding, PATIENCE_SECONDS } from './investigation.ts';
import { Random, SEEDS } from './random.ts';
import { assertExplorable } from './repertoire.ts';
import { type Footprints, wander } from './wander.ts';

/** Short launches come first, since what they find is quick to shrink. */
const LENGTHS = [25, 50, 100, 200, 50, 400];

export interface Plan {
  seed: number;
  /** Exploring ends when either is used up. Shrinking counts towards neither. */
  steps: number;
  ms: number;
  globs: string[];
  jobs: number;
  folder: string;
  onProgress(text: string): void;
  onFinding(finding: Finding): void;
}

/** Plays a game at random from a seed, in launch after launch. */
export class Explorer {
  steps = 0;
  readonly #findings: Findings;
  readonly #experience = new Experience();
  #launches = 0;

  constructor(
    private readonly stage: Stage,
    private readonly plan: Plan,
  ) {
    this.#findings = new Findings(plan.folder, plan.onFinding);
  }

  get findings(): Finding[] {
    return this.#findings.list;
  }

  /** Throws if the game may not be explored, or is running. Returns how many copies can run at once. */
  async check(): Promise<number> {
    const { scenario, options } = this.stage;
    const game = options.config.game(scenario.game);
    assertExplorable(game, this.plan.globs);

    const jobs = runsInParallel(game) ? this.plan.jobs : 1;
    const idle = {
      repeat: 1,
      retries: 0,
      reuse: false,
      keepImages: false,
      updateSnapshots: false,
      onProgress() {},
      onScenario() {},
    };
    await new SuiteRunner([scenario], { ...options, ...idle, jobs }).checkGames();
    return jobs;
  }

  /** Ends when the plan is used up. After a failure or an interruption, it throws once every copy has gone. */
  async run(jobs: number): Promise<void> {
    const { config } = this.stage.options;
    const game = config.game(this.stage.scenario.game);
    const keys = hasAbility(game, 'frames') ? await projectKeys(game.bridge?.project) : [];
    const outcomes = await Promise.allSettled(
      Array.from({ length: jobs }, (_, worker) =>
        this.#work(jobs > 1 ? worker : undefined, hasAbility(game, 'frames'), keys),
      ),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  async #work(worker: number | undefined, steppable: boolean, keys: string[]): Promise<void> {
    const { plan } = this;
    const { scenario, options } = this.stage;
    const stage = {
      scenario: { ...scenario, frozen: steppable || undefined },
      options: { ...options, sessionOptions: { ...options.sessionOptions, worker } },
    };
    const random = new Random(plan.seed, worker ?? 0);
    let endsAt = Date.now() + plan.ms;
    const hasMore = (): boolean => this.steps < plan.steps && Date.now() < endsAt && !this.#findings.isFull;

    for (let round = 0; hasMore(); round++) {
      this.#launches++;
      const seed = steppable ? (scenario.seed ?? random.below(SEEDS)) : undefined;
      const footprints: Footprints = new Map();
      const mayGoOn = (made: number): boolean => {
        if (made >= (LENGTHS[round % LENGTHS.length] as number) || !hasMore()) return false;
        this.steps++;
        this.#report('exploring');
        return true;
      };
      const walk = { random, experience: this.#experience, globs: plan.globs, keys, mayGoOn };
      const played = await playMoves(
        stage,
        { seed, patienceSeconds: PATIENCE_SECONDS.playing },
        wander(walk, footprints),
      );

      const last = played.moves.at(-1);
      const effect = played.symptoms.at(-1)?.kind === 'hang' ? 'hung' : 'ended';
      if (last && played.wasCutShort)
        this.#experience.learn(last, footprints.get(last.id)?.from ?? '', effect);
      for (const investigation of this.#findings.open({ stage, seed, played, footprints })) {
        const began = Date.now();
        this.#report(`shrinking the latest ${investigation.symptom.kind}`);
        await this.#findings.settle(investigation);
        endsAt += Date.now() - began;
      }
    }
  }

  #report(doing: string): void {
    this.plan.onProgress(
      `${this.steps} steps in ${this.#launches} launches, ${this.findings.length} found: ${doing}`,
    );
  }
}
