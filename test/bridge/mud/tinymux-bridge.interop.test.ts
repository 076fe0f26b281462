import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { maskText } from '../../../src/base/secrets.ts';
import { prepareTinymux, tinymuxInstalled } from '../../support/tinymux.ts';
import { connect, eventually } from './harness.ts';

test.skipIf(!tinymuxInstalled)('creates a character on TinyMUX, speaks, and logs in again', async () => {
  const { target, args, env, workingDir, port, remove } = await prepareTinymux();
  const server = spawn(target, args, { cwd: workingDir, env: { ...process.env, ...env }, stdio: 'ignore' });
  const exited = once(server, 'exit');
  onTestFinished(async () => {
    server.kill();
    await exited;
    await remove();
  });

  const first = await eventually(() => connect(port));
  expect((await first.read()).text).toContain('Welcome to TinyMUX');
  expect((await first.send('create Rowan amber-gate')).text).toContain('Limbo');
  expect(maskText('amber-gate')).toBe('***');
  expect(await first.send('say hello there')).toEqual({ text: 'You say, "hello there"' });
  // It speaks UTF-8 only once that is agreed.
  expect(await first.send('say café ☃')).toEqual({ text: 'You say, "café ☃"' });

  await expect(connect(port, { user: 'Rowan', password: 'not-the-one' })).rejects.toMatchObject({
    code: 'login_failed',
  });

  const second = await connect(port, { user: 'Rowan', password: 'amber-gate' });
  expect((await second.send('say back again')).text).toBe('You say, "back again"');
  await eventually(() => expect(first.heard()).toContain('back again'));
  await expect(second.send('QUIT')).rejects.toMatchObject({ code: 'connection_lost' });
});
