import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { CLIENT_NAMES, setupClient } from '../../src/cli/setup/setup.ts';

const command = 'C:\\Program Files\\nodejs\\node.exe';
const args = ['/opt/gäbs #1/gabs.js', 'server'];

let home: string;
beforeEach(() => {
  home = fs.mkdtempSync(join(tmpdir(), 'gabs-home-'));
});
afterEach(() => fs.rmSync(home, { recursive: true }));

const setup = (client: string, more = {}) =>
  setupClient({ client, print: false, command, args, env: {}, home, platform: 'linux', ...more });

const pathOf = async (client: string, more = {}) => (await setup(client, { ...more, print: true })).path;

async function given(client: string, content: string | Buffer) {
  const path = await pathOf(client);
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content);
  return path;
}

/** The file after setup, having checked that a second run changes nothing. */
async function after(client: string, content: string, more = {}) {
  const path = await given(client, content);
  await setup(client, more);
  const text = fs.readFileSync(path, 'utf8');

  expect((await setup(client, more)).changed).toBe(false);
  expect(fs.readFileSync(path, 'utf8')).toBe(text);
  return text;
}

function entryIn(client: string, text: string) {
  const errors = [];
  const body = text.replace(/^\ufeff/, '');
  const file = client === 'codex' ? parseToml(body) : parseJsonc(body, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  return file[{ codex: 'mcp_servers' }[client] ?? 'mcpServers'].gabs;
}

describe('where and what', () => {
  test.each(CLIENT_NAMES)('%s gets a new file that holds the snippet', async (client) => {
    const printed = await setup(client, { print: true });
    expect(fs.readdirSync(home)).toEqual([]);

    expect(await setup(client)).toEqual({ ...printed, changed: true });
    expect(fs.readFileSync(printed.path, 'utf8')).toBe(printed.snippet);
    expect(entryIn(client, printed.snippet)).toMatchObject({ command, args });
    expect((await setup(client)).changed).toBe(false);
  });

  test.each([
    ['Claude', 'linux', undefined, '.claude.json'],
    ['claude-code', 'linux', 'CLAUDE_CONFIG_DIR', 'moved/.claude.json'],
    ['Claude Desktop', 'darwin', undefined, 'Library/Application Support/Claude/claude_desktop_config.json'],
    ['claude_desktop', 'win32', 'APPDATA', 'moved/Claude/claude_desktop_config.json'],
    ['codex', 'win32', undefined, '.codex/config.toml'],
    ['CODEX', 'linux', 'CODEX_HOME', 'moved/config.toml'],
    ['cursor', 'darwin', undefined, '.cursor/mcp.json'],
    ['vs-code', 'linux', undefined, '.copilot/mcp-config.json'],
    ['vscode', 'linux', 'COPILOT_HOME', 'moved/mcp-config.json'],
    ['vscode', 'win32', undefined, '.copilot/mcp-config.json'],
    ['gemini-cli', 'linux', undefined, '.gemini/settings.json'],
    ['gemini', 'linux', 'GEMINI_CLI_HOME', 'moved/.gemini/settings.json'],
  ])('%s on %s with %s', async (client, platform, variable, path) => {
    const env = variable ? { [variable]: join(home, 'moved') } : {};
    expect(await pathOf(client, { platform, env })).toBe(join(home, path));
  });

  test('an MSIX install of Claude Desktop has its own folder', async () => {
    const installed = join(home, 'AppData/Local/Packages/Claude_abc123');
    fs.mkdirSync(installed, { recursive: true });
    expect(await pathOf('claude-desktop', { platform: 'win32' })).toBe(
      join(installed, 'LocalCache/Roaming/Claude/claude_desktop_config.json'),
    );
  });

  test.each([
    ['claude-code', { type: 'stdio' }],
    ['vscode', { type: 'stdio' }],
    ['claude-desktop', { env: { DISPLAY: ':1' } }],
    ['cursor', { env: { DISPLAY: '${env:DISPLAY}' } }],
    ['gemini', { env: { DISPLAY: '$DISPLAY' } }],
    ['codex', { env_vars: ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR'] }],
  ])('%s passes the display on in its own way', async (client, keys) => {
    const { snippet } = await setup(client, { env: { DISPLAY: ':1', API_KEY: 'x' } });
    expect(entryIn(client, snippet)).toEqual({ command, args, ...keys });
  });

  test('an unknown client gets candidates', async () => {
    await expect(setup('cursr')).rejects.toMatchObject({
      code: 'invalid_argument',
      details: { candidates: ['cursor'] },
    });
  });
});

describe('the rest of the file', () => {
  test.each([
    [
      'cursor',
      '\ufeff{\r\n\t// mine\r\n\t"mcpServers": {',
      '\r\n\t\t"a":{"command" :"x"}, // too\r\n\t},\r\n}',
    ],
    ['claude-code', '{', '"big":12345678901234567890,"list":[1,  2]}'],
    ['gemini', '{\n    "mcpServers": {', '}\n}\n'],
    ['vscode', '// nothing yet', ''],
    ['codex', '\ufeff# mine\r\nbig = 9007199254740993\r\n[mcp_servers.a]\r\ncommand = "x" # too', ''],
    ['codex', 'notes = """\n[mcp_servers.gabs]\ncommand = "x"\n"""\n[mcp_servers.gabs.env]\nA = "1"\n', ''],
  ])('%s: adding only inserts', async (client, head, tail) => {
    const text = await after(client, head + tail);

    expect([text.slice(0, head.length), text.slice(text.length - tail.length)]).toEqual([head, tail]);
    expect(entryIn(client, text.replace(/big = \d+/, ''))).toMatchObject({ command, args });
    if (head.includes('\r')) expect(text).not.toMatch(/[^\r]\n/);
  });

  test("new JSON follows the file's indentation", async () => {
    expect(await after('cursor', '{\n\t"mcpServers": {}\n}\n', { command: 'n', args: [] })).toBe(
      '{\n\t"mcpServers": {\n\t\t"gabs": {\n\t\t\t"command": "n",\n\t\t\t"args": []\n\t\t}\n\t}\n}\n',
    );
  });

  test("an existing JSON entry keeps the user's keys, flags and environment", async () => {
    const before = `{"mcpServers": {"gabs": {
      "command": "old", // why
      "args": ["server", "--configDir", "/games"], "trust":true,
      "env": {"DISPLAY": ":9", "MINE": "1"}}}}`;
    const text = await after('gemini', before, { env: { DISPLAY: ':1', XAUTHORITY: '/x' } });

    expect(text).toContain(`"command": ${JSON.stringify(command)}, // why\n`);
    expect(entryIn('gemini', text)).toEqual({
      command,
      args: [...args, '--configDir', '/games'],
      trust: true,
      env: { DISPLAY: ':9', MINE: '1', XAUTHORITY: '$XAUTHORITY' },
    });
  });

  test('an existing TOML table changes only in its values', async () => {
    const file = (program: string, list: string, added: string) =>
      `[ mcp_servers."gabs" ] # hi\n  command="${program}"  # why\nargs = ${list}\ntimeout = 9\n${added}\n# next\n[mcp_servers.b]\ncommand = "b"`;
    const variables = 'env_vars = [ "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR" ]\n';

    expect(await after('codex', file('old#', '[\n  "x", # gone\n]', ''), { command: 'n', args: ['s'] })).toBe(
      file('n', '[ "s" ]', variables),
    );
  });

  test.skipIf(process.platform === 'win32')('a link and a mode survive', async () => {
    const real = join(home, 'dotfile');
    fs.writeFileSync(real, '{}');
    fs.chmodSync(real, 0o640);
    fs.symlinkSync(real, await pathOf('claude-code'));
    await setup('claude-code');

    expect(entryIn('claude-code', fs.readFileSync(real, 'utf8')).command).toBe(command);
    expect(fs.statSync(real).mode & 0o777).toBe(0o640);
  });

  test.each([
    ['cursor', '{\n"a": 1\n"b": 2}', 3, 'comma expected'],
    ['cursor', '[]', 1, 'object'],
    ['cursor', '{\n"mcpServers": []}', 2, 'object'],
    ['cursor', '{"mcpServers": {},\n"mcpServers": {}}', 2, 'twice'],
    ['cursor', '{"mcpServers":\n{"gabs": {"url": "x"}}}', 2, 'URL'],
    ['cursor', Buffer.from('{\n"a": "é"}', 'latin1'), 2, 'UTF-8'],
    ['codex', 'a = 1\nb = = 2\n', 2, 'not valid TOML'],
    ['codex', '\n[mcp_servers]\ngabs = { command = "x" }\n', 2, 'inline'],
  ])(
    '%s: a file that cannot be edited is named and left alone (%#)',
    async (client, content, line, cause) => {
      const path = await given(client, content);
      const error = await setup(client).catch((reason) => reason);

      expect(error.code).toBe('config_invalid');
      expect(error.message).toContain(`${path}, line ${line}:`);
      expect(error.message).toContain(cause);
      expect(fs.readFileSync(path)).toEqual(Buffer.from(content));
    },
  );

  test('a folder in the way is a file error', async () => {
    fs.mkdirSync(await pathOf('claude-code'));
    await expect(setup('claude-code')).rejects.toMatchObject({ code: 'file_error' });
  });
});
