import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import type { createWorld, Json } from '../support/world.ts';
import { inPackage } from './installed.ts';

type World = ReturnType<typeof createWorld>;

const PORT = 8000;
const MODEL_URL = `http://127.0.0.1:${PORT}`;
const KEY = 'made-up-key';

/** What the model reads of one tool result. */
export interface Seen {
  text: string;
  /** As base64. */
  images: string[];
}

interface RealClient {
  /** The arguments of `gabs setup`. */
  setup: string[];
  /** Points the client at the mock, in the files that setup has written. */
  prepare?(world: World): void;
  command: string[];
  env: Record<string, string>;
  /** The tool results in a request to the model. */
  results(request: Json): Seen[];
}

const blocksOf = (content: Json): Json[] => (typeof content === 'string' ? [{ text: content }] : content);
const textOf = (blocks: Json[]) => blocks.map(({ text }) => text ?? '').join('');

export const CLIENTS: Record<string, RealClient> = {
  'Claude Code': {
    setup: ['claude-code'],
    command: [
      inPackage(`@anthropic-ai/claude-code-linux-${process.arch}/claude`),
      '-p',
      'Play.',
      '--allowedTools',
      'mcp__gabs',
    ],
    env: {
      ANTHROPIC_BASE_URL: MODEL_URL,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    results: ({ messages }) =>
      messages
        .flatMap(({ content }) => blocksOf(content))
        .filter(({ type }) => type === 'tool_result')
        .map(({ content }) => ({
          text: textOf(blocksOf(content)),
          images: blocksOf(content).flatMap(({ source }) => source?.data ?? []),
        })),
  },

  Codex: {
    setup: ['codex', '--approve'],
    prepare(world) {
      // Without "required", the first request to the model does not wait for the server.
      const entry = `${world.read('.codex/config.toml')}required = true\nstartup_timeout_sec = 120\n`;
      const provider = `name = "mock"\nbase_url = "${MODEL_URL}/v1"\nenv_key = "MOCK_KEY"\nwire_api = "responses"\n`;
      world.write(
        '.codex/config.toml',
        `model_provider = "mock"\n${entry}[model_providers.mock]\n${provider}`,
      );
    },
    command: [
      process.execPath,
      inPackage('@openai/codex/bin/codex.js'),
      'exec',
      '--skip-git-repo-check',
      '-m',
      'gpt-5.5',
      'Play.',
    ],
    env: { MOCK_KEY: KEY },
    results: ({ input }) =>
      input
        .filter(({ type }) => type === 'function_call_output')
        .map(({ output }) => ({
          text: textOf(blocksOf(output)),
          images: blocksOf(output).flatMap(({ image_url }) => image_url?.split(',')[1] ?? []),
        })),
  },

  'Gemini CLI': {
    setup: ['gemini'],
    prepare(world) {
      const settings = JSON.parse(world.read('.gemini/settings.json'));
      const security = { auth: { selectedType: 'gemini-api-key' } };
      world.write('.gemini/settings.json', JSON.stringify({ ...settings, security }));
    },
    command: [
      process.execPath,
      inPackage('@google/gemini-cli/bundle/gemini.js'),
      '-p',
      'Play.',
      '--yolo',
      '-m',
      'gemini-3-pro-preview',
    ],
    env: { GOOGLE_GEMINI_BASE_URL: MODEL_URL, GEMINI_API_KEY: KEY, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    results: ({ contents }) =>
      contents
        .filter(({ parts }) => parts.some(({ functionResponse }) => functionResponse))
        .map(({ parts }) => {
          const all = parts.flatMap((part) => [part, ...(part.functionResponse?.parts ?? [])]);
          const responses = all.flatMap(({ functionResponse }) =>
            Object.values(functionResponse?.response ?? {}),
          );
          return {
            text: responses.join('') + textOf(all),
            images: all.flatMap(({ inlineData }) => inlineData?.data ?? []),
          };
        }),
  },
};

/** Sets a client up as a user would, and has a model make the calls of `script` through it. */
export async function play(world: World, client: RealClient, script: object[], moreEnv: object = {}) {
  const setup = await world.cli('setup', ...client.setup);
  expect(setup.code, setup.stderr).toBe(0);
  client.prepare?.(world);

  const { HOME, TEST_PIDS } = world.env;
  const env = {
    HOME,
    TEST_PIDS,
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    ...client.env,
    ...moreEnv,
  };
  const plan = world.write('plan.json', JSON.stringify({ port: PORT, script, command: client.command, env }));

  // The process namespace ends whatever is left, the game included, when the client has gone.
  const namespaces = ['--map-root-user', '--net', '--pid', '--kill-child', '--mount-proc'];
  const inside = [process.execPath, join(import.meta.dirname, 'inside.mjs'), plan];
  const { code, stdout, stderr } = await world.start('unshare', [...namespaces, ...inside], {
    cwd: dirname(world.write('project/README', '')),
  }).done;
  expect(code, stdout + stderr).toBe(0);

  const requests: Json[] = JSON.parse(world.read('plan.json.requests'));
  return { requests, results: client.results(requests.at(-1)) };
}
