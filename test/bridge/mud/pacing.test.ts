import { expect, test, vi } from 'vitest';
import { BOUNDS } from '../../../src/bridge/mud/bounds.ts';
import { connect, eventually, patient, play, scripted } from './harness.ts';

const NOTICE = 'Command dropped — AI rate limit (2/round). Wait for the next round.';

/** A game whose rounds the test turns, with the first beacon seen and its allowance used up. */
async function spentRound() {
  const game = await play({ roundMs: 0 });
  game.mud.nextRound();
  await eventually(() => expect(game.on('beacon/Round')).toHaveLength(1));
  await Promise.all([game.send('say 1'), game.send('say 2')]);
  return game;
}

test('50 commands sent at once all run, in order, each with its own reply', async () => {
  const { mud, send } = await play({ roundMs: 500 });
  const commands = Array.from({ length: 50 }, (_, n) => `say number ${n}`);
  const replies = await Promise.all(commands.map((command) => send(command)));

  expect(mud.accepted).toEqual(commands);
  expect(mud.lost).toEqual([]);
  expect(replies.map(({ text }) => text)).toEqual(
    commands.map((_, n) => `You say, "number ${n}"\n[☀️ HP:6/6]:`),
  );
});

test('a command beyond the allowance waits for the beacon, and one aborted meanwhile is never sent', async () => {
  const { mud, send } = await spentRound();
  const impatient = new AbortController();
  const onSent = vi.fn();
  const aborted = send('say 3', {}, impatient.signal, onSent);
  const kept = send('say 4');

  // Long enough for an unpaced command to go out.
  setTimeout(() => impatient.abort('changed my mind'), 500);
  await expect(aborted).rejects.toBe('changed my mind');
  mud.nextRound();
  await kept;

  expect(mud.accepted).toEqual(['say 1', 'say 2', 'say 4']);
  expect(mud.dropped).toEqual([]);
  expect(onSent).not.toHaveBeenCalled();
});

test('commands go on when the beacons stop', async () => {
  const { mud, send } = await spentRound();
  mud.options.beacons = false;
  mud.nextRound();

  expect((await send('say 3')).text).toContain('You say, "3"');
});

test.each([true, false])('a dropped command is sent once more next round (beacons: %s)', async (beacons) => {
  const { mud, send } = await play({ roundMs: 0, commandsPerRound: 1, beacons });
  const onSent = vi.fn();
  await send('say 1');
  const second = send('say 2', {}, patient(), onSent);

  await eventually(() => expect(mud.dropped).toEqual(['say 2']));
  mud.nextRound();
  expect(await second).toMatchObject({ text: expect.stringMatching(/^You say, "2"/), resent: true });
  expect(mud.accepted).toEqual(['say 1', 'say 2']);
  // A wait looks back to the last time that it went out.
  expect(onSent).toHaveBeenCalledTimes(2);
});

test('a command dropped twice is an error, also with a configured notice', async () => {
  const texts = { dropped: 'Slow down.' };
  const { mud, send } = await play({ commandsPerRound: 0, texts }, { prompts: texts });

  await expect(send('look')).rejects.toMatchObject({ code: 'game_error', details: { mayHaveRun: false } });
  expect(mud.dropped).toEqual(['look', 'look']);
});

test.each([`Eve says, "${NOTICE}"`, `Eve says, "wrapped at just the right place\r\n${NOTICE}"`])(
  'another player cannot fake the notice',
  async (chat) => {
    const { mud, send } = await play();
    const reply = await send('mute', {}, patient(), () => setTimeout(() => mud.broadcast(chat), 50));

    expect(reply.resent).toBeUndefined();
    expect(mud.accepted).toEqual(['mute']);
  },
);

test('negotiation never shares a read with a command', async () => {
  const reads: string[] = [];
  const port = await scripted((socket) => {
    socket.write('Hello.\r\n');
    socket.on('data', (chunk) => {
      reads.push(chunk.toString('latin1'));
      if (chunk[0] !== 255) socket.write(Buffer.from('\xff\xfd\x1fDone.\r\n', 'latin1'));
    });
  });
  const { send } = await connect(port);

  await Promise.all([send('one'), send('two')]);
  expect(reads).toEqual(['one\r\n', '\xff\xfc\x1f', 'two\r\n']);
});

test('the queue is bounded', async () => {
  const { bridge, send } = await play();
  const queued = Promise.allSettled(Array.from({ length: BOUNDS.queuedCommands }, () => send('look')));

  await expect(send('look')).rejects.toMatchObject({ code: 'too_large' });
  await bridge.close(0);
  expect((await queued).at(-1).reason.code).toBe('connection_lost');
});
