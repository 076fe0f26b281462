import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { connectRaw, type Json } from './raw-client.ts';
import { createWorld, ROOT } from './world.ts';

const installed = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'gabs-ci/godot/godot');
export const GODOT = process.env.GODOT || installed;

/** In CI a missing engine fails the tests. */
export const hasGodot = existsSync(GODOT) || Boolean(process.env.CI);

/** For Godot alone, since it brings its own Mesa. Each world would otherwise compile the same shaders anew. */
export const SHADER_CACHE = { MESA_SHADER_CACHE_DIR: join(ROOT, 'node_modules/.cache/godot-shaders') };

type Files = Record<string, string | Buffer>;

export const sceneWith = (script: string, type = 'Node2D', name = 'Main') =>
  `[gd_scene format=3]\n[ext_resource type="Script" path="res://${script}" id="1"]\n[node name="${name}" type="${type}"]\nscript = ExtResource("1")\n`;

/** A project whose main scene is one node with this script. It counts as imported. */
export function project(script = '', settings = '', files: Files = {}): Files {
  const source = script.startsWith('extends') ? script : `extends Node2D\n${script}`;
  return {
    'project.godot': `config_version=5
[application]
config/name="Test: Gamé"
run/main_scene="res://main.tscn"
[display]
window/size/viewport_width=320
window/size/viewport_height=180
[rendering]
renderer/rendering_method="gl_compatibility"
${settings}`,
    'main.tscn': sceneWith('main.gd', /^extends (\w+)/.exec(source)?.[1]),
    'main.gd': `${source}\n`,
    '.godot/global_script_class_cache.cfg': 'list=[]\n',
    ...files,
  };
}

export const WINDOWED = { headless: false };

/** The game `g`, not yet started: headless and frozen, unless `bridge` says otherwise. */
export async function registerGodot(files: Files, bridge: Json = {}, entry: object = {}) {
  const world = createWorld();
  const write = (path: string, content: string | Buffer) => world.write(`my gamé/${path}`, content);
  for (const [path, content] of Object.entries(files)) write(path, content);
  world.configure({
    g: {
      target: GODOT,
      bridge: { type: 'godot', project: '../my gamé', headless: true, frozen: true, ...bridge },
      ...(bridge.headless === false && { display: 'virtual', env: SHADER_CACHE }),
      ...entry,
    },
  });
  const server = await world.server();

  const call = (tool: string, args: object = {}) =>
    server.ok('games_call_tool', { tool, arguments: args, maxBytes: 0, timeout: 60 });
  return {
    ...server,
    world,
    write,
    call,
    folder: join(world.home, 'my gamé'),
    refused: (tool: string, args: object = {}) => server.fails('games_call_tool', { tool, arguments: args }),
    value: async (code: string) => (await call('script/eval', { code })).value,
    step: (frames: number, until?: string) => call('time/step', { frames, until }),
    async start(tool = 'games_start', more: object = {}) {
      const input = { gameId: 'g', timeout: 120, ...more };
      const { structuredContent: started } = await server.raw(tool, input, { timeout: 170_000 });
      expect(started, JSON.stringify(started)).toMatchObject({ gabpConnected: true });
      return started;
    },
    async picture() {
      const { content } = await server.raw('games_call_tool', { tool: 'screen/capture' });
      const image = content.find((block: Json) => block.type === 'image');
      expect(image, content[0].text).toBeDefined();
      return Buffer.from(image.data, 'base64');
    },
    /** A second client of the bridge, which has said nothing yet. */
    async dial() {
      const { port, token } = world.claim().endpoint;
      const client = await connectRaw(port);
      return { ...client, hello: (given: string = token) => client.hello(given) };
    },
  };
}

export async function playGodot(...args: Parameters<typeof registerGodot>) {
  const game = await registerGodot(...args);
  return { ...game, started: await game.start() };
}
