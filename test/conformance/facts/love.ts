import { hasLove, LOVE } from '../../support/love.ts';
import { type Facts, LUA } from './facts.ts';

export const love: Facts = {
  type: 'love',
  isInstalled: hasLove,
  target: LOVE,
  source: 'main.lua',
  code: LUA,
  faster: ['ArrowRight and 1 or 0', 'ArrowRight and 2 or 0'],
  at20: {
    line: '\tprobe.pointer = place',
    crash: '\tassert(probe.x <= 20)\n',
    quit: '\tif probe.x > 20 then love.event.quit() end\n',
    chance: '\tprobe.turned = probe.x > 20 and tonumber(io.open("/proc/self/stat"):read("*n")) or 0\n',
  },
};
