import { expect, test } from 'vitest';
import { ACCOUNT, startFakeMud } from '../../support/fake-mud.ts';
import { connect, eventually, fakeMud, play, scripted } from './harness.ts';

test('logs in, and outlives the signal that bounded the login', async () => {
  const mud = await fakeMud();
  const connecting = new AbortController();
  const { state, send } = await connect(mud.port, ACCOUNT, connecting.signal);
  connecting.abort();

  expect(mud.received).toEqual([ACCOUNT.user, ACCOUNT.password]);
  expect((await state()).Room.Info.name).toBe('Town Square');
  expect((await send('look')).text).toContain('Town Square');
});

test('logs in without GMCP, and degrades to text', async () => {
  const { bridge, send, state } = await play({ gmcp: false });

  expect((await send('north')).text).toContain('Market Street');
  expect(await state()).toEqual({});
  expect(bridge.protocol.wire).toBe('telnet');
  expect(JSON.stringify(await bridge.audit(AbortSignal.timeout(5000)))).toMatch(/no GMCP.*No Playtest.Round/);
});

test.each([
  ['a wrong password', { password: 'not-the-one' }, {}, 'Nope. Bye!'],
  ['an unknown account', { user: 'nobody' }, {}, 'Invalid login.'],
  ['a refusal without GMCP', { password: 'not-the-one' }, { gmcp: false }, 'Nope. Bye!'],
  ['a refusal in other words', { password: 'not-the-one' }, { texts: { failed: 'Falsch.' } }, 'Falsch.'],
])('%s is login_failed', async (_name, account, options, words) => {
  await expect(play(options, account)).rejects.toMatchObject({
    code: 'login_failed',
    message: expect.stringContaining(words),
  });
});

test('being asked for the password again is a refusal, and it is not typed twice', async () => {
  const lines: string[] = [];
  const port = await scripted((socket) =>
    socket.on('data', (line) => lines.push(`${line}`) && socket.write('\r\nPassword: ')).write('Name: '),
  );

  await expect(connect(port, ACCOUNT)).rejects.toMatchObject({ code: 'login_failed' });
  expect(lines).toHaveLength(2);
});

test('prompts can be configured', async () => {
  const texts = { user: 'Wer (bist) du? ', password: 'Losung: ', kick: 'Hinauswerfen? ' };
  const { mud, bridge } = await play({ texts }, { prompts: texts });
  await connect(mud.port, { ...ACCOUNT, prompts: texts });

  expect(mud.received.at(-1)).toBe('y');
  expect((await bridge.closed).error.message).toContain('You were kicked.');
});

test('takes over its own character, but answers nothing once in the game', async () => {
  const { mud } = await play();
  const { send, heard } = await connect(mud.port, ACCOUNT);
  const typed = [...mud.received];

  mud.write('\r\nEve says, "username"\r\npassword: \r\nUser is already connected. Kick them? [y/n]: ');
  await eventually(() => expect(heard()).toContain('Eve says'));
  await send('look');
  expect(mud.received).toEqual([...typed, 'look']);
});

test('without an account the agent reads the greeting and makes one', async () => {
  const mud = await fakeMud();
  const { read, send, state } = await connect(mud.port);

  expect(await read()).toEqual({ text: 'Welcome to Fakeholm\nusername (or "new"):' });
  await send('new');
  expect((await send('rowan')).text).toBe('Choose your password:');
  expect((await send('made-up-phrase')).text).toContain('Town Square');
  expect((await state()).Char.Info.name).toBe('rowan');
  expect((await send('say made-up-phrase')).text).toContain('You say, "***"');
});

test.each([{}, ACCOUNT])('a full pool is said clearly and not retried', async (account) => {
  const mud = await fakeMud({ maxConnections: 0 });
  await expect(connect(mud.port, account)).rejects.toMatchObject({
    code: 'bridge_not_connected',
    message: expect.stringMatching(/pool .* is full/),
    details: { retry: false },
  });
});

test('nothing listening, or an early hang-up, may be retried', async () => {
  const gone = await startFakeMud();
  const { port } = gone;
  await gone.close();

  for (const attempt of [port, await scripted((socket) => socket.end('Booting.\r\n'))]) {
    const error = await connect(attempt, ACCOUNT).catch((reason) => reason);
    expect(error.code).toBe('bridge_not_connected');
    expect(error.details.retry).toBeUndefined();
  }
});

test('an aborted login closes its socket', async () => {
  const mud = await fakeMud({ texts: { user: 'Speak, friend: ' } });
  const connecting = new AbortController();
  const attempt = connect(mud.port, ACCOUNT, connecting.signal);

  await eventually(() => expect(mud.players.size).toBe(1));
  connecting.abort('enough');
  await expect(attempt).rejects.toBe('enough');
  await eventually(() => expect(mud.players.size).toBe(0));
});

test('a password with a line break is never typed', async () => {
  const mud = await fakeMud();
  await expect(connect(mud.port, { ...ACCOUNT, password: 'first-half\nquit' })).rejects.toMatchObject({
    code: 'config_invalid',
  });
  expect(mud.received).toEqual([]);
});

test.each(['Your password, once more: ', 'Try again? ', 'What is your name? '])(
  'an unknown refusal that ends in "%s" is login_failed',
  async (question) => {
    const answers = ['Password: ', `No luck.\r\n${question}`];
    const port = await scripted((socket) =>
      socket.on('data', () => socket.write(`\r\n${answers.shift()}`)).write('Name: '),
    );
    await expect(connect(port, ACCOUNT)).rejects.toMatchObject({ code: 'login_failed' });
  },
);
