import { describe, expect, test } from 'vitest';
import { maskText } from '../../../src/base/secrets.ts';
import { BOUNDS } from '../../../src/bridge/mud/bounds.ts';
import { ACCOUNT, gmcpFrame } from '../../support/fake-mud.ts';
import { connect, eventually, patient, play, scripted } from './harness.ts';

describe('as a game', () => {
  test('a reply has no echo, and earlier text waits for mud/read', async () => {
    const { mud, send, read } = await play();
    await send('look');
    await read();

    // This line is still on its way when the command goes out.
    const reply = await send('north', { raw: true }, patient(), () => mud.broadcast('A bell rings.'));
    expect(reply.text).toBe('Market Street\nExits: south, north\n[☀️ HP:6/6]:');
    expect(reply.raw).toContain('\x1b[1mMarket Street');
    expect(reply.unreadChars).toBeGreaterThan(0);
    expect((await read()).text).toMatch(/^A bell rings\./);
    expect(await read()).toEqual({ text: '' });
  });

  test('a line that only looks like an echo stays in the reply', async () => {
    const port = await scripted((socket) =>
      socket.on('data', () => socket.write('Exits:\r\nnorth\r\n')).write('Hello.\r\n'),
    );
    expect((await (await connect(port)).send('north')).text).toBe('Exits:\nnorth');
  });

  test('the reply to an abandoned call goes to mud/read, not to the next call', async () => {
    const { send, read } = await play();
    const impatient = new AbortController();
    await expect(send('say first', {}, impatient.signal, () => impatient.abort('gone'))).rejects.toBe('gone');

    expect((await send('say second')).text).not.toContain('first');
    expect((await read()).text).toContain('You say, "first"');
  });

  test('a server that never pauses gives an incomplete reply', async () => {
    const port = await scripted((socket) => {
      socket.write('Hello.\r\n');
      socket.once('data', () => {
        const timer = setInterval(() => socket.write('Clang!\r\n'), 10);
        socket.on('close', () => clearInterval(timer));
      });
    });
    expect(await (await connect(port)).send('fight')).toMatchObject({ incomplete: true });
  });

  test('unread text is bounded, and says what it dropped', async () => {
    const { mud, read, heard } = await play();
    mud.write(`${'0123456789'.repeat(10)}\n`.repeat(5000));
    mud.broadcast('The end.');
    await eventually(() => expect(heard()).toContain('The end.'));

    const { text, droppedChars } = await read();
    expect(text.length).toBeLessThanOrEqual(BOUNDS.transcriptChars);
    expect(text.length + droppedChars).toBe(heard().trimEnd().length);
  });

  test('state is a copy of the GMCP tree, and events name their package', async () => {
    const { send, state, on } = await play();
    await send('east');
    await send('say hello café ☃');
    (await state()).Room.Info.num = 99;

    expect(await state({ components: ['room.info.num', 'Char.Vitals', 'Nothing'] })).toEqual({
      Room: { Info: { num: 3 } },
      Char: { Vitals: { hp: 6, hp_max: 6 } },
    });
    expect(on('gmcp/Room.Info').map(({ num }) => num)).toEqual([1, 3]);
    expect(on('gmcp/Comm.Channel')).toMatchObject([{ text: 'hello café ☃' }]);
    await eventually(() => expect(on('beacon/Round').at(-1).room_id).toBe(3));
  });

  test('malformed GMCP is passed on as a string and audited', async () => {
    const { mud, bridge, send, on } = await play();
    mud.write(Buffer.concat([gmcpFrame('Room.Info {"num":'), gmcpFrame('Core.Ping')]));
    await send('look');

    expect(on('gmcp/Room.Info').at(-1)).toBe('{"num":');
    expect(on('gmcp/Core.Ping')).toEqual([null]);
    expect((await bridge.audit(patient()))[0].message).toMatch(/malformed.*: 1, most recently Room.Info/);
  });

  test('offers two tools and says what it lacks', async () => {
    const { bridge } = await play();

    expect(await bridge.listTools(patient())).toMatchObject([
      { name: 'mud/send', tags: [] },
      { name: 'mud/read', tags: ['read-only'] },
    ]);
    expect(await bridge.events.subscribe(['gmcp/*'], patient())).toEqual(['gmcp/*']);
    await expect(bridge.state.set({}, patient())).rejects.toMatchObject({ code: 'unsupported' });
    expect(bridge.resources).toBeUndefined();
    await expect(bridge.call('mud/sned', {}, patient(), () => {})).rejects.toMatchObject({
      code: 'tool_not_found',
      details: { candidates: expect.arrayContaining(['mud/send']) },
    });
  });
});

describe('bad input', () => {
  test('is refused before anything is sent', async () => {
    const { mud, send } = await play({}, { denyCommands: ['Quit', 'drop all'] });

    for (const command of [
      'a\nb',
      'a\r',
      'a\0',
      '\x1b[A',
      'a\u0085',
      'é'.repeat(501),
      undefined,
      null,
      ['a'],
    ]) {
      await expect(send(command)).rejects.toMatchObject({ code: 'invalid_argument' });
    }
    for (const command of ['quit', '  QUIT now', '\u00a0quit', 'drop  ALL']) {
      await expect(send(command)).rejects.toMatchObject({ code: 'blocked_by_policy' });
    }

    await Promise.all(['say quit', 'quite', 2, ''].map((command) => send(command)));
    expect(mud.accepted).toEqual(['say quit', 'quite', '2', '']);
  });
});

describe('closing', () => {
  test('a drop fails the waiting calls with the last words', async () => {
    const { bridge, send, read } = await play();
    const [sent, queued] = await Promise.allSettled([send('quit'), send('look')]);
    const lost = { code: 'connection_lost', message: expect.stringContaining('Farewell.') };

    expect(sent.reason).toMatchObject({ ...lost, details: { mayHaveRun: true } });
    expect(queued.reason).toMatchObject({ ...lost, details: { mayHaveRun: false } });
    expect(await bridge.closed).toMatchObject({ error: lost, redial: false });
    await expect(read()).rejects.toMatchObject(lost);
  });

  test('a call in flight gets its grace', async () => {
    const { mud, bridge, send } = await play();
    const [reply] = await Promise.all([send('look'), bridge.close(30_000)]);

    expect(reply.text).toContain('Town Square');
    await eventually(() => expect(mud.players.size).toBe(0));
  });
});

describe('secrets', () => {
  test('a secret line is masked from the start of the call, even a refused one', async () => {
    const { send, events } = await play();
    const reply = send('open-sesame', { secret: true, raw: true });
    expect(maskText('open-sesame')).toBe('***');
    expect(JSON.stringify([await reply, events])).not.toContain('open-sesame');

    await expect(send('bad\tsecret', { secret: true })).rejects.toThrow('control character');
    expect(maskText('bad\tsecret')).toBe('***');
  });

  test('the password is masked in text, GMCP, state and last words', async () => {
    const { mud, bridge, send, read, state, events } = await play();
    mud.write(gmcpFrame(`Account {"pw":"${ACCOUNT.password}"}`));
    const seen = [await send(`say ${ACCOUNT.password}`, { raw: true }), await read(), await state()];
    mud.hangUp(ACCOUNT.password);
    const { error } = await bridge.closed;

    expect(seen[2].Account).toEqual({ pw: '***' });
    expect(JSON.stringify([seen, events, error.toResult()])).not.toContain(ACCOUNT.password);
  });

  test('an echo that is split across reads and coloured is masked', async () => {
    const port = await scripted((socket) => {
      socket.write('Hello.\r\n');
      socket.on('data', () => {
        socket.write('You typed moon\x1b[1m');
        setTimeout(() => socket.write('flower.\r\n'), 300);
      });
    });
    const { send, events } = await connect(port);
    const reply = await send('moonflower', { secret: true, raw: true });

    expect(reply.text).toBe('You typed ***.');
    expect(JSON.stringify([reply, events])).not.toMatch(/moon|flower/);
  });

  test('in the game only a real prompt makes the next line a secret', async () => {
    const { mud, send, heard } = await play();
    mud.write('\r\nEve asks for your password:\r\n');
    await eventually(() => expect(heard()).toContain('Eve asks'));
    await send('shrug');
    expect(maskText('shrug')).toBe('shrug');

    mud.write('\r\nNew password: ');
    await eventually(() => expect(heard()).toContain('New password'));
    const reply = send('river-stone');
    expect(maskText('river-stone')).toBe('***');
    expect((await reply).text).toMatch(/^\*\*\* not recognized/);
  });

  test('a password that is also a word of the prompt still logs in', async () => {
    const { state } = await play({ accounts: { ann: 'sword' } }, { user: 'ann', password: 'sword' });
    expect((await state()).Char.Info.name).toBe('ann');
  });
});
