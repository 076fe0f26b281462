// The host of a browser game. It owns the browser's pipe and the game's server, and speaks GABP.

import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import type { PageSettings } from '../protocol.ts';
import { type Browser, forgetSession, GAME_HOST, removeLocks, startBrowser } from './browser.ts';
import { Clock } from './clock.ts';
import { Errors } from './errors.ts';
import { publish, serve } from './gabp.ts';
import { guard } from './guards.ts';
import * as journal from './journal.ts';
import { Page } from './page.ts';
import { serveFolder, startDevServer, stopDevServer } from './serving.ts';
import { log, settings } from './settings.ts';
import { Tab } from './tab.ts';
import { toolsOf } from './tools.ts';

const CLOSE_MS = 10_000;

const situation = { frame: 0, isLive: false, isExact: true };
let browser: Browser | undefined;
let tab: Tab | undefined;
let ending: Promise<never> | undefined;

/** The browser writes the game's saves out only if it is closed politely. */
function end(failure?: string): Promise<never> {
  ending ??= (async () => {
    if (failure) {
      log(`Error: ${failure}`);
      publish('error/raised', { text: `Error: ${failure}` });
    } else journal.write({ frame: situation.frame, closing: true });

    if (browser?.child.pid && browser.child.exitCode === null && browser.child.signalCode === null) {
      const gone = Promise.race([once(browser.child, 'exit'), sleep(CLOSE_MS)]);
      // A game may save as its page goes.
      if (!failure)
        await tab?.inTime(
          2000,
          tab.send('Page.navigate', { url: 'about:blank' }).catch(() => {}),
        );
      void browser.devtools.send('Browser.close').catch(() => {});
      await gone;
    }
    forgetSession();
    await stopDevServer();
    process.exit(failure ? 1 : 0);
  })();
  return ending;
}

async function openTab({ devtools }: Browser): Promise<Tab> {
  const attached = new Promise<Protocol.Target.AttachedToTargetEvent>((resolve) =>
    devtools.on('Target.attachedToTarget', (event) => event.targetInfo.type === 'page' && resolve(event)),
  );
  await devtools.send('Target.setAutoAttach', {
    autoAttach: true,
    waitForDebuggerOnStart: true,
    flatten: true,
  });
  const { sessionId, targetInfo } = await attached;
  const opened = new Tab(devtools, sessionId, targetInfo.targetId);
  devtools.on('Target.detachedFromTarget', (event) => event.sessionId === sessionId && end());
  devtools.on(
    'Inspector.targetCrashed',
    (_event, from) => from === sessionId && end("The game's tab has crashed. It may have run out of memory."),
  );
  removeLocks();
  return opened;
}

async function prepare(opened: Tab, { sources }: Errors): Promise<void> {
  const { seed, hasWindow, viewport, picture, probes, hits } = settings;
  const coverage =
    probes && hits ? new (await import('./coverage.ts')).Coverage(opened, sources, probes, hits) : undefined;
  const forPage: PageSettings = { seed, hasWindow, scale: picture.scale };
  const script = readFileSync(new URL('web-page.js', import.meta.url), 'utf8');
  const { send, devtools, frameId: targetId } = opened;
  await Promise.all([
    ...(['Page', 'Runtime', 'Network', 'Debugger', 'Inspector'] as const).map((domain) =>
      send(`${domain}.enable`),
    ),
    send('Page.addScriptToEvaluateOnNewDocument', {
      source: `{ const GABS_SETTINGS = ${JSON.stringify(forPage)}; ${script} }`,
    }),
    send('Page.setBypassCSP', { enabled: true }),
    // A restart is for loading what was edited.
    send('Network.setCacheDisabled', { cacheDisabled: true }),
    send('Network.setBypassServiceWorker', { bypass: true }),
    send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    send('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: 1, mobile: false }),
    // The page's script moves each animation on by the frames.
    send('Animation.setPlaybackRate', { playbackRate: 0 }),
    coverage?.install(),
    guard(opened, coverage),
    send('Runtime.runIfWaitingForDebugger'),
  ]);
  if (!hasWindow) return;
  const { windowId } = await devtools.send('Browser.getWindowForTarget', { targetId });
  // An older browser lacks this, and its frame then hides a strip of the page.
  await devtools.send('Browser.setContentsSize', { windowId, ...viewport }).catch(() => {});
}

async function start(): Promise<void> {
  const { project = '', serve: command, url = `http://${GAME_HOST}/` } = settings;
  const port = settings.url
    ? undefined
    : await (command ? startDevServer(command, project, end) : serveFolder(project));
  const started = startBrowser(port);
  browser = started;
  started.child.on('error', ({ message }) => end(`The browser could not be started: ${message}`));
  started.child.on('exit', (code, signal) =>
    end(
      code === 0 && tab
        ? undefined
        : `The browser has ended with ${signal ?? `code ${code}`}. ${started.output()}`,
    ),
  );

  tab = await openTab(started);
  const errors = new Errors(tab);
  const page = new Page(tab, errors, situation);
  await prepare(tab, errors);
  tab.expectPage();
  const { errorText } = await tab.send('Page.navigate', { url });
  if (errorText) throw new Error(`${url} could not be opened: ${errorText}. Check that it is being served.`);
  await page.settle(true);
  await page.settle(true);

  const clock = new Clock(page, () =>
    end("The game's loop has died: after that exception, no animation frame is pending."),
  );
  journal.write({ frame: 0, started: true });
  await serve({
    tools: toolsOf(clock, () => void end()),
    state: () => ({ frame: clock.frame, frozen: clock.isFrozen, url: page.tab.url }),
    onLeave: (caller) => void clock.turns.run(() => clock.devices.releaseAll(caller)).catch(() => {}),
  });
  clock.setFrozen(clock.isFrozen);
}

for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => void end());
await start().catch((error: Error) => end(error.message));
