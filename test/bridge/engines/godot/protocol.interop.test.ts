import { describe, expect, test } from 'vitest';
import { hasGodot, playGodot, project } from '../../../support/godot.ts';
import { hasInteropData, validateReceived } from '../../../support/interop-data.ts';
import { frame, refusal } from '../../../support/raw-client.ts';

describe.skipIf(!hasGodot)("the Godot bridge's GABP", () => {
  test('passes the doctor, and runs nothing before the right token', async () => {
    const {
      client: agent,
      world,
      dial,
    } = await playGodot(project('func _process(_delta): push_error("boo")'));
    const client = await dial();
    await expect(client.call('driver/run', { events: [], frames: 1 })).rejects.toMatchObject(refusal(-32100));
    await expect(client.hello('0'.repeat(64))).rejects.toMatchObject(refusal(-32101));
    await expect(client.call('driver/run', { events: [], frames: 1 })).rejects.toMatchObject(refusal(-32100));

    await client.hello();
    await client.request('events/subscribe', { channels: ['error/raised'] });
    expect(await client.call('driver/run', { events: [], frames: 1 })).toMatchObject({ frame: 1 });
    await client.request('tools/list');
    await client.state();
    expect(client.events('error/raised')).toHaveLength(1);
    if (hasInteropData) expect(validateReceived(client.received)).toEqual([]);

    await agent.close();
    const { code, stdout } = await world.cli('games', 'doctor', 'g', '--live');
    expect(code, stdout).toBe(0);
    expect(stdout).toContain('Errors: 0. Warnings: 0.');
  });

  test('survives malformed frames, bad arguments and crowds, and blames none on the game', async () => {
    const { ok, dial, value } = await playGodot(project());
    for (const bytes of [
      'GET / HTTP/1.1\r\n\r\n',
      'Content-Length: -5\r\n\r\n',
      'Content-Length: 999999999\r\n\r\n',
      'x'.repeat(5000),
      Buffer.from([0, 255, 254, 13, 10, 13, 10]),
    ]) {
      const client = await dial();
      client.socket.write(bytes);
      await client.closed;
    }
    for (let index = 0; index < 40; index++) await dial();

    const client = await dial();
    await client.hello();
    const bodies = ['', '{', '[]', 'null', '{"id":5}', '['.repeat(100_000), '{"id":"a","v":[],"type":{}}'];
    for (const body of bodies) client.socket.write(frame(body));
    client.socket.write(
      Buffer.concat([Buffer.from('Content-Length: 3\r\n\r\n'), Buffer.from([0xff, 0xfe, 0])]),
    );
    await expect(client.request('tools/list', {}, { v: 'gabp/2' })).rejects.toMatchObject(refusal(-32200));
    expect(client.received.filter(({ message }) => message.error)).toHaveLength(bodies.length + 2);

    const { tools } = await client.request('tools/list');
    for (const { name, inputSchema } of tools.filter(({ name }) => !name.startsWith('driver/'))) {
      const valid = { path: '.', property: 'name', value: 'A', method: 'show' };
      const base = Object.entries(valid).filter(([key]) => key in inputSchema.properties);
      for (const key of Object.keys(inputSchema.properties)) {
        for (const bad of [null, -1, 1.5, 1e300, '', '+', '%s:/..', 'a\u0000b', '\ud800', [[]], { x: [] }]) {
          const error = await client.call(name, { ...Object.fromEntries(base), [key]: bad }).catch((e) => e);
          expect(error.code, `${name} ${key}=${JSON.stringify(bad)}: ${error.message}`).not.toBe(-32603);
        }
      }
    }
    expect(await value('1 + 1')).toBe(2);
    expect((await ok('games_events', { cursor: 0 })).events ?? []).toEqual([]);
  });

  test('steps that come together take turns', async () => {
    const { step } = await playGodot(project());
    const [first, second] = await Promise.all([step(5), step(7)]);
    expect([first.stepped, second.stepped, Math.abs(second.frame - first.frame) > 4]).toEqual([5, 7, true]);
  });

  test('a client that never reads is dropped', async () => {
    const { dial, value, ok } = await playGodot(project());
    const client = await dial();
    await client.hello();
    client.socket.pause();
    for (let index = 0; index < 90; index++)
      client.call('driver/eval', { code: '"x".repeat(999999)' }).catch(() => {});
    await ok('games_wait', { log: 'does not read', timeout: 100 });
    expect(await value('1')).toBe(1);
  });
});
