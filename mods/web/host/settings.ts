// What GABS tells the host, in its environment.

import type { HostSettings } from '../../../src/bridge/engines/web/settings.ts';

const { GABS_WEB = '{}', GABP_TOKEN = '', GABP_SERVER_PORT, ...inherited } = process.env;
const pathIn = (name: string): string | undefined => decodeURIComponent(inherited[name] ?? '') || undefined;

export const settings = {
  ...(JSON.parse(GABS_WEB) as HostSettings),
  token: GABP_TOKEN,
  port: Number(GABP_SERVER_PORT),
  journal: pathIn('GABS_JOURNAL'),
  probes: pathIn('GABS_PROBES'),
  hits: pathIn('GABS_HITS'),
  film: pathIn('GABS_FILM'),
  filmFrom: Number(inherited.GABS_FILM_FROM),
  isRealSpeed: inherited.GABS_REAL_SPEED === '1',
  /** For the browser and the dev server, which have no business with the bridge. */
  childEnvironment: inherited,
};

export const log = (line: string): void => void process.stdout.write(`${line}\n`);
