import { CHROME, hasChrome } from '../../support/web.ts';
import type { Facts } from './facts.ts';

export const web: Facts = {
  type: 'web',
  isInstalled: hasChrome,
  target: CHROME,
  source: 'probe.js',
  bridge: { viewport: { width: 640, height: 360 }, headless: true },
  pacedAs: 'love',
  scrolls: true,
  saveFile: /Local Storage.*\.(log|ldb)$/,
  code: {
    join: '+',
    statements: 'const two = 2\nreturn two * 3',
    failing: 'const two = 2\nprobe.nothing()',
    not: '!',
    or: '||',
  },
  faster: ['probe.x += Number(', 'probe.x += 2 * Number('],
  at20: {
    line: '  draw(probe, note)',
    crash: "  if (probe.x > 20) throw new Error('past 20');\n",
    chance: '  if (probe.x > 20) probe.turned = performance.timing.navigationStart;\n',
  },
};
