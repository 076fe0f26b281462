import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { createWorld, ROOT } from '../support/world.ts';

const textOf = (path: string) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
const SKILL = textOf(join(ROOT, 'skills/gabs-playtest/SKILL.md'));
const SHARED = '.agents/skills/gabs-playtest/SKILL.md';

const MOVERS = ['CODEX_HOME', 'CLAUDE_CONFIG_DIR', 'COPILOT_HOME', 'GEMINI_CLI_HOME', 'XDG_CONFIG_HOME'];
const UNMOVED = Object.fromEntries([...MOVERS, 'APPDATA', 'LOCALAPPDATA'].map((name) => [name, '']));
const setUp = (world, args: string[], env = {}) =>
  world.gabs(['setup', ...args], { env: { ...UNMOVED, ...env } }).done;

test('the skill is in the Agent Skills format, and short', () => {
  const { name, description, ...others } = parseYaml(SKILL.split(/^---$/m)[1]);
  expect([SKILL.indexOf('---\n'), name, others]).toEqual([0, 'gabs-playtest', {}]);
  expect(description).toMatch(/^[^<>]{1,1024}$/);
  expect(Buffer.byteLength(SKILL)).toBeLessThan(4000);
});

test.each([
  ['claude-code', '', '.claude/skills/gabs-playtest/SKILL.md'],
  ['claude-code', 'CLAUDE_CONFIG_DIR', 'moved/skills/gabs-playtest/SKILL.md'],
  ['codex', 'CODEX_HOME', SHARED],
  ['cursor', '', SHARED],
  ['vscode', '', SHARED],
  ['gemini', 'GEMINI_CLI_HOME', `moved/${SHARED}`],
])('%s gets the skill, and the user is told where (%s)', async (client, variable, path) => {
  const world = createWorld();
  const { stdout } = await setUp(world, [client], variable ? { [variable]: join(world.home, 'moved') } : {});
  expect(world.read(path).startsWith(SKILL)).toBe(true);
  expect(stdout).toContain(join(world.home, path));
});

test('--print writes nothing, and a client with no folder of skills is told where the skill is', async () => {
  const world = createWorld();
  const printed = await setUp(world, ['cursor', '--print']);
  expect(JSON.parse(printed.stdout)).toHaveProperty('mcpServers');
  expect(printed.stderr).toContain(join(world.home, SHARED));
  expect(readdirSync(world.home)).toEqual(['.gabs']);

  const { skill } = (await setUp(world, ['claude-desktop', '--json'])).json;
  expect([skill.state, textOf(skill.path)]).toEqual(['manual', SKILL]);
});

test("an earlier version's skill is updated, however it was saved, and an edited one is kept", async () => {
  const world = createWorld();
  const earlier = textOf(join(ROOT, 'test/compat/samples/gabs-2.2/installed-skill.txt'));
  const after = async (text: string) => {
    world.write(SHARED, text);
    const { skill, warnings } = (await setUp(world, ['cursor', '--json'])).json;
    const isWarned = warnings.includes(skill.message);
    return { state: skill.state, isWarned, text: world.read(SHARED) };
  };

  const updated = await after(`\ufeff${earlier.replaceAll('\n', '\r\n')}`);
  expect(updated).toEqual({ state: 'updated', isWarned: false, text: expect.stringContaining(SKILL) });
  expect(await after(updated.text)).toEqual({ ...updated, state: 'current' });
  for (const text of [earlier.replace('frozen', 'paused'), `${updated.text}Mine.\n`, 'Mine.\n'])
    expect(await after(text)).toEqual({ state: 'edited', isWarned: true, text });
});

test('a skill that cannot be written costs only a warning', async () => {
  const world = createWorld();
  world.write('.agents', 'a file');
  expect(await setUp(world, ['cursor'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('The skill was not installed'),
  });
  expect(existsSync(join(world.home, '.cursor/mcp.json'))).toBe(true);
});
