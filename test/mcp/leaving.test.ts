import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { bareServer } from '../support/mcp-clients.ts';
import { createWorld, eventually, isAlive, mod, onPosix, playing } from '../support/world.ts';

/** A game with a call in flight that only `finish` lets the mod answer. */
async function inMidCall(begin: (world) => Promise<{ child; done; output }>) {
  const world = createWorld();
  const record = world.write('requests', '');
  world.configure({ g: mod({ record }) });
  const caller = await begin(world);
  await eventually(() => expect(world.read('requests')).toContain('time/barrier'));

  const leaseIsFree = () => expect(Date.parse(world.claim().ownerLeaseUntil)).toBeLessThanOrEqual(Date.now());
  const finish = () => world.cli('call', 'g', 'time/barrier', '{"size": 2}');
  return { world, ...caller, leaseIsFree, finish };
}

async function asServer(world) {
  const server = bareServer(world);
  await server.call('games_start', { gameId: 'g' });
  server.send({ id: 'slow', method: 'tools/call', params: { name: 'time/barrier', arguments: { size: 2 } } });
  return server;
}

test.each(['EOF', ...(onPosix ? ['two quick signals'] : [])])(
  'after %s the lease is free, and the socket stays until the mod has answered',
  async (how) => {
    const { world, child, done, leaseIsFree, finish } = await inMidCall(asServer);
    if (how === 'EOF') child.stdin.end();
    else for (const signal of ['SIGINT', 'SIGTERM']) child.kill(signal);

    await eventually(leaseIsFree);
    await sleep(1000);
    expect(child.exitCode).toBeNull();
    expect(world.read('.gabs/g/launch.log')).not.toContain('client left');

    expect((await finish()).code).toBe(0);
    expect((await done).code).toBe(0);
    expect(isAlive(world.claim().gamePid)).toBe(true);
  },
);

test.skipIf(!onPosix)('a further signal after a second ends the wait', async () => {
  const { child, done, leaseIsFree } = await inMidCall(asServer);
  child.kill('SIGINT');
  await eventually(leaseIsFree);
  await sleep(1200);

  child.kill('SIGINT');
  expect(await Promise.race([done, sleep(20_000)])).toMatchObject({ code: 0 });
});

test('gabs call prints its timeout at once, and stays until the mod has answered', async () => {
  const { child, output, done, leaseIsFree, finish } = await inMidCall(async (world) => {
    await world.cli('games', 'start', 'g', '--wait');
    return world.gabs(['call', 'g', 'time/barrier', '{"size": 2}', '--timeout', '1']);
  });
  await eventually(() => expect(output.stdout).toContain('call_timed_out'));
  await eventually(leaseIsFree);
  expect(child.exitCode).toBeNull();

  await finish();
  expect((await done).code).toBe(1);
});

test('when Go GABS stops our game, we drop our attachment and leave it the claim', async () => {
  const { world, ok, raw } = await playing();
  await eventually(() => expect(world.claim()).toHaveProperty('attachment'));
  const operation = {
    operationId: 'a'.repeat(32),
    action: 'stop',
    executorInstanceId: `${process.pid}-1767261600000000000-1`,
    executorPid: process.pid,
    attemptStartedAt: new Date().toISOString(),
    deadline: new Date(Date.now() + 600_000).toISOString(),
  };
  world.write('.gabs/g/runtime.json', JSON.stringify({ ...world.claim(), phase: 'stopping', operation }));
  process.kill(world.claim().gamePid);

  await eventually(() => expect(world.read('.gabs/g/last-launch.json')).toContain('"requested": "stop"'));
  await eventually(() => expect(world.claim()).not.toHaveProperty('attachment'));
  await ok('games_status', { gameId: 'g' });
  expect((await raw('games_start', { gameId: 'g' })).structuredContent.code).toBe('operation_in_progress');
  expect(world.claim().operation).toEqual(operation);

  rmSync(join(world.dir, 'g', 'runtime.json'));
  expect((await ok('games_start', { gameId: 'g' })).code).toBe('started_connected');
});
