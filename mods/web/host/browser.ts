import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { remove } from '../../../src/base/remove.ts';
import { DevTools } from './devtools.ts';
import { settings } from './settings.ts';

/** A game's saves belong to its origin, so that stays the same whichever port serves it. */
export const GAME_HOST = 'game.localhost';
const KEPT_OUTPUT = 2000;

const UNWANTED_FEATURES = [
  ...['Translate', 'MediaRouter', 'OptimizationHints', 'AutofillServerCommunication'],
  ...['BackForwardCache', 'PaintHolding'],
  // Pages that are kept ready, as for the address bar, take nearly half of a start's work.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'],
  ...['PreloadTopChromeWebUI', 'SpareRendererForSitePerProcess'],
];

const FLAGS = [
  ...[
    '--remote-debugging-pipe',
    '--no-first-run',
    '--no-default-browser-check',
    '--password-store=basic',
    '--use-mock-keychain',
  ],
  // Nothing goes to the browser's makers.
  ...[
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-breakpad',
  ],
  ...['--disable-extensions', '--disable-default-apps', '--no-pings', '--disable-domain-reliability'],
  `--disable-features=${UNWANTED_FEATURES.join(',')}`,
  // A window that is hidden or behind another still runs.
  ...[
    '--disable-background-timer-throttling',
    '--disable-backgrounding-occluded-windows',
    '--disable-renderer-backgrounding',
  ],
  ...[
    '--disable-hang-monitor',
    '--disable-ipc-flooding-protection',
    '--hide-crash-restore-bubble',
    '--test-type',
  ],
  // The same picture each time, with or without a window.
  ...[
    '--force-color-profile=srgb',
    '--force-device-scale-factor=1',
    '--hide-scrollbars',
    '--disable-smooth-scrolling',
  ],
  ...[
    '--disable-lcd-text',
    '--disable-partial-raster',
    '--disable-threaded-animation',
    '--disable-checker-imaging',
  ],
  ...['--autoplay-policy=no-user-gesture-required', '--enable-unsafe-swiftshader', '--disable-dev-shm-usage'],
];

export interface Browser {
  child: ChildProcess;
  devtools: DevTools;
  /** The end of what it has said, which is of use only if it does not start. */
  output(): string;
}

/** The browser keeps what was typed into a page's fields there. */
export const forgetSession = (): void => remove(join(settings.profile, 'Default', 'Sessions'));

/** They are links to nowhere, which keep a profile from being copied. GABS's own claim does their job. */
export function removeLocks(): void {
  for (const name of ['SingletonLock', 'SingletonCookie', 'SingletonSocket'])
    remove(join(settings.profile, name));
}

export function startBrowser(servedPort: number | undefined): Browser {
  const { browser, profile, viewport, hasWindow, hasSandbox, childEnvironment } = settings;
  forgetSession();
  const flags = [
    ...FLAGS,
    `--user-data-dir=${profile}`,
    `--window-size=${viewport.width},${viewport.height}`,
    ...(servedPort ? [`--host-resolver-rules=MAP ${GAME_HOST} 127.0.0.1:${servedPort}`] : []),
    ...(hasSandbox ? [] : ['--no-sandbox']),
    ...process.argv.slice(2),
    ...(hasWindow ? ['--app=data:text/html,'] : ['--headless', '--mute-audio', 'about:blank']),
  ];
  // With a display that it cannot reach, even a headless browser has no WebGL.
  const env = hasWindow
    ? childEnvironment
    : { ...childEnvironment, DISPLAY: undefined, WAYLAND_DISPLAY: undefined };
  const child = spawn(browser, flags, {
    env,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });

  let output = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-KEPT_OUTPUT);
  });
  return {
    child,
    devtools: new DevTools(child.stdio[3] as Writable, child.stdio[4] as Readable),
    output: () => output,
  };
}
