import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChrome, page, playWeb, registerWeb } from '../../../support/web.ts';
import { eventually, isAlive, onPosix } from '../../../support/world.ts';

/** Another site, which notes what it is asked for. */
async function otherSite(html = '') {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url as string);
    response.writeHead(200, { 'content-type': 'text/html' }).end(html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { asked, url: `http://127.0.0.1:${(server.address() as { port: number }).port}` };
}

const read = (pid: number, file: string) => readFileSync(`/proc/${pid}/${file}`, 'utf8');
const childrenOf = (pid: number) => read(pid, `task/${pid}/children`).split(' ').filter(Boolean).map(Number);

describe.skipIf(!hasChrome)('a page', () => {
  test('stays within the game, and its dialogs hold nothing up', async () => {
    const { asked, url } = await otherSite();
    const game = await registerWeb({
      ...page(
        'let answers; ask.onclick = () => { alert("Hi"); answers = [confirm("Sure?"), prompt("Name?", "Ann")]; };',
        `<a href="${url}/link">Link</a> <a href="${url}/tab" target="_blank">Tab</a> <a href="main.js" download>Get</a> <button id="ask">Ask</button>`,
      ),
      '.env': 'hidden',
      '../outside.txt': 'outside',
    });
    symlinkSync(join(game.world.home, 'outside.txt'), join(game.project, 'link.txt'));
    const started = await game.start();
    const { call, value, world } = game;
    expect(/without its sandbox/.test(String(started.startWarnings))).toBe(process.getuid?.() === 0);

    for (const text of ['Link', 'Tab', 'Get', 'Ask']) await call('input/mouse', { text });
    await value(`void open("${url}/popup")`);
    await value(`location.href = "${url}/script"`);
    expect(await value('answers')).toEqual([true, 'Ann']);
    const log = await game.log();
    for (const path of ['link', 'tab', 'popup', 'script'])
      expect(log).toContain(`would have opened ${url}/${path}`);
    expect(log).toMatch(/would have downloaded .*main\.js/);
    expect(asked).toEqual([]);
    expect(readdirSync(world.home)).not.toContain('Downloads');

    const statusOf = (path: string) => value(`(await fetch("${path}")).status`);
    const paths = ['/main.js', '/.env', '/%2eenv', '/..%2foutside.txt', '/link.txt'];
    for (const path of paths) expect(await statusOf(path), path).toBe(path === '/main.js' ? 200 : 404);

    const { gamePid, endpoint } = world.claim();
    const [browser] = childrenOf(gamePid);
    const commandLine = read(browser, 'cmdline');
    expect(commandLine + read(browser, 'environ')).not.toContain(endpoint.token);
    expect(commandLine).not.toContain('debugging-port');
    const port = /127\.0\.0\.1:(\d+)/.exec(commandLine)?.[1];
    const [response] = await once(get(`http://127.0.0.1:${port}/main.js`, { agent: false }), 'response');
    expect(response.resume().statusCode).toBe(403);

    await game.client.close();
    expect((await world.cli('call', 'g', 'time/step', '{"frames": 1}')).code).toBe(0);
    await world.cli('games', 'stop', 'g');
    expect([gamePid, browser].filter(isAlive)).toEqual([]);
  });

  test('is killed with its browser, even one that is stuck', async () => {
    const { world, call } = await playWeb(page(''));
    const { gamePid } = world.claim();
    const [browser] = childrenOf(gamePid);
    process.kill(browser, 'SIGSTOP');
    onTestFinished(() => void (isAlive(browser) && process.kill(browser, 'SIGKILL')));

    expect(await call('games_kill')).toMatchObject({ code: 'terminated' });
    expect([gamePid, browser].filter(isAlive)).toEqual([]);
  });

  test('has each kind of error told with its file and line', async () => {
    const { value, errors, step, attempt, world } = await playWeb(
      page(`const reject = () => void Promise.reject(new Error('rejected'));
const complain = () => console.error('complained');
const load = () => void (new Image().src = 'missing.png');
const later = () => setTimeout(() => null.field);
let isStuck = false;
(function loop() { requestAnimationFrame(loop);
  while (isStuck);
})();`),
    );
    for (const name of ['reject', 'complain', 'load', 'later']) await value(`${name}()`);
    await step(2);
    await value('isStuck = true');
    expect((await attempt('time/step', { frames: 1 })).message).toMatch(/endless loop.*main\.js:7/);
    expect(errors.map(({ text, file, line, count }) => `${file}:${line} ${count} ${text}`)).toEqual([
      'main.js:1 1 Uncaught (in promise) Error: rejected',
      'main.js:2 1 complained',
      'main.js:3 1 missing.png could not be loaded: status 404',
      expect.stringMatching(/^main\.js:4 1 Uncaught TypeError/),
      expect.stringMatching(/^main\.js:7 1 The page is in an endless loop/),
    ]);
    expect((await attempt('games_stop')).code).toBe('terminated');
    expect(world.claim()).toBeUndefined();
  });

  test('at an address is registered and played, and a crash of its tab ends the game', async () => {
    const { url } = await otherSite('<button onclick="this.textContent = 1 + 1">Add</button>');
    const { world, call, texts, attempt } = await registerWeb({});
    const { json } = await world.cli('init', `${url}/games/sums/`, '--id', 'g2', '--no-check', '--json');
    expect(json).toEqual({ gameId: 'g2', bridge: 'web' });
    const { bridge, target } = JSON.parse(world.read('.gabs/config.json')).games.g2;
    world.configure({ g: { target, bridge: { ...bridge, headless: true } } });

    await call('games_start', { timeout: 120 });
    await call('input/mouse', { text: 'Add' });
    expect(await texts()).toEqual(['2']);

    const family = (pid: number): number[] => [pid, ...childrenOf(pid).flatMap(family)];
    for (const pid of family(world.claim().gamePid))
      if (read(pid, 'cmdline').includes('--type=renderer')) process.kill(pid, 'SIGKILL');
    await eventually(async () =>
      expect((await attempt('games_status')).lastExit?.outputTail).toContain('tab has crashed'),
    );
  });

  test.skipIf(!onPosix)(
    'behind a wrapper has time to end, and the locks of a browser are no saves',
    async () => {
      const { start, call, world, project } = await registerWeb(
        {
          'serve.cjs': `
          require('node:http').createServer((_, reply) => reply.end('Hello')).listen(process.argv[2], '127.0.0.1');
          process.once('SIGTERM', () => setTimeout(() => {
            require('node:fs').writeFileSync('ended', '');
            process.exit();
          }, 400));`,
        },
        { serve: 'sh -c "node serve.cjs ${port}; true"' },
      );
      world.write('starting/browser/Local State', '{}');
      symlinkSync('1234', join(world.home, 'starting/browser/SingletonCookie'));

      await start('games_start', { fixture: join(world.home, 'starting') });
      await call('games_stop');
      expect(existsSync(join(project, 'ended'))).toBe(true);
    },
  );

  test('that cannot be started says what to do', async () => {
    const { attempt, world, write } = await registerWeb(
      { 'package.json': '{"devDependencies": {"vite": "8"}}' },
      { serve: 'node fail.js ${port}' },
    );
    expect((await attempt('games_start')).message).toMatch(/not installed: vite\. Run npm install/);
    expect((await world.cli('games', 'doctor', 'g')).stdout).toContain('Run npm install');

    write('package.json', '{}');
    write('fail.js', 'console.log("No config"); process.exit(3);');
    expect((await attempt('games_start')).message).toMatch(
      /No config[\s\S]*ended with code 3\. Run "node fail\.js \d+"/,
    );

    write('index.html', '');
    const { stderr } = await world.gabs(['init', 'my gamé'], { env: { PATH: '', CHROME: '' } }).done;
    expect(stderr).toContain('Chrome, Edge or Chromium was not found. Install it');
  });
});
