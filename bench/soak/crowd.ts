import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { fromRoot, GABS, type Sandbox } from '../support/sandbox.ts';
import type { Json } from '../support/server.ts';
import { Caller } from './caller.ts';
import type { Checks } from './checks.ts';
import type { Game } from './games.ts';
import type { Random } from './random.ts';

// Loaded by path, since the tests' helpers are not type-checked as strictly as this file.
const { applyDelta }: { applyDelta(before: Json, delta: Json): Json } = await import(
  pathToFileURL(fromRoot('test/support/apply-delta.ts')).href
);

const READERS = 3;
const TURNS_A_ROUND = 2;

/** A caller, and all that it knows from the replies that it read. */
interface Reader {
  caller: Caller;
  world?: Json;
  /** The turns announced to it since its last audit. */
  heard: number[];
}

/** Units come, change and go at different paces, so a delta from the wrong turn leaves a trace. */
function worldAt(turn: number): object {
  const ids = [0, 1, 2, 3].map((offset) => Math.floor(turn / 3) + offset);
  return {
    turn,
    units: ids.map((id) => ({ id, health: Math.floor(turn / (1 + (id % 4))) % 3 })),
    flags: { [`flag${turn % 5}`]: true },
  };
}

/** Several callers on one HTTP server. They watch one game, which no other server touches. */
export class Crowd {
  /** Rounds must not overlap, since each ends with the world at rest. */
  isInRound = false;
  readonly #server: ChildProcessWithoutNullStreams;
  readonly #url: Promise<string>;
  readonly #readers: Reader[] = [];
  readonly #look: object;
  readonly #listen: object;
  #player: Caller | undefined;
  #turn = 0;
  #stderr = '';

  constructor(
    sandbox: Sandbox,
    readonly game: Game,
    private readonly checks: Checks,
  ) {
    this.#look = { gameId: game.id, tool: 'soak/look', delta: true };
    this.#listen = { gameId: game.id };
    const flags = ['--addr', '127.0.0.1:0', '--configDir', sandbox.configDir];
    this.#server = sandbox.spawn([...GABS, 'server', 'http', ...flags]);
    this.#url = new Promise((resolve, reject) => {
      this.#server.on('exit', () => reject(new Error(`The HTTP server ended. ${this.#stderr}`)));
      this.#server.stderr.on('data', (chunk: Buffer) => {
        this.#stderr = (this.#stderr + chunk).slice(-2000);
        const url = this.#stderr.match(/http:\/\/127\.0\.0\.1:\d+\/mcp/)?.[0];
        if (url) resolve(url);
      });
    });
  }

  /** The world moves while every reader reads and cancels. Then each must know exactly what happened. */
  async round(random: Random, upset?: 'newcomer' | 'restart'): Promise<void> {
    let problem = '';
    this.isInRound = true;
    try {
      const player = await this.#gather(upset);
      const turns = Array.from({ length: TURNS_A_ROUND }, () => ++this.#turn);
      const play = async (): Promise<void> => {
        for (const turn of turns)
          await player.ask('games_call_tool', {
            gameId: this.game.id,
            tool: 'soak/turn',
            arguments: worldAt(turn),
          });
      };
      const outcomes = await Promise.allSettled([
        play(),
        ...this.#readers.map((reader) => this.#readAndCancel(reader, random)),
      ]);
      for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
      await Promise.all(this.#readers.map((reader) => this.#audit(reader, turns)));
    } catch (error) {
      problem = `${error} ${(error as Error).cause ?? ''}`;
      // What they missed in a broken round says nothing of the next.
      this.#readers.length = 0;
    }
    this.isInRound = false;
    this.checks.expect('Every caller is served', problem === '', problem);
  }

  async end(): Promise<void> {
    const server = this.#server;
    const wasAlive = server.kill('SIGTERM');
    if (wasAlive) await once(server, 'exit');
    const problem = `the HTTP server ended (${server.exitCode ?? server.signalCode})\n${this.#stderr}`;
    this.checks.expect('No server crashed or answered twice', wasAlive && server.exitCode === 0, problem);
  }

  async #gather(upset?: 'newcomer' | 'restart'): Promise<Caller> {
    const url = await this.#url;
    const gameId = this.game.id;
    if (!this.#player) {
      this.#player = await new Caller(url).open();
      await this.#player.ask('games_start', { gameId });
    }
    if (upset === 'restart') await this.#player.ask('games_restart', { gameId });
    if (upset === 'newcomer') await this.#readers.shift()?.caller.close();

    while (this.#readers.length < READERS) {
      const reader: Reader = { caller: await new Caller(url).open(), heard: [] };
      await this.#hear(reader);
      this.#readers.push({ ...reader, heard: [] });
    }
    return this.#player;
  }

  async #readAndCancel(reader: Reader, random: Random): Promise<void> {
    const cancelled = random.below(2);
    for (const step of [0, 1]) {
      const looks = random.below(2) === 0;
      if (step !== cancelled) await (looks ? this.#see(reader) : this.#hear(reader));
      else if (looks) await reader.caller.abandon('games_call_tool', this.#look, random.below(15));
      else await reader.caller.abandon('games_events', this.#listen, random.below(15));
    }
  }

  async #see(reader: Reader): Promise<void> {
    const { _gabs, ...delta } = await reader.caller.ask('games_call_tool', this.#look);
    reader.world = applyDelta(reader.world, delta);
  }

  async #hear({ caller, heard }: Reader): Promise<void> {
    for (let more = true; more; ) {
      const page = await caller.ask('games_events', { ...this.#listen, limit: 1000 });
      for (const { channel, payload } of page.events) if (channel === 'world/tick') heard.push(payload.turn);
      more = page.more === true;
    }
  }

  async #audit(reader: Reader, turns: number[]): Promise<void> {
    await Promise.all([this.#see(reader), this.#hear(reader)]);
    const [truth, heard] = [worldAt(this.#turn), reader.heard.splice(0)];
    this.checks.expect(
      'Each caller rebuilds the world from its deltas',
      isDeepStrictEqual(reader.world, truth),
      `${JSON.stringify(reader.world)} for ${JSON.stringify(truth)}`,
    );
    this.checks.expect(
      'Each caller reads every event once',
      isDeepStrictEqual(heard, turns),
      `[${heard}] for [${turns}]`,
    );
  }
}
