import { GODOT, hasGodot, SHADER_CACHE } from '../../support/godot.ts';
import type { Facts } from './facts.ts';

export const godot: Facts = {
  type: 'godot',
  isInstalled: hasGodot,
  target: GODOT,
  env: SHADER_CACHE,
  source: 'probe.gd',
  scrolls: true,
  code: {
    join: '+',
    statements: 'var two := 2\nreturn two * 3',
    failing: 'var none = null\nreturn none.nothing()',
    not: 'not ',
    or: 'or',
  },
  faster: ['x += int(', 'x += 2 * int('],
  at20: {
    line: '\t_poll("Space"',
    crash: '\tif x > 20: OS.kill(OS.get_process_id())\n',
    quit: '\tif x > 20: get_tree().quit()\n',
    chance: '\tif x > 20: turned = OS.get_process_id()\n',
  },
};
