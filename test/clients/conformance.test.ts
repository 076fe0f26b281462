import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serveHttp } from '../support/http.ts';
import { createWorld, type Json } from '../support/world.ts';
import { inPackage, NEWER_NODE, NOT_INSTALLED } from './installed.ts';

// The suite is written for a reference server. These scenarios call that server's own tools, prompts and resources.
const NEEDS_FIXTURES =
  /^(tools-call-(image|audio|embedded|mixed|with-|sampling|elicitation)|prompts-get-|resources-(read|templates-read|subscribe|unsubscribe)|elicitation-|input-required-|json-schema-|http-custom-header-|server-sse-polling)/;
const NOT_OFFERED = /^(logging-|completion-|tasks-)/;
/** Two checks of server-stateless call the reference server's test_missing_capability. */
const CHECKS_THAT_NEED_FIXTURES = [
  'sep-2575-server-rejects-undeclared-capability',
  'sep-2575-missing-capability-http-400',
];

test.skipIf(NOT_INSTALLED).each([
  ['2025-11-25', 45, ['server-initialize', 'ping', 'server-session-lifecycle']],
  [
    '2026-07-28',
    114,
    ['server-stateless', 'caching', 'http-header-validation', 'sep-2164-resource-not-found'],
  ],
])(
  "MCP's conformance suite for revision %s passes at least %i checks",
  async (revision, passes, scenarios) => {
    const world = createWorld();
    const { url } = await serveHttp(world);
    const folder = join(world.home, 'results');
    const suite = inPackage('@modelcontextprotocol/conformance/dist/index.js');
    await world.start(NEWER_NODE, [suite, 'server', '--url', url, '--requirements', revision, '-o', folder])
      .done;

    const checks: Json[] = readdirSync(folder).flatMap((name) =>
      JSON.parse(readFileSync(join(folder, name, 'checks.json'), 'utf8')).map((check) => ({
        ...check,
        scenario: name.replace(/^server-|-\d{4}-\d\d-\d\dT.*/g, ''),
      })),
    );
    const passed = checks.filter(({ status }) => status === 'SUCCESS');
    const failed = checks
      .filter(({ status, id }) => status === 'FAILURE' && !CHECKS_THAT_NEED_FIXTURES.includes(id))
      .filter(({ scenario }) => !NEEDS_FIXTURES.test(scenario) && !NOT_OFFERED.test(scenario));

    expect(failed.map(({ id, errorMessage }) => `${id}: ${errorMessage}`)).toEqual([]);
    expect(passed.map(({ scenario }) => scenario)).toEqual(
      expect.arrayContaining([...scenarios, 'tools-list', 'dns-rebinding-protection']),
    );
    expect(passed.length).toBeGreaterThanOrEqual(passes);
  },
);
