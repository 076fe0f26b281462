import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect } from 'vitest';
import { type Ability, hasAbility } from '../../src/config/bridge-types.ts';
import { connectRaw, type Json } from '../support/raw-client.ts';
import { createWorld, ROOT } from '../support/world.ts';
import type { Facts } from './facts/facts.ts';
import { godot } from './facts/godot.ts';
import { love } from './facts/love.ts';
import { luanti } from './facts/luanti.ts';
import { pygame } from './facts/pygame.ts';
import { web } from './facts/web.ts';

export type Engine = Facts;

export const ENGINES = [godot, love, luanti, pygame, web].filter(({ isInstalled }) => isInstalled);

/** A running game may remove a file at any moment. */
function contentOf(path: string) {
  try {
    return readFileSync(path);
  } catch (error) {
    if (error.code !== 'ENOENT') throw error;
    return '';
  }
}

export const has = ({ type }: Engine, ability: Ability) => hasAbility({ bridge: { type } }, ability);

/** That engine's conformance game as `g`: seeded and frozen, unless `bridge` says otherwise. */
export function register(engine: Engine, bridge: Json = {}, entry: object = {}) {
  const { type, target } = engine;
  const exact = has(engine, 'frames') && { frozen: true, seed: 1 };
  const world = createWorld();
  const project = join(world.home, 'game');
  cpSync(join(ROOT, 'test/conformance/games', type), project, { recursive: true });
  world.configure({
    g: {
      target,
      ...(has(engine, 'window') && { display: 'virtual' }),
      env: engine.env,
      bridge: { type, project: join(project, engine.main ?? ''), ...engine.bridge, ...exact, ...bridge },
      ...entry,
    },
  });
  return { world, project };
}

export async function play(engine: Engine, bridge: Json = {}, entry: object = {}) {
  const { world, project } = register(engine, bridge, entry);
  const server = await world.server();
  const started = await server.raw('games_start', { gameId: 'g', timeout: 120 }, { timeout: 170_000 });
  expect(started.structuredContent, started.content[0].text).toMatchObject({ gabpConnected: true });

  const call = async (tool: string, args: object = {}) => {
    const { _gabs, ...result } = await server.ok('games_call_tool', { tool, arguments: args, maxBytes: 0 });
    return result;
  };
  const value = async (code: string) => (await call('script/eval', { code })).value;
  const step = (frames: number, until?: string) => call('time/step', { frames, until });

  /** What the game has noted since this was last asked, with frames counted from `since`. */
  async function notes(since = 0): Promise<string[]> {
    const log = Object.values<string>(await value('probe.log'));
    await value('probe.clear()');
    return log.map((note) => note.replace(/^\d+/, (frame) => String(Number(frame) - since)));
  }

  return {
    ...server,
    world,
    project,
    call,
    value,
    step,
    notes,
    started: started.structuredContent,
    /** The texts of the buttons that the game saw pressed since the notes were last asked for. */
    pressed: async () => (await notes()).flatMap((note) => /pressed (.*)/.exec(note)?.[1] ?? []),
    async image(tool: string, args: object) {
      const { content } = await server.raw('games_call_tool', { tool, arguments: args });
      return Buffer.from(content.find(({ type }) => type === 'image').data, 'base64');
    },
    refused: (tool: string, args: object = {}) => server.fails('games_call_tool', { tool, arguments: args }),
    /** Those under the home folder, relative to it. */
    filesHolding: (text: string) =>
      globSync('**', { cwd: world.home, dot: true, followSymbolicLinks: false }).filter((path) =>
        contentOf(join(world.home, path)).includes(text),
      ),
    async show(page: string) {
      await value(`probe.show("${page}")`);
      await step(3);
    },
    /** A second client of the bridge, which has said nothing yet. */
    async dial() {
      const { port, token } = world.claim().endpoint;
      const client = await connectRaw(port);
      return { ...client, hello: (given: string = token) => client.hello(given) };
    },
  };
}

export type Game = Awaited<ReturnType<typeof play>>;
