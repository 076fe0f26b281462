import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createWorld, type Json, mod } from '../support/world.ts';

const PROFILE = `# Fill this in
engine: Ferrymud
commands:
  movement: [north, south]
  examine: look <target>
setup_commands: [colour off]
world:
  starting_area: The quay
`;

async function prompting() {
  const world = createWorld({ g: mod() });
  const server = await world.server();
  const prompt = async (name: string, args: Json) =>
    ((await server.client.getPrompt({ name, arguments: { game: 'g', ...args } })).messages[0].content as Json)
      .text;
  return { world, ...server, prompt };
}

test('a personality file gives the role and names the report, and each prompt takes an engine profile', async () => {
  const { world, client, ok, prompt } = await prompting();
  const personality = world.write('hoarder.md', '\ufeff## Role\r\nPick up everything.\r\n');
  const engineProfile = `"${world.write('engine.yaml', `\ufeff${PROFILE.replaceAll('\n', '\r\n')}`)}"`;

  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual([
    'bug-finder',
    'feature-tester',
    'feel-tester',
    'playtest',
  ]);
  for (const { name } of prompts) {
    const text = await prompt(name, { engineProfile, ...(name === 'playtest' && { personality }) });
    for (const fact of ['look <target>', 'colour off', 'The quay']) expect(text).toContain(fact);
    expect(text).not.toContain('Fill this in');
    expect(text, 'a mod would refuse a seed').not.toContain('seed');
  }

  expect(await prompt('playtest', { personality, goals: '', engineProfile: '' })).toMatch(
    /as its hoarder\..*## Role\nPick up everything\./s,
  );
  await ok('games_start', { gameId: 'g' });
  const { path } = await ok('games_playtest', { action: 'report', detail: 'Done.' });
  expect(readFileSync(path, 'utf8')).toContain('hoarder');
});

test('a missing, empty or wrong file is refused by name', async () => {
  const { world, prompt } = await prompting();
  const targets = world.write('targets.yaml', 'local: {host: localhost, password: hunter22}');

  for (const [name, args, cause] of [
    ['playtest', {}, '"personality"'],
    ['bug-finder', { personality: 'x.md' }, 'This prompt takes "game",'],
    ['playtest', { personality: 'absent.md' }, 'absent.md'],
    ['playtest', { personality: world.write('empty.md', '\n') }, 'empty.md is empty'],
    ['playtest', { personality: world.write('wide.md', Buffer.from('## Role', 'utf16le')) }, 'not UTF-8'],
    ['playtest', { personality: targets }, 'targets.yaml is not a personality'],
    ['bug-finder', { engineProfile: targets }, 'targets.yaml is not an engine profile'],
  ] as const)
    await expect(prompt(name, args)).rejects.toMatchObject({
      code: -32602,
      message: expect.stringContaining(cause),
    });
});
