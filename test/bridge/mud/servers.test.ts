import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { maskText, rememberSecret } from '../../../src/base/secrets.ts';
import { Negotiation } from '../../../src/bridge/mud/negotiation.ts';
import { promptsOf } from '../../../src/bridge/mud/prompts.ts';
import { TELNET } from '../../../src/bridge/mud/telnet.ts';
import { ACCOUNT, gmcpFrame } from '../../support/fake-mud.ts';
import { connect, decode, play, scripted } from './harness.ts';

const { IAC, SB, SE, WILL, WONT, DO, DONT } = TELNET;

/** A server that says the first text, and then the next one after each line. */
async function dialogue(...texts: (string | Buffer)[]) {
  const lines: Buffer[] = [];
  const commands: Buffer[] = [];
  const port = await scripted((socket) => {
    socket.write(texts[0]);
    socket.on('data', (bytes) => {
      if (bytes.at(-1) === 10) socket.write(texts[lines.push(bytes)] ?? '');
      else commands.push(bytes);
    });
  });
  return { port, lines, commands, typed: () => lines.map((line) => String(line).trim()) };
}

describe('a login', () => {
  test.each([
    [true, 'That username and/or password is incorrect.'],
    [true, 'Incorrect password. If you forgot it, write to us.'],
    [true, 'Wrong password. 2 attempts left.'],
    [true, "Sorry, that's not the right password."],
    [true, '*** Authentication failed ***'],
    [true, 'Either that player does not exist, or has a different password.'],
    [false, '2 incorrect login attempts since your last visit.'],
    [false, 'If your password is wrong, write to us.'],
    [false, 'Eve says, "wrong password"'],
    [false, '[chat] Eve: my password is wrong'],
    [false, 'Invalid names will be purged.'],
  ])('refused: %s, by "%s"', (isRefusal, line) => {
    expect(promptsOf({}).failed.test(`\n${line}\n`)).toBe(isRefusal);
  });

  test('fails on a refusal that leaves the socket open', async () => {
    const { port } = await dialogue(
      'Name: ',
      'Password: ',
      'That username and/or password is incorrect.\r\n',
    );
    await expect(connect(port, ACCOUNT)).rejects.toMatchObject({ code: 'login_failed' });
  });

  test('that nothing proves succeeds with a warning, and one that GMCP proves without', async () => {
    const { port } = await dialogue('Name: ', 'Password: ', 'A dark cave.\r\n');
    expect((await connect(port, ACCOUNT)).bridge.warnings).toEqual([expect.stringContaining('A dark cave.')]);
    expect((await play()).bridge.warnings).toEqual([]);
  });

  test.each([
    [['Type connect <character> <password>\r\n'], [`connect ${ACCOUNT.user} ${ACCOUNT.password}`]],
    [['To play: connect <name> <password>\r\n'], [`connect ${ACCOUNT.user} ${ACCOUNT.password}`]],
    [
      ['Use ANSI colour? (Y/n) ', 'Name: ', 'Password: '],
      ['y', ACCOUNT.user, ACCOUNT.password],
    ],
    [
      ['[Press RETURN to continue]', '\r\nName: ', 'Password: '],
      ['', ACCOUNT.user, ACCOUNT.password],
    ],
  ])('gets past %j', async (texts, answers) => {
    const { port, typed } = await dialogue(...texts, 'A dark cave.\r\n');
    await connect(port, ACCOUNT);
    expect(typed()).toEqual(answers);
  });

  test('fails on a question that it does not know, and quotes it', async () => {
    const { port, lines } = await dialogue('Which realm (1-3)? ');
    await expect(connect(port, ACCOUNT)).rejects.toMatchObject({
      code: 'login_failed',
      message: expect.stringMatching(/cannot answer.*Which realm \(1-3\)\?/),
    });
    expect(lines).toEqual([]);
  });

  test.each([
    ['only GMCP', gmcpFrame('Room.Info {"num":1}')],
    ['nothing', ''],
  ])('followed by %s does not make the first command a secret', async (_name, afterPassword) => {
    const { port } = await dialogue('Name: ', 'Password: ', afterPassword, 'The northern gate.\r\n');
    const { send } = await connect(port, ACCOUNT);
    expect((await send('north')).text).toBe('The northern gate.');
    expect(maskText('north')).toBe('north');
  });
});

test("a scenario's variable stays in a MUD's text for the checks, and the password does not", async () => {
  rememberSecret('Rowena', 'PLAYER');
  const { send } = await play();
  expect((await send(`say Rowena ${ACCOUNT.password}`)).text).toContain('You say, "Rowena ***"');
});

describe('GMCP', () => {
  const stateAfter = (...frames: string[]) => decode(Buffer.concat(frames.map(gmcpFrame))).state;

  test('takes a bare control character in a string', () => {
    const state = stateAfter('Room.Info {"name":"Inn"}', 'Room.Info {"name":"\x1b[1mGate\n"}');
    expect(state.Room.Info.name).toBe('\x1b[1mGate\n');
  });

  test('merges Char.Status, and replaces the others', () => {
    const frames = ['Char.Status', 'Char.Vitals'].flatMap((name) => [
      `${name} {"level":7,"gold":10}`,
      `${name} {"gold":25}`,
    ]);
    expect(stateAfter(...frames).Char).toEqual({ Status: { level: 7, gold: 25 }, Vitals: { gold: 25 } });
    expect(stateAfter('Char {"Status":{"level":7}}', frames[1]).Char.Status).toEqual({ level: 7, gold: 25 });
  });

  test('is accepted again after a hot reboot, with the further modules, and so is end-of-record', () => {
    const negotiation = new Negotiation({ gmcpModules: ['IRE.Rift', 'Guild 2'] });
    const requests = [
      [WILL, 201],
      [WILL, 201],
      [WONT, 201],
      [WONT, 201],
      [WILL, 201],
      [WILL, 25],
    ];
    const { commands, messages } = decode(
      Buffer.concat(requests.flatMap(([verb, option]) => negotiation.answer(verb, option) ?? [])),
    );

    expect(commands).toEqual([
      [DO, 201],
      [DONT, 201],
      [DO, 201],
      [DO, 25],
    ]);
    expect(messages[3].data).toEqual(expect.arrayContaining(['Room 1', 'IRE.Rift 1', 'Guild 2']));
  });
});

describe('a charset', () => {
  const frame = (code: number, text: string) =>
    Buffer.from([IAC, SB, 42, code, ...Buffer.from(text), IAC, SE]);

  test.each([
    [';ISO-8859-1;UTF-8', 'UTF-8'],
    [' GBK', 'GBK'],
    ['[TTABLE]\x01,US-ASCII,X-MADE-UP,BIG5', 'BIG5'],
  ])('of %j is agreed and used in both directions', async (list, chosen) => {
    const greeting = Buffer.concat([Buffer.of(IAC, WILL, 42), frame(1, list), Buffer.from('Hi\r\n')]);
    const { port, lines, commands } = await dialogue(greeting, iconv.encode('你好\r\n', chosen));
    const { send } = await connect(port);

    expect((await send('say 北')).text).toBe('你好');
    expect(Buffer.concat(commands)).toEqual(Buffer.concat([Buffer.of(IAC, DO, 42), frame(2, chosen)]));
    expect(lines).toEqual([iconv.encode('say 北\r\n', chosen)]);
  });

  test('that GABS does not know is rejected', () => {
    expect(new Negotiation().answerCharsets(Buffer.from('\x01;X-MADE-UP;UTF-16'))).toEqual(frame(3, ''));
  });

  test('can be configured, and a line that it cannot spell is not sent', async () => {
    // In this one, я is the byte IAC.
    const { port, lines } = await dialogue('Hi\r\n', Buffer.of(0xe4, 0xe0, IAC, IAC, 10));
    const { send } = await connect(port, { encoding: 'windows-1251' });

    await expect(send('say 北')).rejects.toMatchObject({ code: 'invalid_argument' });
    expect((await send('ня')).text).toBe('дая');
    expect(lines).toEqual([Buffer.of(0xed, IAC, IAC, 13, 10)]);
    await expect(connect(port, { encoding: 'klingon' })).rejects.toMatchObject({ code: 'config_invalid' });
  });
});
