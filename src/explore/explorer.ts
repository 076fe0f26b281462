import { GabsError } from '../base/errors.ts';
import { projectDevices } from '../bridge/play/input/project-keys.ts';
import { hasAbility, runsInParallel } from '../config/bridge-types.ts';
import type { Game } from '../config/schema.ts';
import { Coverage } from '../coverage/coverage.ts';
import { SuiteRunner } from '../playtest/runner.ts';
import type { Stage } from './attempt.ts';
import { Findings } from './findings.ts';
import { Goal } from './goal.ts';
import type { Finding } from './investigation.ts';
import { Patience } from './patience.ts';
import { type Codes, Probes } from './probes.ts';
import { Random } from './random.ts';
import { assertExplorable } from './repertoire.ts';
import { Corpus } from './search/archive/corpus.ts';
import { Search } from './search/search.ts';
import type { Means, Strategy } from './strategy.ts';
import { Wanderer } from './wander.ts';

const SAVE_EVERY_MS = 60_000;

export interface Plan {
  seed: number;
  /** Exploring ends when either is used up, or at the goal. Shrinking counts towards neither. */
  steps: number;
  ms: number;
  globs: string[];
  codes: Codes;
  jobs: number;
  /** For the scenarios. */
  folder: string;
  corpusFolder?: string;
  keepsPictures: boolean;
  /** `doing` is absent while it plays. */
  onProgress(doing?: string): void;
  onFinding(finding: Finding): void;
}

/** Plays a game from a seed, in launch after launch. */
export class Explorer {
  steps = 0;
  launches = 0;
  /** Spent on playing, by the copy that played longest. */
  ms = 0;
  readonly means: Means;
  readonly goal: Goal | undefined;
  readonly stage: Stage;
  corpus: Corpus | undefined;
  search: Search | undefined;
  #strategy: Strategy;
  readonly #game: Game;
  readonly #findings: Findings;
  #isProving = false;
  #hasFailed = false;
  #savedAt = Date.now();

  constructor(
    { scenario, options }: Stage,
    private readonly plan: Plan,
  ) {
    const [patience, coverage] = [new Patience(), new Coverage()];
    this.#game = options.config.game(scenario.game);
    const hasFrames = hasAbility(this.#game, 'frames');
    this.stage = {
      scenario: { ...scenario, frozen: hasFrames || undefined },
      options: {
        ...options,
        sessionOptions: { ...options.sessionOptions, coverage, needsJournal: hasFrames },
      },
    };
    this.means = { globs: plan.globs, probes: new Probes(plan.codes), coverage, patience };
    this.goal = plan.codes.goal === undefined ? undefined : new Goal(plan.codes.goal, plan.folder, patience);
    this.#findings = new Findings(plan.folder, patience, plan.onFinding);
    this.#strategy = new Wanderer(this.means);
  }

  get findings(): Finding[] {
    return this.#findings.list;
  }

  get places(): number {
    return this.#strategy.places;
  }

  /** Throws if the game may not be explored so, or is running. Returns how many copies can run at once. */
  async prepare(): Promise<number> {
    const { plan, stage } = this;
    const game = this.#game;
    assertExplorable(game, plan.globs);
    const refuse = (flag: string, need: string): GabsError =>
      new GabsError('invalid_argument', `--${flag} needs ${need}, which "${game.id}" is not. Leave it out.`);
    const [code] = Object.keys(plan.codes);
    if (code && !hasAbility(game, 'errors')) throw refuse(code, "a game whose engine runs GABS's code");
    if (plan.corpusFolder && !stage.scenario.frozen)
      throw refuse('corpus', 'a game that replays frame by frame');

    const jobs = runsInParallel(game) ? plan.jobs : 1;
    const idle = {
      repeat: 1,
      retries: 0,
      reuse: false,
      keepImages: false,
      updateSnapshots: false,
      onProgress() {},
      onScenario() {},
    };
    await new SuiteRunner([stage.scenario], { ...stage.options, ...idle, jobs }).checkGames();

    if (stage.scenario.frozen) {
      this.corpus = plan.corpusFolder ? new Corpus(plan.corpusFolder, stage.scenario) : undefined;
      this.search = new Search(
        this.means,
        await projectDevices(game.bridge?.project),
        plan.keepsPictures,
        this.corpus,
      );
      this.#strategy = this.search;
    }
    return jobs;
  }

  /** Ends when the plan is used up. After a failure or an interruption, it throws once every copy has gone. */
  async run(jobs: number): Promise<void> {
    const work = (worker: number): Promise<void> =>
      this.#work(jobs > 1 ? worker : undefined).catch((error: unknown) => {
        this.#hasFailed = true;
        throw error;
      });
    const outcomes = await Promise.allSettled(Array.from({ length: jobs }, (_, worker) => work(worker)));
    this.#findings.dropSuspicions();
    await this.means.coverage.dispose();
    if (this.search) this.corpus?.save(this.search.knowledge);
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  async #work(worker: number | undefined): Promise<void> {
    const { plan } = this;
    const { scenario, options } = this.stage;
    const stage = {
      scenario,
      options: { ...options, sessionOptions: { ...options.sessionOptions, worker } },
    };
    const random = new Random(plan.seed, worker ?? 0);
    let began = Date.now();

    const hasMore = (): boolean => {
      this.ms = Math.max(this.ms, Date.now() - began);
      const isOver = this.#hasFailed || this.goal?.proof || this.#findings.isFull;
      return !isOver && this.steps < plan.steps && Date.now() - began < plan.ms;
    };
    const take = (moves: number): number => {
      const granted = hasMore() ? Math.min(moves, plan.steps - this.steps) : 0;
      this.steps += granted;
      plan.onProgress();
      return granted;
    };
    const offTheClock = async (doing: string, work: () => Promise<void>): Promise<void> => {
      const paused = Date.now();
      plan.onProgress(doing);
      await work();
      began += Date.now() - paused;
    };

    for (let round = 0; hasMore(); round++) {
      this.launches++;
      const { toGoal, ...sighting } = await this.#strategy.play({ stage, random, round, take });
      hasMore();
      for (const investigation of this.#findings.open(sighting))
        await offTheClock(`shrinking the latest ${investigation.symptom.kind}`, () =>
          this.#findings.settle(investigation),
        );

      if (this.means.patience.playing > sighting.launch.patienceSeconds)
        this.#strategy.experience.forgetHangs();

      if (toGoal && !this.#isProving && !this.goal?.proof) {
        this.#isProving = true;
        await offTheClock('shrinking the way to the goal', async () => this.goal?.prove(sighting, toGoal));
        this.#isProving = false;
      }
      if (this.search && Date.now() - this.#savedAt > SAVE_EVERY_MS) {
        this.corpus?.save(this.search.knowledge);
        this.#savedAt = Date.now();
      }
    }
  }
}
