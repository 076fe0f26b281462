import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GabsError } from '../base/errors.ts';
import type { JsonObject } from '../base/json.ts';
import { toJson } from '../base/json.ts';
import { DEMO_SCRIPT, GABS_SCRIPT } from '../base/package-files.ts';
import { callsOf, stopOrKill } from '../calls/lifecycle-client.ts';
import { addGame } from '../config/edit.ts';
import { ConfigStore } from '../config/store.ts';
import { connectClient, type McpClient } from '../mcp/client.ts';
import { Sessions } from '../session/sessions.ts';
import { createAgent } from '../tools/registry.ts';
import type { Cli } from './cli.ts';

const gameId = 'demo';

async function play(cli: Cli, client: McpClient): Promise<void> {
  const steps: JsonObject[] = [];
  const say = (...lines: string[]): void => void (cli.flags.json || cli.print(...lines));

  async function step(
    title: string,
    tool: string,
    args: JsonObject,
    show: (value: JsonObject) => string = JSON.stringify,
  ): Promise<JsonObject> {
    say('', `${steps.length + 1}. ${title}`, `   > ${tool} ${toJson(args)}`);
    const { value, isError } = await client.call(tool, args, cli.signal);
    if (isError)
      throw new GabsError('expectation_failed', `The demo's call of ${tool} failed: ${toJson(value)}`);

    steps.push({ title, tool, arguments: args, result: value });
    say(show(value).replace(/^/gm, '   '));
    return value;
  }

  const map = { uri: `gab://${gameId}/map` };
  const progress = { select: '{outcome: outcome, saved: saved, dead: dead, builders: skills.builder}' };
  say(
    `Connected to "gabs server" over MCP, as an AI client would. It offers ${await client.toolCount()} tools.`,
  );

  await step(
    'Launch the game',
    'games_start',
    { gameId },
    ({ code, pid, toolCount }) => `${code}: pid ${pid}, ${toolCount} tools`,
  );
  await step('Discover its tools', 'games_tool_names', { brief: true }, ({ tools }) =>
    (tools as JsonObject[]).map(({ name, summary }) => `${String(name).padEnd(20)} ${summary}`).join('\n'),
  );
  await step('Load a level', 'demo_level_load', { level: 'brook' }, ({ name, hint }) => `${name}: ${hint}`);
  await step('Look at it', 'games_read', map, ({ text }) => String(text).trimEnd());
  await step('Read only the state that matters', 'games_state', progress);
  await step(
    'Act and verify in one turn',
    'games_batch',
    {
      steps: [
        { tool: 'skill/apply', arguments: { skill: 'builder', walker: 0 }, expect: { applied: true } },
        { tool: 'time/step', arguments: { ticks: 100 }, select: 'outcome' },
        { wait: { event: 'level/ended' }, select: 'value.saved' },
      ],
    },
    ({ results }) => toJson(results),
  );
  await step('Ask what changed', 'games_state', { ...progress, delta: true });
  const { outcome, saved } = await step('Check the outcome', 'games_state', {
    components: ['outcome', 'saved'],
  });
  const end = (title: string, tool: string): Promise<JsonObject> =>
    step(title, tool, { gameId }, ({ code }) => String(code));
  // Where Windows's own calls cannot be loaded, a console game can only be killed.
  await end('Stop the game', 'games_stop').catch(() => end('That failed, so kill it', 'games_kill'));

  if (outcome !== 'won')
    throw new GabsError('expectation_failed', `The level should have been won, but is ${outcome}.`);
  cli.succeed({ outcome, saved, steps }, () => [
    '',
    `Level won: ${saved} walkers saved.`,
    'To let your own agent play: gabs games add demo --demo, then gabs setup <client>.',
  ]);
}

export async function playDemo(cli: Cli): Promise<void> {
  const config = new ConfigStore(mkdtempSync(join(tmpdir(), 'gabs-demo-')));
  let client: McpClient | undefined;

  try {
    await addGame(config.path, gameId, { target: process.execPath, args: [DEMO_SCRIPT] }, cli.signal);
    client = await connectClient(process.execPath, [
      GABS_SCRIPT,
      'server',
      '--configDir',
      config.dir,
      '--log-level',
      'warn',
    ]);
    await play(cli, client);
  } finally {
    // Ctrl-C ends the server too, but games outlive their server by design.
    await client?.close();
    const agent = createAgent(new Sessions(config, cli.sessionOptions), { name: 'demo' });
    await stopOrKill(gameId, callsOf(agent, gameId)).catch(() => {});
    await rm(config.dir, { recursive: true, force: true, maxRetries: 5 });
  }
}
