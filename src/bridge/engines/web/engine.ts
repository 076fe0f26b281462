import { join } from 'node:path';
import { toJson } from '../../../base/json.ts';
import { packageFile } from '../../../base/package-files.ts';
import { hostPlatform } from '../../../os/host.ts';
import { USUAL_PACE } from '../../play/input/pace.ts';
import { pictureSize } from '../../play/pictures/picture.ts';
import type { Engine } from '../engine.ts';
import { assertServable, recogniseWeb } from './project.ts';
import { sandboxObstacle } from './sandbox.ts';
import type { HostSettings } from './settings.ts';

const USUAL_VIEWPORT = { width: 1280, height: 720 };

function usualPaths(): string[] {
  const { ProgramFiles, 'ProgramFiles(x86)': programFiles32, LOCALAPPDATA } = process.env;
  const onWindows = [
    'Google/Chrome/Application/chrome.exe',
    'Microsoft/Edge/Application/msedge.exe',
    'Chromium/Application/chrome.exe',
  ];
  return [
    ...onWindows.flatMap((path) =>
      [ProgramFiles, programFiles32, LOCALAPPDATA].flatMap((root) => (root ? join(root, path) : [])),
    ),
    ...['Google Chrome', 'Microsoft Edge', 'Chromium'].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    ),
    ...['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'],
  ];
}

/** The program that GABS starts is the host in mods/web, which starts the browser. */
export const web: Engine = {
  title: 'browser',
  recognise: recogniseWeb,
  program: {
    variable: 'CHROME',
    commands: [
      'google-chrome',
      'google-chrome-stable',
      'microsoft-edge',
      'microsoft-edge-stable',
      'chromium',
      'chromium-browser',
      'chrome',
      'msedge',
    ],
    usualPaths,
    fileName: /^(chrome|chromium|msedge|google chrome|microsoft edge)(\.exe|\.app)?$/i,
    name: 'Chrome, Edge or Chromium',
    source: 'google.com/chrome, or the package chromium',
  },
  examine: async (game) => assertServable(game),

  async probe({ game }, folder) {
    assertServable(game);
    return (await import('./coverage.ts')).probeWeb(game.bridge?.project ?? '', folder);
  },

  async prepare({ game, executable, folder, dataDir, seed, frozen, env }, signal) {
    assertServable(game);
    const { project, serve, url, headless, viewport = USUAL_VIEWPORT } = game.bridge ?? {};
    const obstacle = await sandboxObstacle(executable, folder, signal);
    const hasDesktop =
      !hostPlatform.needsDisplayVariable || env.DISPLAY || env.WAYLAND_DISPLAY || game.display === 'virtual';
    const settings: HostSettings = {
      ...{
        browser: executable,
        profile: join(dataDir, 'browser'),
        project,
        serve,
        url,
        seed,
        frozen,
        viewport,
      },
      picture: pictureSize(viewport),
      hasWindow: !headless && Boolean(hasDesktop),
      hasSandbox: !obstacle,
    };
    return {
      program: process.execPath,
      args: [packageFile('dist/web-host.js')],
      env: { GABS_WEB: toJson(settings) },
      warnings: obstacle
        ? [`The browser runs without its sandbox, because ${obstacle}. Open only games that you trust.`]
        : [],
    };
  },

  notSaves: [
    /^browser\/(?!Default$|Default\/(Local Storage|IndexedDB|WebStorage|File System|Cookies|Network$|Network\/Cookies))/,
  ],
  script: {
    language: 'JavaScript',
    scope:
      "It sees the globals, the top-level names of the page's own scripts and modules, and `game`, the Phaser game or Pixi application.",
  },
  pace: USUAL_PACE,
};
