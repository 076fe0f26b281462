import { type Command, fromRoot, GABS, Sandbox } from './sandbox.ts';
import { Server, type ToolReply } from './server.ts';

export const BENCH_GAME = fromRoot('bench/games/bench-game.mjs');
export const gameId = 'g';

export interface Size {
  tools?: number;
  units?: number;
  /** How many games are configured. One is played. */
  games?: number;
}

export function benchSandbox({ tools = 20, units = 200, games = 1 }: Size = {}): Sandbox {
  const ids = Array.from({ length: games }, (_, n) => (n === 0 ? gameId : `other${n}`));
  const game = { args: [BENCH_GAME, String(tools), String(units)] };
  return new Sandbox().configure(Object.fromEntries(ids.map((id) => [id, game])));
}

/** A server of its own with the benchmark's game. It uses only what Go GABS has too. */
export class Playing {
  private constructor(
    readonly server: Server,
    private readonly sandbox: Sandbox,
  ) {}

  static async idle(program: Command = GABS, size: Size = {}): Promise<Playing> {
    const sandbox = benchSandbox(size);
    return new Playing(await new Server(sandbox, program).initialize(), sandbox);
  }

  static async start(program: Command = GABS, size: Size = {}): Promise<Playing> {
    const playing = await Playing.idle(program, size);
    await playing.server.tool('games_start', { gameId });
    return playing;
  }

  call(tool: string, args: object = {}, shaping: object = {}): Promise<ToolReply> {
    return this.server.tool('games_call_tool', { gameId, tool, arguments: args, ...shaping });
  }

  async close(): Promise<void> {
    await this.server.close();
    this.sandbox.close();
  }
}
