import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createWorld, MOD, mod, onPosix, playing } from '../support/world.ts';

const g = { gameId: 'g' };
const CONTEXT = { env: { WORLD: 'private-é', MODE: 'm' }, unsetEnv: ['CONTENT'] };

test("a mod's report is checked against the launch, by whoever connects, and its values are kept nowhere", async () => {
  const world = createWorld({ g: mod({ observes: true, banner: 'é' }, CONTEXT) });
  expect((await world.cli('games', 'start', 'g')).code).toBe(0);
  world.configure({ g: mod({ observes: true }) });

  const { ok } = await world.server();
  const channels = { argv: 'verified', cwd: 'verified', managedEnv: 'verified', contextEnv: 'verified' };
  const contextDelivery = { overall: 'verified', channels };
  expect((await ok('games_connect', g)).contextDelivery).toEqual(contextDelivery);
  expect((await ok('games_status', g)).contextDelivery).toEqual(contextDelivery);
  expect((await world.cli('games', 'status', 'g', '--json')).json).toMatchObject({ contextDelivery });

  // Go GABS reads and writes the same digests.
  const { salt, argvSha256, contextEnvSha256 } = world.claim().contextDigests;
  const sha = (...parts) =>
    createHash('sha256')
      .update(Buffer.concat(parts.map((part) => Buffer.from(part))))
      .digest('hex');
  const args = mod({ observes: true, banner: 'é' }).args;
  const sized = args.flatMap((word) => [
    Buffer.from(Buffer.byteLength(word).toString(16).padStart(16, '0'), 'hex'),
    word,
  ]);
  expect([argvSha256, contextEnvSha256.WORLD]).toEqual([sha(salt, ...sized), sha(salt, [0], 'private-é')]);

  for (const file of readdirSync(join(world.dir, 'g'), { recursive: true, withFileTypes: true }))
    if (file.isFile())
      expect(readFileSync(join(file.parentPath, file.name), 'utf8')).not.toContain('private-');
  expect((await ok('games_restart', g)).contextDelivery).toEqual({
    overall: 'verified',
    channels: { ...channels, contextEnv: undefined },
  });
});

test.runIf(onPosix)('what a launcher loses or changes is named, and blocks nothing', async () => {
  const world = createWorld();
  const launcher = (before: string) =>
    world.script('launcher', `${before}\nexec "${process.execPath}" "${MOD}" '{"observes":true}'`);
  symlinkSync(world.home, join(world.home, 'link'));
  world.configure({
    g: { target: launcher('unset WORLD; export MODE=other CONTENT=x'), workingDir: 'link', ...CONTEXT },
  });

  const { ok } = await world.server();
  const started = await ok('games_start', g);
  expect(started.code).toBe('started_connected');
  expect(started.contextDelivery).toEqual({
    overall: 'partial',
    channels: { argv: 'mismatched', cwd: 'verified', managedEnv: 'verified', contextEnv: 'mismatched' },
    reasons: {
      argv: expect.any(String),
      contextEnv: 'MODE has another value. WORLD did not arrive. CONTENT was removed, and has come back.',
    },
  });

  launcher('cd /; export GABS_GAME_ID=h');
  expect((await ok('games_restart', g)).contextDelivery.channels).toMatchObject({
    cwd: 'mismatched',
    managedEnv: 'mismatched',
    contextEnv: 'verified',
  });
});

test('a report that says nothing usable is unknown, and a mod that makes none gets no verdict', async () => {
  const observed = { argv: 'all', cwd: 7, envValues: null, envAbsent: {} };
  const { world, started, ok } = await playing(mod({ welcome: { observed } }));
  expect(started.contextDelivery).toMatchObject({
    overall: 'unknown',
    channels: { argv: 'unknown', cwd: 'unknown', managedEnv: 'unknown' },
  });

  world.configure({ g: mod() });
  expect(await ok('games_restart', g)).not.toHaveProperty('contextDelivery');
});
