import { mkdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Command, fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { Agent, type Answer, type Ending } from './agent.ts';
import { Checks, Tally } from './checks.ts';
import { Crowd } from './crowd.ts';
import { Engine, makeEngines } from './engines.ts';
import { Game, type Style, type Target } from './games.ts';

const STYLES: Style[] = [
  { id: 'plain', bootMs: 0, saveMs: 0 },
  { id: 'named', bootMs: 100, saveMs: 100, named: true },
  { id: 'wrapped', bootMs: 0, saveMs: 20, named: true, wrapped: true },
  // It outlasts the grace period.
  { id: 'stubborn', bootMs: 0, saveMs: 1500 },
];

const SETTINGS = {
  timeouts: { session: { ownerLeaseSeconds: 1 } },
  // Away from the ports that other programs are handed, and that other copies of GABS choose.
  portRanges: { customRanges: [{ min: 20_000, max: 29_999 }] },
};

const PROBE = pathToFileURL(fromRoot('bench/soak/heap-probe.mjs')).href;
const PROBED_GABS: Command = [process.execPath, '--expose-gc', '--import', PROBE, ...GABS.slice(1)];

export interface Call extends Answer {
  nonce: string;
}

/** The servers and games, which share one config folder. */
export class Arena {
  readonly sandbox = new Sandbox();
  readonly checks = new Checks();
  readonly codes = new Tally();
  readonly games = STYLES.map((style) => new Game(this.sandbox, style));
  readonly engines: Engine[];
  readonly crowd: Crowd;
  readonly calls: Call[] = [];
  /** Never killed, so that a leak has time to show. */
  readonly survivor: Agent;
  readonly mortals: Agent[];
  /** Who last got each game. Any other server mostly meets its lease, and reaches no game. */
  readonly owners = new Map<Target, Agent>();
  /** Each has other arguments, and so leaves a delta baseline. */
  survivorsResults = 0;
  #nonces = 0;

  /** With the path of Godot, there are engines and a window too. */
  constructor(godot?: string) {
    this.engines = godot ? makeEngines(this.sandbox, godot) : [];
    const watched = new Game(this.sandbox, { id: 'watched', bootMs: 0, saveMs: 0 });
    const entries = Object.fromEntries([...this.targets, watched].map(({ id, entry }) => [id, entry]));
    this.sandbox.configure(entries, SETTINGS);
    for (const { folder } of this.targets) mkdirSync(folder);
    this.crowd = new Crowd(this.sandbox, watched, this.checks);
    this.survivor = this.#newAgent(PROBED_GABS);
    this.mortals = [this.#newAgent(GABS), this.#newAgent(GABS)];
  }

  /** The games that the stdio servers contend for. */
  get targets(): Target[] {
    return [...this.games, ...this.engines];
  }

  get agents(): Agent[] {
    return [this.survivor, ...this.mortals];
  }

  ownerOf(game: Target): Agent {
    const owner = this.owners.get(game);
    return owner && !owner.isEnding ? owner : this.survivor;
  }

  async ask(
    agent: Agent,
    tool: string,
    game: Target,
    args: object = {},
    cancelAfterMs?: number,
  ): Promise<Answer> {
    const answer = await agent.ask(tool, { gameId: game.id, ...args }, cancelAfterMs);
    if (answer.code === 'started_connected' || answer.value?.connected === true) this.owners.set(game, agent);
    return answer;
  }

  /** A call to the game under a nonce, which the game writes down each time that it runs. */
  async call(agent: Agent, game: Game, args: object = {}, cancelAfterMs?: number): Promise<Call> {
    const nonce = `n${++this.#nonces}`;
    const request = { tool: 'soak/act', arguments: { nonce, ...args }, timeout: 1 };
    const call = { nonce, ...(await this.ask(agent, 'games_call_tool', game, request, cancelAfterMs)) };
    if (call.code === 'ok') this.owners.set(game, agent);
    if (call.code === 'ok' && agent === this.survivor) this.survivorsResults++;
    this.calls.push(call);
    return call;
  }

  /** An ordinary call, whatever the kind of game. */
  play(agent: Agent, game: Target, ms = 0, cancelAfterMs?: number): Promise<Answer> {
    return game instanceof Engine
      ? this.ask(agent, 'games_call_tool', game, game.move, cancelAfterMs)
      : this.call(agent, game as Game, { ms }, cancelAfterMs);
  }

  /** Returns false if another fault is already ending it. */
  async replace(agent: Agent, how: Ending): Promise<boolean> {
    if (agent.isEnding) return false;
    await agent.end(how);
    this.mortals[this.mortals.indexOf(agent)] = this.#newAgent(GABS);
    return true;
  }

  #newAgent(program: Command): Agent {
    return new Agent(this.sandbox, program, this.checks, this.codes);
  }
}
