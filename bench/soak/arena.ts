import { mkdirSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type Command, fromRoot, GABS, Sandbox } from '../support/sandbox.ts';
import { Agent, type Answer, type Ending } from './agent.ts';
import { Checks, Tally } from './checks.ts';
import { Game, type Style } from './games.ts';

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

/** Three servers and four games that share one config folder. */
export class Arena {
  readonly sandbox = new Sandbox();
  readonly checks = new Checks();
  readonly codes = new Tally();
  readonly games = STYLES.map((style) => new Game(this.sandbox, style));
  readonly calls: Call[] = [];
  /** Never killed, so that a leak has time to show. */
  readonly survivor: Agent;
  readonly mortals: Agent[];
  /** Who last got each game. Any other server mostly meets its lease, and reaches no game. */
  readonly owners = new Map<Game, Agent>();
  #nonces = 0;

  constructor() {
    const entries = Object.fromEntries(this.games.map(({ id, entry }) => [id, entry]));
    this.sandbox.configure(entries, SETTINGS);
    for (const { folder } of this.games) mkdirSync(folder);
    this.survivor = this.#newAgent(PROBED_GABS);
    this.mortals = [this.#newAgent(GABS), this.#newAgent(GABS)];
  }

  get agents(): Agent[] {
    return [this.survivor, ...this.mortals];
  }

  ownerOf(game: Game): Agent {
    const owner = this.owners.get(game);
    return owner && !owner.isEnding ? owner : this.survivor;
  }

  async ask(
    agent: Agent,
    tool: string,
    game: Game,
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
    this.calls.push(call);
    return call;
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
