import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serveHttp } from '../support/http.ts';
import { createWorld, ROOT } from '../support/world.ts';

const SUITE = join(ROOT, 'node_modules/@modelcontextprotocol/conformance/dist/index.js');

// The suite's other scenarios need its own fixture tools, prompts and resources, or features that GABS does not declare.
test.each([
  'server-initialize',
  'ping',
  'tools-list',
  'resources-list',
  'prompts-list',
  'server-sse-multiple-streams',
  'dns-rebinding-protection',
])('the official MCP conformance scenario %s', async (scenario) => {
  const world = createWorld();
  const { url } = await serveHttp(world);
  const { code, stdout, stderr } = await world.start(process.execPath, [
    SUITE,
    'server',
    '--url',
    url,
    '--scenario',
    scenario,
  ]).done;

  expect(stdout + stderr).toMatch(/Passed: [1-9]\d*\/\d+, 0 failed/);
  expect(code).toBe(0);
});
