import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { isBusy } from '../../../src/os/window/busy.ts';
import { connectionTo } from '../../../src/os/window/x11/connection.ts';
import { readPicture, windowOf } from '../../support/windows-of.ts';
import { createWorld, isAlive, ROOT } from '../../support/world.ts';

const LOVE = '/usr/bin/love';
const GAME = join(ROOT, 'test/fixtures/window-game');
const [BLUE, RED, YELLOW] = ['0000ff', 'ff0000', 'ffff00'];
const installed = ['/usr/bin/Xvfb', '/usr/bin/openbox', LOVE].every(existsSync);

const entry = (env: object = {}, more: object = {}) => ({
  target: LOVE,
  args: [GAME],
  env,
  bridge: { type: 'none' },
  window: true,
  display: 'virtual',
  ...more,
});
const soon = <T>(read: () => T) => expect.poll(read, { timeout: 30_000 });

async function started(world: ReturnType<typeof createWorld>, gameId = 'g') {
  const server = await world.server();
  const { code, pid } = await server.ok('games_start', { gameId, timeout: 90 });
  expect(code).toBe('started_connected');
  const window = windowOf(server, gameId);
  await window.shows((picture) => picture.share(BLUE) > 0.2);
  return { server, pid, ...window, log: () => world.read(`.gabs/${gameId}/launch.log`) };
}

async function playing(env: object = {}, more: object = {}) {
  const world = createWorld({ g: entry(env, more) });
  const game = await started(world);
  return { world, ...game, display: JSON.parse(world.read('.gabs/g/display.json')) };
}

/** The pids of the processes whose command line holds `text`. */
const running = (text: string) =>
  readdirSync('/proc')
    .map(Number)
    .filter((pid) => {
      try {
        return isAlive(pid) && readFileSync(`/proc/${pid}/cmdline`, 'utf8').includes(text);
      } catch {
        return false;
      }
    });

describe.runIf(installed || process.env.CI)('on X11', () => {
  test('keys, text and the mouse reach the game, also one that polls', async () => {
    const { call, refused, shows, log, world } = await playing();
    expect((await call('list')).windows).toEqual([
      { id: expect.any(Number), title: 'Test game é', width: 320, height: 240 },
    ]);

    expect(await call('key', { key: 'right' })).toEqual({ key: 'ArrowRight' });
    await soon(log).toMatch(/key right\npolled down\npolled up/);
    await call('key', { key: 'shift+A' });
    await call('type', { text: 'Hi, ünï! 日本語のテキストをたくさん入力してみます。абвгдежзий 🎮\n' });
    await soon(log).toContain('key a with shift');
    await soon(log).toContain('typed [AHi, ünï! 日本語のテキストをたくさん入力してみます。абвгдежзий 🎮]');

    await call('mouse', { x: 200, y: 50 });
    await shows((picture) => picture.at(200, 50) === YELLOW && picture.at(215, 50) === BLUE);
    await call('mouse', { x: 10, y: 20, button: 'right', action: 'drag', to: { x: 300, y: 200 } });
    await call('mouse', { x: 100, y: 100, action: 'double' });
    await call('mouse', { x: 100, y: 100, action: 'wheel', wheel: 2 });
    await soon(log).toMatch(
      /button 2 down 10 20\nbutton 2 up 300 200\n.*100 100 double\n.*wheel -1\nwheel -1/s,
    );

    expect((await refused('mouse', { x: 320, y: 0 })).message).toContain('320 by 240');
    expect((await refused('mouse', { x: 1, y: 1, action: 'drag' })).message).toContain('"to"');
    expect((await refused('key', { key: 'Entr' })).candidates).toContain('Enter');
    expect((await refused('key', { kye: 'a' })).code).toBe('unknown_argument');
    expect((await refused('capture', { window: 1 })).code).toBe('invalid_argument');
    expect(world.read('.gabs/g/launch.log')).not.toContain('button 1 down 1 1');
  });

  test('a captured mouse turns by what was asked, in a sequence too, and a picture comes with it', async () => {
    const { call, capture, log, server } = await playing();
    await call('mouse', { x: 100, y: 100 });
    await call('key', { key: 'F5' });
    const turned = () => [...log().matchAll(/turn (-?\d+) /g)].reduce((sum, [, dx]) => sum + Number(dx), 0);
    await call('mouse', { dx: 1 });
    const before = turned();
    await call('mouse', { dx: 100 });
    await soon(() => turned() - before).toBe(100);

    const inputs = [
      { key: 'ArrowRight', ms: 300 },
      { at: 100, dx: 3000 },
      { at: 200, button: 'right' },
    ];
    const { content } = await server.raw('games_call_tool', {
      tool: 'window/sequence',
      arguments: { inputs, look: 'picture' },
    });
    expect(content.filter(({ type }) => type === 'image')).toHaveLength(1);
    await soon(log).toMatch(/polled down\n.*button 2 down.*polled up/s);
    expect(turned() - before).toBe(3100);
    expect(await capture({ region: { x: 0, y: 0, width: 20, height: 10 }, scale: 3 })).toMatchObject({
      width: 60,
      height: 30,
    });
  });

  test('under a Russian layout, "w" is the key in the place of W', async () => {
    const { call, log, display } = await playing({ PLACES: '1' });
    execFileSync('setxkbmap', ['ru'], { env: { ...process.env, ...display } });
    await call('key', { key: 'w' });
    await soon(log).toContain('place w\n');
  });

  test('a key stays down until it is released, or its caller goes', async () => {
    const { call, log, server } = await playing();
    await call('key', { key: 'ArrowRight', state: 'down' });
    await call('key', { key: 'Space' });
    await call('key', { key: 'ArrowRight', state: 'up' });
    await soon(log).toMatch(/polled down\nkey space\npolled up\n$/);

    await call('key', { key: 'ArrowRight', state: 'down' });
    await soon(log).toMatch(/polled down\n$/);
    await server.client.close();
    await soon(log).toMatch(/polled up\n$/);
  });

  test('a large window gives a picture of 1280, and a click lands where that shows', async () => {
    const { call, shows, log } = await playing({ WIDTH: '1920', HEIGHT: '1080', X: '0', Y: '0' });
    await call('mouse', { x: 1000, y: 600 });
    const picture = await shows(({ at }) => at(1000, 600) === YELLOW);
    expect([picture.width, picture.height]).toEqual([1280, 720]);
    expect(picture.result).toMatchObject({ width: 1280, height: 720 });
    expect(log()).toContain('button 1 down 1500 900');
  });

  test('a window that is replaced is found again, and a dialog takes the keys', async () => {
    const { call, shows, log, capture } = await playing();
    await call('key', { key: 'F2' });
    await shows(({ width, share }) => width === 400 && share(BLUE) > 0.9);

    await call('key', { key: 'F1' });
    await soon(async () => (await capture()).result.dialogs?.[0].title).toBe('Trouble');
    const { result } = await capture();
    expect(result.width).toBe(400);
    expect((await capture({ window: result.dialogs[0].id })).share(BLUE)).toBe(0);
    await call('key', { key: 'Enter' });
    await soon(log).toContain('box closed');
  });

  test.each([
    ['F3', true],
    ['F4', false],
  ])('a game that hangs on %s is still seen, and called busy: %s', async (key, busy) => {
    const { call, capture, pid } = await playing();
    await call('key', { key });
    await soon(async () => (await call('list')).windows[0].hung).toBe(true);
    expect((await capture()).share(BLUE)).toBe(1);
    expect(await isBusy([pid], AbortSignal.timeout(30_000))).toBe(busy);
  });

  test('a scenario that leaves the window hung fails', async () => {
    const world = createWorld({ g: entry() });
    const pressing = (key: string) =>
      world.write(
        `${key}.yaml`,
        `game: g\nsteps:\n  - sleep: 2\n  - {tool: window/key, arguments: {key: ${key}}}\n`,
      );

    expect((await world.cli('test', pressing('a'))).code).toBe(0);
    expect(await world.cli('test', pressing('F4'))).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('the window of "g" did not answer'),
    });
  });

  test("a mod's call that times out comes with the picture, and a secret stays out of the trace", async () => {
    const { server, call, world, log } = await playing(
      {},
      { args: [], bridge: { type: 'love', project: GAME } },
    );
    await call('type', { text: 'open sesame\n', secret: true });
    await soon(log).toContain('typed [open sesame]');

    const stall = { tool: 'script/eval', arguments: { code: 'os.execute("sleep 60")' }, timeout: 1 };
    const { content, isError } = await server.raw('games_call_tool', stall);
    expect([isError, JSON.parse(content[0].text)]).toMatchObject([
      true,
      { code: 'call_timed_out', busy: false },
    ]);
    expect((await readPicture(Buffer.from(content[1].data, 'base64'))).share(BLUE)).toBe(1);
    expect((await call('key', { key: 'a' })).warning).toContain('not reading its input');
    await server.ok('games_kill');

    const traces = readdirSync(world.dir, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.endsWith('.jsonl'),
    );
    const trace = traces.map((name) => world.read(`.gabs/${name}`)).join();
    expect(trace).toContain('window/type');
    expect(trace).not.toContain('sesame');
  });

  test('a window that is partly off the screen is seen and clicked whole', async () => {
    const { call, shows } = await playing({ X: '1800' });
    expect((await call('mouse', { x: 300, y: 50 })).warning).toContain('window alone');
    await shows((picture) => picture.at(300, 50) === YELLOW && picture.at(300, 200) === BLUE);
  });

  describe.each(['no window manager', 'openbox'])('beside another program, with %s', (manager) => {
    /** The game runs on a display that is not its own, and a red window lies over its right half. */
    async function shared() {
      const world = createWorld({ host: entry({ X: '1500' }) });
      await (await started(world, 'host')).server.client.close();
      const display = JSON.parse(world.read('.gabs/host/display.json'));
      const x = await connectionTo(display);
      if (manager === 'openbox') {
        world.start('openbox', ['--sm-disable'], { env: display });
        await soon(async () => (await x.property(x.root, '_NET_CLIENT_LIST')).length).toBeGreaterThan(0);
      }

      world.configure({ host: entry(), g: entry(display, { display: 'inherit' }) });
      const game = await started(world);
      const other = world.start(LOVE, [GAME], { env: { ...display, RED: '1', X: '260', TITLE: 'Other' } });
      const screen = async () => (await x.ask('GetImage', 2, x.root, 350, 200, 1, 1, 0xffffff)).data;
      await soon(async () => (await screen()).toString('hex', 0, 3)).toBe('0000ff');
      return { ...game, x, other };
    }

    test('its window is never captured, and it gets no input', async () => {
      const { call, capture, shows, log, other } = await shared();
      expect((await call('list')).windows).toHaveLength(1);
      expect((await capture()).share(RED)).toBe(0);
      await shows((picture) => picture.share(BLUE) === 1);

      const { warning } = await call('mouse', { x: 250, y: 100 });
      // A window manager raises the window that gets the focus.
      expect(warning).toEqual(manager === 'openbox' ? undefined : expect.stringContaining('polls'));
      await call('type', { text: 'mine\n' });
      await soon(log).toMatch(/button 1 down 250 100.*typed \[mine\]/s);
      expect(other.output.stdout).toBe('');
    });

    test('a hung game shows nothing of it, and a locked screen gets no keys', async () => {
      const { call, capture, log, x, pid } = await shared();
      process.kill(pid, 'SIGSTOP');
      const picture = await capture().finally(() => process.kill(pid, 'SIGCONT'));
      expect([picture.share(RED), picture.at(10, 10)]).toEqual([0, BLUE]);

      const heard: string[] = [];
      x.setup.client.on('event', ({ name }) => /^(Key|Button)/.test(name) && heard.push(name));
      expect(await x.ask('GrabKeyboard', x.root, 0, 0, 1, 1)).toBe(0);
      expect(await x.ask('GrabPointer', x.root, 0, 12, 1, 1, 0, 0, 0)).toBe(0);
      expect((await call('type', { text: 'Secret\n' })).warning).toContain('window alone');
      await call('mouse', { x: 20, y: 20 });
      await soon(log).toMatch(/key s.*key return.*button 1 down 20 20/s);
      await x.sync();
      expect(heard).toEqual([]);
    });
  });

  test('a key that is down is let go when another program takes the focus', async () => {
    const { call, display } = await playing();
    const x = await connectionTo(display);
    await call('key', { key: 'Shift', state: 'down' });
    const isDown = async () => ((await x.ask('QueryPointer', x.root)).keyMask & 1) === 1;
    expect(await isDown()).toBe(true);
    x.order('SetInputFocus', x.root, 1);
    await soon(isDown).toBe(false);
    expect((await call('key', { key: 'a' })).warning).toContain('Shift was released early');
  });
});

describe.runIf(installed || process.env.CI)('a virtual display', () => {
  test('is closed to others, is found by the next GABS, and ends with the game when no GABS runs', async () => {
    const { world, server, display, pid } = await playing();
    expect(statSync(display.XAUTHORITY).mode & 0o077).toBe(0);
    await expect(connectionTo({ ...display, XAUTHORITY: '/nonexistent' })).rejects.toThrow(/Authorization/);
    const x = await connectionTo(display);
    expect(await x.ask('GetGeometry', x.root)).toMatchObject({ width: 1920, height: 1080 });

    await server.client.close();
    expect((await world.cli('call', 'g', 'window/list')).json.windows).toHaveLength(1);

    expect(running(world.dir)).toHaveLength(2);
    process.kill(pid, 'SIGKILL');
    await soon(() => running(world.dir)).toEqual([]);
    expect(readdirSync(join(world.dir, 'g')).filter((name) => /^display.*(json|auth)$/.test(name))).toEqual(
      [],
    );
  });

  test('outlives a launcher, and a restart gets a new one', async () => {
    const world = createWorld();
    const launcher = world.script('launch.sh', `"${LOVE}" "${GAME}" &`);
    world.configure({ g: entry({}, { target: launcher }) });
    const { server, shows } = await started(world);
    await server.ok('games_restart', { gameId: 'g', timeout: 90 });
    await shows((picture) => picture.share(BLUE) === 1);
    await soon(() => running(world.dir)).toHaveLength(2);
    await server.ok('games_kill', { gameId: 'g' });
    await soon(() => running(world.dir)).toEqual([]);
  });

  test('ends when the launch fails', async () => {
    const world = createWorld();
    world.configure({ g: entry({}, { target: world.write('broken', '#!/nonexistent\n', 0o755) }) });
    expect((await world.cli('games', 'start', 'g', '--json')).json.code).toBe('spawn_failed');
    await soon(() => running(world.dir)).toEqual([]);
  });
});
