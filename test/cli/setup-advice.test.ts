import { mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { expect, test } from 'vitest';
import { copyNode, createWorld, GABS, onPosix } from '../support/world.ts';

const GAMES = {
  mud: { launchMode: 'Attach', bridge: { type: 'mud', port: 4000, user: 'a', passwordEnv: 'MUD_PASSWORD' } },
  mod: { launchMode: 'Attach', bridge: { port: 4001, tokenEnv: 'MOD_TOKEN' } },
};

function setUp(world, args: string[], env = {}) {
  const unmoved = {
    CODEX_HOME: '',
    CLAUDE_CONFIG_DIR: '',
    GEMINI_CLI_HOME: '',
    XDG_CONFIG_HOME: '',
    APPDATA: '',
  };
  return world.gabs(['setup', ...args], { env: { ...unmoved, ...env } }).done;
}

test.each([
  ['codex', '"MUD_PASSWORD", "MOD_TOKEN"'],
  ['gemini', '"MUD_PASSWORD": "$MUD_PASSWORD"'],
  ['cursor', '"MOD_TOKEN": "${env:MOD_TOKEN}"'],
])("%s is told the names of the games' secrets, and never a value", async (client, text) => {
  const { stdout } = await setUp(createWorld(GAMES), [client, '--print'], { MUD_PASSWORD: 'hunter22' });
  expect(stdout).toContain(text);
  expect(stdout).not.toContain('hunter22');
});

test('a client that takes only values gets no secret, and the user is told', async () => {
  const { stdout, stderr } = await setUp(createWorld(GAMES), ['claude-desktop', '--print'], {
    MUD_PASSWORD: 'hunter22',
  });
  expect(stdout).not.toMatch(/MUD_PASSWORD|hunter22/);
  expect(stderr).toContain('cannot pass MUD_PASSWORD on');
});

test('--approve is mentioned until it is given, lasts, and is for Codex alone', async () => {
  const world = createWorld();
  const entry = () => parseToml(world.read('.codex/config.toml')).mcp_servers.gabs;

  expect((await setUp(world, ['codex'])).stdout).toContain('gabs setup codex --approve');
  expect(entry()).not.toHaveProperty('default_tools_approval_mode');

  await setUp(world, ['codex', '--approve']);
  expect((await setUp(world, ['codex'])).stdout).not.toContain('--approve');
  expect(entry().default_tools_approval_mode).toBe('approve');
  expect((await setUp(world, ['gemini', '--approve'])).code).toBe(2);
});

test.each([
  [
    'claude-code',
    '.claude.json',
    '{"projects": {"/my/game": {"mcpServers": {"gabs": {}}}, "/b": {}}}',
    'In /my/game',
  ],
  ['codex', '.codex/config.toml', '[mcp_servers.gabs]\nenabled = false\n', 'enabled = false'],
  ['gemini', '.gemini/settings.json', '\ufeff{"mcp": {"allowed": ["other"]}, /* mine */}', 'mcp.allowed'],
  ['gemini', '.gemini/settings.json', '{"mcp": {"excluded": ["gabs"]}}', 'mcp.excluded'],
])('%s: a setting that overrules the entry is named (%#)', async (client, path, content, words) => {
  const world = createWorld();
  expect((await setUp(world, [client])).stderr).not.toContain(words);

  world.write(path, content);
  expect(await setUp(world, [client])).toMatchObject({ code: 0, stderr: expect.stringContaining(words) });
  expect((await setUp(world, [client, '--json'])).json.warnings).toContainEqual(
    expect.stringContaining(words),
  );
});

test("Claude Code's early file is used where it exists, since no other is then read", async () => {
  const world = createWorld();
  const early = world.write('.claude/.config.json', '{}');
  expect((await setUp(world, ['claude-code', '--json'])).json.path).toBe(early);
});

test.skipIf(!onPosix)(
  'a Node whose real path holds its version is registered by its lasting link',
  async () => {
    const world = createWorld();
    const [real, passing, lasting] = ['Cellar/node/22.1.0/bin', 'multishells/812_1766/bin', 'bin'].map(
      (folder) => {
        const path = join(world.home, folder, 'node');
        mkdirSync(dirname(path), { recursive: true });
        return path;
      },
    );
    copyNode(join(world.home, 'Cellar/node/22.1.0'));
    for (const link of [passing, lasting]) symlinkSync(real, link);

    const under = async (...programs: string[]) => {
      const env = { PATH: programs.map(dirname).join(delimiter) };
      const { json } = await world.start(real, [GABS, 'setup', 'cursor', '--json'], { env }).done;
      return { ...json, command: JSON.parse(json.snippet).mcpServers.gabs.command };
    };
    expect(await under(passing, lasting)).toMatchObject({ command: lasting, warnings: [] });
    expect(await under(passing)).toMatchObject({
      command: real,
      warnings: [expect.stringContaining('upgrade')],
    });
  },
);
